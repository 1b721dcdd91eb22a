// Marks the words of ?mark= in the section that a search result opens, and goes to the best of them.

{
  const WORD = /[\p{L}\p{N}]+/gu;
  const BLOCK = "h1, h2, h3, h4, h5, h6, p, li, dt, dd, tr, pre";
  // As in lib/site/search.py. Inline math is marked whole.
  const NOT_MARKED =
    "details:not(.hide), .quick-question ul, summary, .on-screen, script, style, svg, " +
    ".explorer, .launch, .needs-python, .api-section, .math";

  const plain = (word) => word.normalize("NFKC").toLowerCase();
  const newMark = () => evalbook.make("mark", { className: "found" });

  // Whether a node is in the section or entry itself, and not in one inside it.
  function belongs(element, start) {
    const holder = element.closest("section[id], dt[id], dt[id] + dd");
    return holder === start || (holder?.matches("dd") && holder.previousElementSibling === start);
  }

  function markWords(start, words) {
    const root = start.matches("dt") ? start.parentElement : start;
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!belongs(text.parentElement, start) || text.parentElement.closest(NOT_MARKED)) continue;
      for (const { 0: word, index } of [...text.data.matchAll(WORD)].reverse()) {
        if (!words.has(plain(word))) continue;
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        range.surroundContents(newMark());
      }
    }
    for (const math of root.querySelectorAll("span.math")) {
      if (belongs(math, start) && !math.parentElement.closest(NOT_MARKED) && words.has(plain(math.textContent))) {
        const mark = newMark();
        math.replaceWith(mark);
        mark.append(math);
      }
    }
    return [...root.querySelectorAll("mark.found")];
  }

  // The marks of the first block that has the most words. Text comes before code, and then what is in view.
  function bestMarks(marks) {
    const blocks = new Map();
    for (const mark of marks) blocks.set(mark.closest(BLOCK), [...(blocks.get(mark.closest(BLOCK)) ?? []), mark]);
    const isText = (own) => !own[0].closest("pre");
    const isOpen = (own) => !own[0].closest("details:not([open])");
    // The first letters stand for a word, so that its plural does not count as another.
    const count = (own) => new Set(own.map((mark) => plain(mark.textContent).slice(0, 4))).size;
    const isUncovered = (own) => !own[0].closest("[hidden]");
    const order = (a, b) =>
      isOpen(b) - isOpen(a) || isText(b) - isText(a) || count(b) - count(a) || isUncovered(b) - isUncovered(a);
    return [...blocks.values()].sort(order)[0] ?? [];
  }

  async function arrive(start, words) {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    const best = bestMarks(markWords(start, words));
    for (const mark of best) {
      mark.dispatchEvent(new CustomEvent("evalbook:reveal", { bubbles: true }));
      mark.closest("details")?.setAttribute("open", "");
    }
    start.scrollIntoView({ behavior: "instant" });
    if (best[0]?.getBoundingClientRect().bottom > 0.85 * innerHeight) {
      best[0].scrollIntoView({ behavior: "instant", block: "center" });
    }
    best[0]?.scrollIntoView({ behavior: "instant", block: "nearest", inline: "nearest" });
    const block = best[0]?.closest(BLOCK) ?? start;
    if (!block.hasAttribute("tabindex")) {
      block.tabIndex = -1;
      block.classList.add("arrived");
    }
    block.focus({ preventScroll: true });
  }

  function unmark(event) {
    if (event.key !== "Escape") return;
    for (const mark of document.querySelectorAll("article mark.found")) mark.replaceWith(...mark.childNodes);
  }

  const address = new URL(location);
  const start = address.searchParams.has("mark") && document.getElementById(decodeURIComponent(address.hash.slice(1)));
  if (start) {
    const words = new Set(address.searchParams.get("mark").match(WORD)?.map(plain));
    // So that a reload keeps the reader's place, and a copied address is the section's own.
    address.searchParams.delete("mark");
    history.replaceState(history.state, "", address);
    addEventListener("load", () => arrive(start, words));
    addEventListener("keydown", unmark);
  }
}
