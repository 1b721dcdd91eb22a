// On a narrow screen the theme shows each sidebar as a drawer. Following a link in one closes it.

document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("dialog[id$='sidebar-modal'] a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const drawer = link.closest("dialog");
    if (link.getAttribute("href").startsWith("#")) {
      // On closing, the theme gives the focus back to the drawer's button, so the jump comes after.
      event.preventDefault();
      drawer.addEventListener("close", () => location.assign(link.href), { once: true });
    }
    drawer.close();
  },
  { capture: true },
);
