// Shows that a formula, a table or a box of text goes on beyond its edge.

{
  const BOXES = "div.math, .pst-scrollable-table-container, .text_html, pre";
  const cues = new WeakMap();

  // Sentences wrap. A line of a table that was printed with spaces does not.
  function keepColumns(box) {
    const lines = box.textContent.split(/(?<=\n)/);
    const isPadded = (line) => /\S {2,}\S/.test(line);
    if (lines.filter(isPadded).length < 2) return;
    const kept = (line) => Object.assign(document.createElement("span"), { className: "in-columns", textContent: line });
    box.replaceChildren(...lines.map((line) => (isPadded(line) ? kept(line) : line)));
  }

  function showEdges(box) {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("more-left", box.scrollLeft > 2);
    box.classList.toggle("more-right", hidden - box.scrollLeft > 2);
    if (hidden > 2 && !cues.has(box)) {
      const cue = Object.assign(document.createElement("span"), {
        className: "scroll-cue",
        textContent: "Scroll sideways for the rest →",
        ariaHidden: "true",
      });
      box.after(cue);
      cues.set(box, cue);
    }
    if (hidden > 2) box.tabIndex = 0; // the theme takes this away while the box fits
    if (cues.has(box)) cues.get(box).hidden = hidden <= 2;
  }

  // A box changes size when its math is typeset, its fold is opened or the phone is turned.
  const sizes = new ResizeObserver((changes) =>
    requestAnimationFrame(() => changes.forEach((change) => showEdges(change.target))),
  );

  function watch(root) {
    for (const box of root.querySelectorAll(BOXES)) {
      if (box.closest(".cell_output .output, .highlight-text") && box.matches("pre")) keepColumns(box);
      box.onscroll = () => showEdges(box);
      sizes.unobserve(box); // so that new content in a box of the same size is measured too
      sizes.observe(box);
    }
  }

  document.querySelectorAll("article.bd-article").forEach(watch);
  document.addEventListener("evalbook:content", (event) => watch(event.target));
}
