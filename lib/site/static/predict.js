// Takes the reader's guess at a "Predict", and covers the result until then.
// lib/site/questions.py writes the markup.

{
  const { make, button } = evalbook;

  class Prediction {
    cells = [];
    notes = [];
    showAll = false;

    constructor(element) {
      this.element = element;
      this.guesses = JSON.parse(element.dataset.guesses);
      this.key = `${evalbook.page}:predict:${this.guesses.map((guess) => guess.ask)}`;
      // Null while the reader has neither guessed nor skipped. A skipped guess is "".
      this.given = evalbook.load(this.key);
      this.form = this.makeForm();
      this.outcome = make("div", { className: "outcome on-screen", tabIndex: -1 });
      (element.querySelector("blockquote") ?? element).append(this.form, this.outcome);
    }

    makeForm() {
      const fields = this.guesses.map(({ ask, options, unit }, i) => {
        const name = `guess-${i}`;
        if (options) {
          const radios = options.map((value) =>
            make("label", {}, make("input", { type: "radio", name, value }), value),
          );
          return make("fieldset", { className: "options" }, make("legend", {}, ask), ...radios);
        }
        const input = make("input", { type: "text", name, className: unit === undefined ? "long" : "" });
        return make("label", { className: "guess" }, make("span", {}, ask), input, unit ? ` ${unit}` : "");
      });
      const reply = make("p", { role: "status", className: "reply" });
      const buttons = [button("Show the result"), button("Skip", () => this.settle([], this.outcome))];
      const form = make("form", { className: "on-screen", autocomplete: "off" }, ...fields);
      form.append(make("p", { className: "buttons" }, ...buttons), reply);
      form.onsubmit = (event) => {
        event.preventDefault();
        const typed = new FormData(form);
        const given = this.guesses.map(({ unit }, i) => withUnit(typed.get(`guess-${i}`) ?? "", unit));
        const missing = this.guesses.find((guess, i) => !given[i]);
        reply.textContent = missing ? `Give your guess, or skip: ${missing.ask}` : "";
        if (!missing) this.settle(given, this.outcome);
      };
      return form;
    }

    cover(cell) {
      if (cell.previousElementSibling !== this.cells.at(-1)) {
        this.notes.push(make("p", { className: "cover on-screen", tabIndex: -1 }));
        cell.before(this.notes.at(-1));
      }
      this.cells.push(cell);
      for (const event of ["beforematch", "evalbook:reveal"]) {
        cell.addEventListener(event, () => this.uncover());
      }
    }

    settle(given, focus) {
      this.given = given;
      evalbook.save(this.key, given);
      this.show();
      focus.focus();
    }

    // For this visit alone: someone who only looked something up may still want to guess.
    uncover() {
      this.given ??= [];
      this.show();
    }

    show() {
      const covered = !this.given && !this.showAll;
      // "until-found" lets the browser's own search reach a covered cell.
      for (const cell of this.cells) cell.hidden = covered && "until-found";
      this.form.hidden = !covered;
      this.outcome.hidden = covered;
      this.outcome.replaceChildren(...(covered ? [] : this.comparison()));
      this.notes.forEach((note, i) => {
        note.replaceChildren(...(covered ? this.coverText(note) : this.reminder(i)));
        note.hidden = !note.hasChildNodes();
        note.classList.toggle("lifted", !covered);
      });
    }

    comparison() {
      const rows = this.guesses.flatMap(({ ask, result }, i) => [
        make("dt", {}, ask),
        make("dd", {}, make("small", {}, "Your guess"), this.given?.[i] ?? "None"),
        make("dd", {}, make("small", {}, "Result"), result),
      ]);
      const again = button("Cover and guess again", () => {
        this.form.reset();
        this.settle(null, this.form.querySelector("input"));
      });
      return [make("dl", {}, ...rows), ...(this.showAll ? [] : [again])];
    }

    coverText(note) {
      const first = this.form.querySelector("input");
      const isFar = note.previousElementSibling !== this.element;
      const guess = isFar ? [button("Go to the question", () => first.focus())] : [];
      const skip = isFar ? [button("Skip", () => this.settle([], this.outcome))] : [];
      return [make("span", {}, "The result is covered until you guess or skip."), ...guess, ...skip];
    }

    reminder(place) {
      const isFar = this.notes[0].previousElementSibling !== this.element;
      if (place > 0 || !isFar || !this.given?.length) return [];
      return [`You guessed: ${this.given.join("; ")}`];
    }
  }

  function withUnit(typed, unit = "") {
    const text = typed.trim();
    return text && unit && /\p{Nd}$/u.test(text) ? `${text}${unit === "%" ? "" : " "}${unit}` : text;
  }

  function uncoverTarget() {
    const target = document.querySelector(".tag_covered[hidden]:is(:target, :has(:target))");
    if (!target) return;
    target.dispatchEvent(new CustomEvent("evalbook:reveal"));
    document.querySelector(":target").scrollIntoView();
  }

  const predictions = [];
  for (const element of document.querySelectorAll(".predict, .tag_covered")) {
    if (element.matches(".predict")) predictions.push(new Prediction(element));
    else predictions.at(-1)?.cover(element);
  }
  if (predictions.length) {
    const show = (showAll) => predictions.forEach((each) => Object.assign(each, { showAll }).show());
    show(false);
    evalbook.setting("all-results", "Uncover all results", show);
    for (const event of ["load", "hashchange"]) addEventListener(event, uncoverTarget);
  }
}
