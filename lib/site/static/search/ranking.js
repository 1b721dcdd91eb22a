// Finds the sections for a query, and orders them. MiniSearch scores the text.

const WEIGHT_OF_KIND = { chapter: 1, other: 0.4, sheet: 0.3, api: 0.25 };
// These close a chapter, and name most of its terms without teaching them.
const CLOSING = /^(summary|sources|exercises|quick-questions)$/;
const QUESTION = /^\s*(how|what|when|which|why)('s|\s+(are|can|do|does|is|should|to)\b)?(\s+(i|we|you)\b)?/i;
// What a student types, and how the book says it.
const REWORDINGS = [
  [/^.*\\[a-z].*$/i, "⟦$&⟧"], // a symbol in TeX
  [/\bhow many\b/i, "number of"],
  [QUESTION, ""],
  [/^\s*(calculate|compute|define|explain)\b/i, ""],
  [/@\d+/, "@k"],
  [/\b\d+[- ]?fold\b/i, "k-fold"],
  [/\br[- ]?squared?\b/i, "r2"],
  [/\btype[- ]?([12])\b/i, (_, number) => `type ${"i".repeat(number)}`],
];

const sections = BOOK.pages.flatMap((page) =>
  page.sections.map((section) => ({ ...section, page, address: `${decodeURI(page.address)}#${section.anchor}`, names: [] })),
);
const sectionAt = new Map(sections.map((section) => [section.address, section]));
// A link to a page is a link to its first section.
for (const section of sections.toReversed()) sectionAt.set(decodeURI(section.page.address), section);
for (const name of BOOK.names) sectionAt.get(name.section)?.names.push(name);

const wordCounts = new Map();
const index = new MiniSearch({
  fields: ["title", "names", "text", "code"],
  tokenize: (terms) => terms.split(" "),
  searchOptions: { boost: { title: 4, names: 2, code: 0.3 } },
});
sections.forEach((section, id) => {
  const { title, names, text, code, covered } = section;
  const fields = { title: [title], names: names.map(({ name }) => name), text: [...text, ...covered], code };
  section.terms = { id };
  for (const [field, blocks] of Object.entries(fields)) {
    const words = blocks.flatMap(mainWords);
    for (const word of words) wordCounts.set(word, (wordCounts.get(word) ?? 0) + 1);
    section.terms[field] = words.map(termOf).join(" ");
  }
  index.add(section.terms);
});
const knownTerms = new Set([...wordCounts.keys()].map(termOf));
const isKnown = (word) => knownTerms.has(termOf(word));

const cutsOf = (word) => Array.from({ length: word.length - 1 }, (_, i) => [word.slice(0, i + 1), word.slice(i + 1)]);

let dictionary;

// The book's words for one that it lacks: two letters swapped, a space left out, or a near miss.
// Of several near misses, one that the book puts beside a neighbouring word comes first.
function corrected(word, i, typed) {
  if (isKnown(word) || word.length < 4 || /\d/.test(word)) return [word];
  const cuts = cutsOf(word);
  const swaps = cuts.map(([start, end]) => start.slice(0, -1) + end[0] + start.at(-1) + end.slice(1));
  const swapped = swaps.find((other) => wordCounts.has(other));
  if (swapped) return [swapped];
  if (!dictionary) {
    dictionary = new MiniSearch({ fields: ["id"] });
    dictionary.addAll([...wordCounts.keys()].map((id) => ({ id })));
  }
  const inBook = (pair) => pair.every(Boolean) && sections.some((s) => hasPhrase(s, pair.map(termOf)));
  const fits = (other) => inBook([typed[i - 1], other]) || inBook([other, typed[i + 1]]);
  const likeliest = (options) => {
    const others = dictionary.search(word, options).map(({ id }) => id).sort((a, b) => wordCounts.get(b) - wordCounts.get(a));
    return others.find(fits) ?? others[0];
  };
  const pair = cuts.find((words) => words.every(isKnown) && inBook(words));
  if (pair) return pair;
  const near = likeliest({ fuzzy: 1 }) ?? likeliest({ prefix: true }) ?? (word.length > 6 && likeliest({ fuzzy: 2 }));
  return [near || word];
}

function hasPhrase({ terms }, phrase) {
  return ` ${terms.title} | ${terms.names} | ${terms.text} `.includes(` ${phrase.join(" ")} `);
}

// The words as they are, with two joined ("over-fitting"), and with one cut as in a heading ("kfold").
function readings(words) {
  const joined = words.slice(1).map((word, i) => words.toSpliced(i, 2, words[i] + word));
  const inHeading = (pair) => sections.some(({ terms }) => ` ${terms.title} `.includes(` ${pair.map(termOf).join(" ")} `));
  const cut = words.flatMap((word, i) => cutsOf(word).filter(inHeading).map((pair) => words.toSpliced(i, 1, ...pair)));
  return [words, ...joined.filter((reading) => reading.every(isKnown)), ...cut];
}

// The glossary's entries for these words. The same letters come first, and then an entry's own name.
function glossaryNames(words) {
  const [letters, terms] = [words.join(""), words.map(termOf).join("")];
  const spelledSo = ({ name }) => mainWords(name).join("") === letters;
  return BOOK.names
    .filter((entry) => spelledSo(entry) || termsOf(entry.name).join("") === terms)
    .sort((a, b) => spelledSo(b) - spelledSo(a) || b.own - a.own);
}

// For a query that is written as code: the section that teaches that name, and then its API entry.
function libSections(query) {
  const name = query.trim().replace(/^`|`$/g, "").replace(/\(.*\)$/, "");
  if (!/_|\.|[a-z][A-Z]/.test(name)) return [];
  const entries = sections
    .filter(({ page, anchor }) => page.kind === "api" && `.${anchor}`.endsWith(`.${name}`))
    .sort((a, b) => a.anchor.length - b.anchor.length);
  return [...entries.map(({ anchor }) => sectionAt.get(BOOK.taught[anchor])), ...entries];
}

// For "chapter 4" its start, and for "exercises for chapter 4" its sheet's.
function numberedPages(words) {
  const rest = words.filter((word) => !/^(chapter|exercises?|sheet)$/.test(word));
  const chapter = rest.length < words.length && BOOK.pages.find(({ number }) => number && number === rest.join(" "));
  if (!chapter) return [];
  const isSheet = words.some((word) => /^(exercise|sheet)/.test(word));
  return [sectionAt.get(decodeURI(isSheet ? chapter.address.replace("/", "/exercises/") : chapter.address))];
}

function scored(words, combineWith) {
  const scores = new Map();
  for (const terms of readings(words).map((reading) => reading.map(termOf))) {
    for (const { id, score } of index.search(terms.join(" "), { combineWith })) {
      const section = sections[id];
      const { kind } = section.page;
      const isPageTitle = section.anchor === section.page.sections[0].anchor && section.terms.title === terms.join(" ");
      const weight =
        (isPageTitle ? 2 : WEIGHT_OF_KIND[kind]) *
        (kind === "chapter" && CLOSING.test(section.anchor) ? 0.4 : 1) *
        (terms.length > 1 && hasPhrase(section, terms) ? 3 : 1);
      scores.set(section, Math.max(score * weight, scores.get(section) ?? 0));
    }
  }
  return [...scores.keys()].sort((a, b) => scores.get(b) - scores.get(a));
}

// `results` are sections, best first, each with the terms to mark and any glossary name that led to it.
function search(query) {
  const asked = mainWords(REWORDINGS.reduce((text, rule) => text.replace(...rule), query));
  const typed = asked.length ? asked : mainWords(query);
  const words = glossaryNames(typed).length ? typed : typed.flatMap(corrected);
  const names = glossaryNames(words).filter((name) => sectionAt.has(name.section));
  const named = names.map((name) => sectionAt.get(name.section));
  const first = [...libSections(query), ...numberedPages(words), ...named].filter(Boolean);
  const withAll = [...first, ...scored(words, "AND")];
  const found = new Set(withAll.length ? withAll : scored(words, "OR"));
  const terms = readings(words).flat().map(termOf);
  return {
    correction: words.join(" ") === typed.join(" ") ? "" : words.join(" "),
    partial: !withAll.length,
    results: [...found].map((section) => {
      const name = names.find((name) => sectionAt.get(name.section) === section);
      if (!name) return { section, terms: new Set(terms) };
      // The section may use only the standard name.
      const own = termsOf(name.name);
      const isThere = ` ${section.terms.title} ${section.terms.text} `.includes(` ${own.join(" ")} `);
      return { section, name, terms: new Set([...terms, ...own, ...(isThere ? [] : termsOf(name.standard))]) };
    }),
  };
}
