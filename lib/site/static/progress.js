// Beside each sheet in the sidebar, how many of its parts the reader has done.

{
  function showProgress() {
    for (const link of document.querySelectorAll(".bd-docs-nav a.reference")) {
      const page = decodeURI(link.pathname).match(/(notebooks\/exercises\/.+)\.html$/)?.[1];
      const { done, total } = (page && evalbook.load(`${page}:progress`)) ?? {};
      link.querySelector(".sheet-count")?.remove();
      if (done) link.append(evalbook.make("span", { className: "sheet-count" }, ` ${done} of ${total} done`));
    }
  }

  showProgress();
  for (const event of ["evalbook:progress", "storage", "pageshow"]) addEventListener(event, showProgress);
}
