// Swaps in an explorer's precomputed frames. lib/explorers/static.py writes them and the markup.

{
  async function start(element) {
    const live = element.querySelector(".explorer-live");
    const picture = live.querySelector("img");
    const reading = live.querySelector(".explorer-reading");
    const controls = [...live.querySelectorAll("input, select")];
    const texts = (control) => JSON.parse(control.dataset.texts);
    const settings = () => controls.map((control) => [control.name, texts(control)[control.value]]);
    const phone = matchMedia(element.dataset.phone);
    const loaded = {};
    let lines, frames;

    function show() {
      let index = 0;
      for (const control of controls) {
        index = index * texts(control).length + Number(control.value);
        if (control.type === "range") {
          control.setAttribute("aria-valuetext", texts(control)[control.value]);
          control.nextElementSibling.textContent = texts(control)[control.value];
        }
      }
      let line = 0;
      const svg = frames[index].steps.map((step) => lines[(line += step)]).join("\n");
      picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      reading.textContent = frames[index].reading;
    }

    // Only the frames for this screen are loaded, until it is turned or resized.
    async function fitScreen() {
      const layout = () => (phone.matches ? "narrow" : "wide");
      const wanted = layout();
      const { dataset, text } = element.querySelector(`.explorer-${wanted}`);
      loaded[wanted] ??= dataset.file ? evalbookFigures.load(dataset.file) : evalbookFigures.unpack(text);
      const drawn = await loaded[wanted];
      if (wanted !== layout()) return fitScreen();
      ({ lines, frames } = drawn);
      show();
    }

    await fitScreen();
    phone.addEventListener("change", fitScreen);
    live.addEventListener("input", show);
    const tools = evalbookFigures.tools(picture, () => settings().map((s) => s.join("=")).join(" "));
    live.append(tools.row);
    const explorer = { element, live, controls, texts, settings, show, tools };
    keepPositionInLink(explorer);
    offerFullScreen(explorer);
    live.hidden = false;
    element.classList.add("explorer-ready");
  }

  // By then the page's other scripts have run, in whatever order.
  document.addEventListener("DOMContentLoaded", async () => {
    const explorers = [...document.querySelectorAll(".explorer")];
    const names = explorers.map((element) => element.id);
    explorers.forEach((element, place) => {
      if (names.indexOf(element.id) < place) element.id += `-${place + 1}`;
    });
    await Promise.all(explorers.map(start));
    goToLinkedExplorer(explorers);
    addEventListener("hashchange", () => revealLinkedExplorer(explorers)?.scrollIntoView());
  });
}
