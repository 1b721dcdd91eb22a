// Keeps an explorer's position in the page's address, as in ?choose-k.k=5&choose-k.n=60#explorer-choose-k.
// The query holds it, so that it survives a link to a section, which changes only the hash.

function keepPositionInLink({ element, live, controls, texts, settings, show, tools }) {
  const key = (name) => `${element.id.replace(/^explorer-/, "")}.${name}`;
  const starts = controls.map((control) => control.value);
  let waiting;

  function read() {
    const query = new URLSearchParams(location.search);
    controls.forEach((control, place) => {
      const index = texts(control).indexOf(query.get(key(control.name)));
      control.value = index < 0 ? starts[place] : index;
    });
    show();
  }

  function write(hash) {
    clearTimeout(waiting);
    waiting = null;
    const address = Object.assign(new URL(location), { hash });
    for (const [name, text] of settings()) address.searchParams.set(key(name), text);
    history.replaceState(history.state, "", address);
  }

  // Safari refuses more than 100 changes of address in a few seconds, which a held key would make.
  live.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = setTimeout(write, 300, element.id);
  });
  addEventListener("popstate", () => (waiting ? write(location.hash) : read()));

  tools.add("Copy link", async () => {
    write(element.id);
    // A page that is served over plain HTTP has no clipboard.
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    tools.say(copied ? "Copied." : "The link is in the address bar.");
  });
  live.addEventListener("input", () => tools.say(""));
  read();
}

function revealLinkedExplorer(explorers) {
  const keys = [...new URLSearchParams(location.search).keys()];
  const linked = explorers.find(({ id }) =>
    location.hash ? location.hash === `#${encodeURI(id)}` : keys.some((key) => `explorer-${key}`.startsWith(`${id}.`)),
  );
  linked?.dispatchEvent(new CustomEvent("evalbook:reveal", { bubbles: true }));
  return linked;
}

async function goToLinkedExplorer(explorers) {
  const linked = revealLinkedExplorer(explorers);
  if (!linked) return;
  // After a reload or Back, the browser returns to where the reader was.
  if (performance.getEntriesByType("navigation")[0].type !== "navigate") return;
  // Typeset math and loaded figures move whatever stands below them.
  await window.MathJax?.startup?.promise;
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  linked.scrollIntoView({ behavior: "instant", block: "start" });
}
