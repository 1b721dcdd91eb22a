// A sheet's page: each exercise's variants and answers, and the reader's progress through them.
// lib/site/exercise_page.py writes the markup and the data.

{
  const { make, button } = evalbook;
  const DONE = ["right", "marked"];

  class Exercise {
    constructor(element) {
      Object.assign(this, { element }, JSON.parse(element.querySelector(":scope > script").text));
      this.key = `${evalbook.page}:exercise:${this.number}`;
      this.controls = [...element.querySelectorAll(".part")].map((each, i) => this.addControls(each, this.parts[i]));
      this.count = make("span", { role: "status" });
      if (this.variants.length > 1) {
        const row = element.querySelector(".new-numbers");
        row.classList.add("buttons", "on-screen");
        row.append(button("New numbers", () => this.move(1)), button("Back", () => this.move(-1)), this.count);
      }
      this.restore();
    }

    // `work` is by variant and part. `done` names the parts that were right in any variant.
    restore() {
      this.state = { id: "", work: {}, done: [], ...evalbook.load(this.key) };
      this.show();
    }

    get place() {
      return Math.max(0, this.variants.findIndex((variant) => variant.id === this.state.id));
    }

    get done() {
      return this.parts.filter((part) => this.state.done.includes(part.name)).length;
    }

    // In order, since an answer may follow through from an earlier one.
    verdicts() {
      const [verdicts, mistaken] = [{}, {}];
      this.parts.forEach((part, i) => {
        const verdict = this.controls[i].verdict(this.variants[this.place].answers[part.name], mistaken);
        if (verdict.given && verdict.status !== "right") mistaken[part.name] = { part, given: verdict.given };
        verdicts[part.name] = verdict;
      });
      return verdicts;
    }

    sayVerdicts() {
      const [verdicts, work] = [this.verdicts(), this.state.work[this.state.id]];
      this.parts.forEach(({ name }, i) => this.controls[i].say(work?.[name]?.checked ? verdicts[name] : {}));
    }

    addControls(element, part) {
      const controls = evalbook.controlsFor(element, part);
      const keep = (checked) => {
        (this.state.work[this.state.id] ??= {})[part.name] = { entered: controls.get(), checked };
        evalbook.save(this.key, this.state);
      };
      controls.form.oninput = () => {
        controls.say({});
        keep(false);
      };
      controls.form.onsubmit = (event) => {
        event.preventDefault();
        const verdict = this.verdicts()[part.name];
        const others = this.state.done.filter((name) => name !== part.name);
        if (DONE.includes(verdict.status)) this.state.done = [...others, part.name];
        if (verdict.status === "unmarked") this.state.done = others;
        keep(true);
        this.sayVerdicts();
        showProgress();
      };
      return controls;
    }

    move(step) {
      this.state.id = this.variants.at((this.place + step) % this.variants.length).id;
      evalbook.save(this.key, this.state);
      // An open answer or solution would give the new numbers away.
      for (const fold of this.element.querySelectorAll("details:not(.hide)")) fold.open = false;
      this.show();
    }

    show() {
      const { id, slots } = this.variants[this.place];
      for (const slot of this.element.querySelectorAll("[data-slot]")) slot.innerHTML = slots[slot.dataset.slot];
      const announce = () => this.element.dispatchEvent(new CustomEvent("evalbook:content", { bubbles: true }));
      announce();
      this.element.querySelectorAll("img[data-packed]").forEach(async (image) => {
        image.src = `data:image/svg+xml,${encodeURIComponent(await evalbookFigures.unpack(image.dataset.packed))}`;
        announce();
      });
      this.count.textContent = `Set ${this.place + 1} of ${this.variants.length}`;
      for (const note of this.element.querySelectorAll(".needs-python")) {
        note.querySelector("span")?.remove();
        const line = make("code", { className: "literal" }, `STUDENT_ID = "${id}"`);
        if (id) note.append(make("span", {}, " For these numbers, set ", line, " there."));
      }
      this.controls.forEach((controls, i) => controls.set(this.state.work[id]?.[this.parts[i].name]?.entered));
      this.sayVerdicts();
    }
  }

  function showProgress() {
    const done = exercises.reduce((sum, exercise) => sum + exercise.done, 0);
    const total = exercises.reduce((sum, exercise) => sum + exercise.parts.length, 0);
    const isKept = evalbook.save(`${evalbook.page}:progress`, { done, total });
    const where = isKept ? "Your answers stay in this browser." : "This browser will not keep your answers.";
    summary.textContent = `${done} of ${total} parts done. ${where}`;
    list.replaceChildren(
      ...exercises.map(({ element, number, done, parts }) => {
        const link = make("a", { href: `#${element.closest("section").id}` }, make("b", {}, `${number}`));
        link.append(done === parts.length ? " ✓" : ` ${done}/${parts.length}`);
        link.ariaLabel = `Exercise ${number}: ${done} of ${parts.length} done`;
        return make("li", { className: done === parts.length ? "finished" : "" }, link);
      }),
    );
    dispatchEvent(new CustomEvent("evalbook:progress"));
  }

  function restoreAll() {
    exercises.forEach((exercise) => exercise.restore());
    showProgress();
  }

  function clear() {
    if (!confirm("Clear your answers and your progress on this sheet?")) return;
    for (const exercise of exercises) evalbook.save(exercise.key, null);
    restoreAll();
  }

  const exercises = [...document.querySelectorAll(".exercise")].map((element) => new Exercise(element));
  const [summary, list] = [make("p"), make("ol")];
  const panel = make("div", { className: "sheet-progress on-screen" }, summary, list, button("Clear this sheet", clear));
  exercises[0]?.element.closest("section").before(panel);
  showProgress();
  // The same sheet may be open in another tab, which must not write over what was done here.
  addEventListener("storage", (event) => exercises.some(({ key }) => event.key?.endsWith(key)) && restoreAll());
}
