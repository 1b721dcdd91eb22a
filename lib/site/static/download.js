// From disk, a browser shows a link's file and ignores `download`. It will save a Blob, and
// lib/site/launch.py writes each notebook also as a script, which is what a page on disk may load.

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[download]");
  const root = new URL(document.documentElement.dataset.content_root, location).href;
  if (location.protocol !== "file:" || !link?.href.startsWith(`${root}launch/`)) return;
  event.preventDefault();

  const script = document.createElement("script");
  script.src = `${root}_static/${link.href.slice(root.length).replace(/[?#].*/, "")}.js`;
  script.onload = () => {
    const file = new Blob([script.notebook], { type: "application/x-ipynb+json" });
    const name = link.download || decodeURIComponent(link.pathname.split("/").pop());
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
    script.remove();
  };
  document.head.append(script);
});
