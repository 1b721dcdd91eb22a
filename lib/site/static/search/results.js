// Lists the results for search.html?q=, each with an excerpt and a link that marks.js reads.

{
  const AT_A_TIME = 20;
  const [BEFORE, LENGTH] = [70, 230]; // of an excerpt, in characters
  // A formula, a word, or what lies between words.
  const PIECE = /⟦.*?⟧|[\p{L}\p{N}]+|[^\p{L}\p{N}⟦]+/gu;

  const query = (new URLSearchParams(location.search).get("q") ?? "").trim();
  const [status, list, more] = ["status", "results", "more"].map((id) => document.getElementById(`search-${id}`));

  const element = (tag, className, ...children) => evalbook.make(tag, className ? { className } : {}, ...children);

  function matches(piece, terms) {
    const own = termsOf(piece);
    return own.length > 0 && own.every((term) => terms.has(term));
  }

  function marked(text, terms = new Set()) {
    return (text.match(PIECE) ?? []).map((piece) => {
      const shown = piece.startsWith("⟦") ? element("span", "math", `\\(${piece.slice(1, -1)}\\)`) : piece;
      return matches(piece, terms) ? element("mark", "found", shown) : shown;
    });
  }

  // From the first block with the most terms, starting at the sentence that has one.
  function excerpt({ title, text, code, covered }, terms) {
    const count = (block) => new Set(termsOf(block).filter((term) => terms.has(term))).size;
    if (covered.some(count) && ![title, ...text, ...code].some(count)) {
      return element("p", "excerpt withheld", "Found in the result of a prediction. The link uncovers it.");
    }
    const blocks = text.some(count) || !code.some(count) ? text : code;
    const best = blocks.reduce((best, block) => (count(block) > count(best) ? block : best), blocks[0] ?? "");
    const pieces = best.match(PIECE) ?? [];
    const length = (from, to) => withoutTex(pieces.slice(from, to).join("")).length;
    const opensSentence = (i) => i === 0 || /[.?!] $/.test(pieces[i - 1]);
    let start = Math.max(0, pieces.findIndex((piece) => matches(piece, terms)));
    const match = start;
    while (!opensSentence(start) && (length(start, match) < BEFORE || !pieces[start - 1].endsWith(" "))) start--;
    let end = start;
    while (end < pieces.length && (length(start, end) < LENGTH || !pieces[end].startsWith(" "))) end++;
    const cut = `${opensSentence(start) ? "" : "… "}${pieces.slice(start, end).join("")}${end < pieces.length ? " …" : ""}`;
    return element("p", blocks === text ? "excerpt" : "excerpt code", ...marked(cut, terms));
  }

  function item({ section, terms, name }) {
    const { page, title, text, code, covered, anchor } = section;
    const words = new Set([title, ...text, ...code, ...covered].flatMap(mainWords).filter((word) => terms.has(termOf(word))));
    const link = element("a", "", ...marked(title, terms));
    link.href = `${page.address}?${new URLSearchParams({ mark: [...words].join(" ") })}#${anchor}`;
    const prefix = page.number ? `Chapter ${page.number}: ` : page.kind === "api" ? "API reference: " : "";
    const place = element("p", "place", prefix, ...marked(page.sections[0].title));
    if (name && name.name.toLowerCase() !== name.standard.toLowerCase()) {
      place.append(...marked(` · For “${name.name}”, the glossary gives “${name.standard}”`));
    }
    return element("li", "", element("h2", "", link), place, excerpt(section, terms));
  }

  function summary({ results, correction, partial }) {
    if (!results.length) return `Nothing was found for “${query}”. Try another word, or fewer.`;
    const count = results.length === 1 ? "1 result" : `${results.length} results`;
    const lacking = correction ? `The book does not have “${query}”. ` : "";
    return `${lacking}${count} for ${partial ? "some of the words in " : ""}“${correction || query}”.`;
  }

  const field = document.querySelector(".bd-search-container input");
  field.value = query;
  if (query) {
    const found = search(query);
    const showMore = () => {
      const items = found.results.slice(list.children.length, list.children.length + AT_A_TIME).map(item);
      list.append(...items);
      more.hidden = list.children.length === found.results.length;
      return items;
    };
    showMore();
    document.title = `${query} — ${document.title}`;
    // A screen reader announces a change to the status, and not what it held when the page opened.
    addEventListener("load", () => (status.textContent = summary(found)));
    more.onclick = () => {
      const items = showMore();
      items[0].querySelector("a").focus();
      MathJax.typesetPromise(items.flatMap((item) => [...item.querySelectorAll(".math")]));
    };
  } else {
    field.focus();
  }
}
