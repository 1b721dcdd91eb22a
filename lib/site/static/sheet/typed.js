// Reads numbers as people type them. Each reader returns { numbers }, or a question back as { ask }.

{
  const ONE = "Give one number, such as 0.25, 25% or 1/4, with no unit and no formula.";
  // The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits.
  const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

  function plain(text) {
    return text
      .replace(/[¼-¾⅐-⅞]/g, " $&")
      .replace(/[²³¹⁰-₎]/g, "^") // NFKC alone would read 10² as 102
      .normalize("NFKC")
      .replace(/\p{Nd}/gu, (digit) => {
        const zero = ZEROS.findLast((zero) => zero <= digit.codePointAt());
        return digit.codePointAt() - zero < 10 ? digit.codePointAt() - zero : digit;
      })
      .replace(/\p{Cf}/gu, "")
      .replace(/[−‐-―ー]/g, "-")
      .replace(/[。٫]/g, ".")
      .replace(/[、،]/g, ",")
      .replace(/\s*[/⁄÷]\s*/g, "/")
      .replace(/\s*[%٪]/g, "%")
      .replace(/^\s*[=≈~]|[.,;]\s*$/g, "")
      .trim();
  }

  // Every value that a decimal can mean: "1,250" has two, and "abc" none.
  function decimals(text) {
    const found = [];
    if (/^(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text)) found.push(text.replace(",", "."));
    if (/^[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?$/.test(text)) found.push(text.replace(/[, ']/g, ""));
    if (/^[1-9]\d{0,2}([. ]\d{3})+,\d+$/.test(text)) found.push(text.replace(/[. ]/g, "").replace(",", "."));
    return found.map(Number);
  }

  function meanings(text) {
    const [, sign, whole, top, bottom, percent] =
      text.match(/^([+-]?) *(?:(\d+) +(?=\d\d?\/\d))?([^/%]+)(?:\/([^/%]+))?(%?)$/) ?? [];
    const divisors = bottom === undefined ? [1] : decimals(bottom);
    return decimals(top ?? "")
      .flatMap((value) => divisors.map((divisor) => Number(whole ?? 0) + value / divisor))
      .map((value) => ((sign === "-" ? -1 : 1) * value) / (percent ? 100 : 1))
      .filter(Number.isFinite);
  }

  function whichOf(text, [first, second]) {
    const [a, b] = [first, second].map(evalbook.inFigures);
    return { ask: `Does ${text} mean ${a} or ${b}? Type it with a decimal point, and with no comma.` };
  }

  evalbook.inFigures = (number) => String(Number(number.toPrecision(6)) || 0);

  evalbook.readNumber = (typed) => {
    const text = plain(typed).replace(/^[[(](.*)[\])]$/, "$1");
    const found = meanings(text);
    if (found.length > 1) return whichOf(text, found);
    return found.length ? { numbers: found } : { ask: ONE };
  };

  // A comma between digits may end a number or lie inside one. `count` often settles which.
  evalbook.readNumbers = (typed, count, shape) => {
    const text = plain(typed).replace(/[[\](){}]|\band\b/g, " ");
    const ways = [/[\s,;]+/, /(?:[\s;]|,(?!\d)|(?<!\d),)+/]
      .map((separator) => text.split(separator).filter(Boolean))
      .filter((items) => items.length && items.length === (count ?? items.length))
      .filter((items) => items.every((item) => meanings(item).length && !/^0\d/.test(item)));
    if (!ways.length) {
      return { ask: `Give ${shape}, with a space or a semicolon between the numbers.` };
    }
    if (ways[0].length !== ways.at(-1).length) {
      return { ask: "Are those decimal commas? Use decimal points, and a space between the numbers." };
    }
    const unclear = ways[0].find((item) => meanings(item).length > 1);
    return unclear ? whichOf(unclear, meanings(unclear)) : { numbers: ways[0].flatMap(meanings) };
  };
}
