// Turns text into the terms that are compared, so that two spellings of a word give one term.

const WORD = /[\p{L}\p{N}]+/gu;
// lib/site/search.py puts these brackets round TeX.
const MATH = /⟦(.*?)⟧/g;
const SMALL_WORDS = new Set("a an and are as at be by for from in is it of on or s the to versus vs with".split(" "));
const GREEK = {
  α: "alpha", β: "beta", δ: "delta", ε: "epsilon", θ: "theta", κ: "kappa", λ: "lambda",
  μ: "mu", π: "pi", ρ: "rho", σ: "sigma", τ: "tau", χ: "chi",
};
const GREEK_BY_NAME = new Map(Object.entries(GREEK).map(([letter, name]) => [name, letter]));

// Both the book and the query pass through these, so a wrong change, as to "noize", does no harm.
const AMERICAN = [
  [/(.{3}[iy])s(e[drs]?|ers|ing|ations?)$/, "$1z$2"],
  [/(.{3})our/, "$1or"],
  [/tre(s?)$/, "ter$1"],
  [/tred$/, "tered"],
  [/dgement/, "dgment"],
  [/^(matri|ind)[ci]+es$/, (word, start) => (start === "ind" ? "index" : "matrix")],
];

const stemmer = new Stemmer();
const termOfWord = new Map();

// F_1 is read as F1, and F_\beta as Fβ.
function withoutTex(text) {
  return text.replace(MATH, (_, tex) =>
    tex
      .replaceAll("}{", " ")
      .replace(/\\([a-z]+)/gi, (_, command) => GREEK_BY_NAME.get(command) ?? "")
      .replace(/[_^{}]/g, ""),
  );
}

function wordsOf(text) {
  return withoutTex(text).normalize("NFKC").toLowerCase().match(WORD) ?? [];
}

function termOf(word) {
  if (!termOfWord.has(word)) {
    const plain = word.normalize("NFD").replace(/\p{M}/gu, "").replace(/[α-ω]/g, (c) => GREEK[c] ?? c);
    const american = AMERICAN.reduce((text, rule) => text.replace(...rule), plain);
    termOfWord.set(word, stemmer.stemWord(american));
  }
  return termOfWord.get(word);
}

function mainWords(text) {
  return wordsOf(text).filter((word) => !SMALL_WORDS.has(word));
}

function termsOf(text) {
  return mainWords(text).map(termOf);
}
