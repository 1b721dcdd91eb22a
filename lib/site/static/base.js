// What the book's other scripts share: making elements, and remembering the reader's work.

const evalbook = {
  page: DOCUMENTATION_OPTIONS.pagename,

  // Strings among the children become text, never markup.
  make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  },

  button(text, onclick) {
    const type = onclick ? "button" : "submit";
    return evalbook.make("button", { type, className: "book-button", onclick }, text);
  },

  // Names `element` by the text of others, for a screen reader.
  labelBy(element, ...labels) {
    for (const label of labels) label.id ||= `label-${++evalbook.labelCount}`;
    element.setAttribute("aria-labelledby", labels.map((label) => label.id).join(" "));
  },
  labelCount: 0,

  // Puts a radio button or a check box before each item of a list, and returns them.
  inputsFor(list, type, question) {
    evalbook.labelBy(list, question);
    list.classList.add("options");
    list.role = type === "radio" ? "radiogroup" : "group";
    const name = `options-${++evalbook.labelCount}`;
    return [...list.children].map((item) => {
      const input = evalbook.make("input", { type, name, className: "on-screen", autocomplete: "off" });
      const text = evalbook.make("span", {}, ...(item.querySelector("p") ?? item).childNodes);
      item.role = "none";
      item.replaceChildren(evalbook.make("label", {}, input, text));
      return input;
    });
  },

  // A browser may refuse storage. The page then works as before, until it is reloaded.
  load(key) {
    try {
      return JSON.parse(localStorage.getItem(`evalbook:${key}`));
    } catch {
      return null;
    }
  },

  save(key, value) {
    try {
      if (value === null) localStorage.removeItem(`evalbook:${key}`);
      else localStorage.setItem(`evalbook:${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },

  // A check box under the page's title, which every page remembers. `apply` gets its state.
  setting(key, text, apply) {
    const box = evalbook.make("input", { type: "checkbox", checked: Boolean(evalbook.load(key)) });
    box.autocomplete = "off";
    box.onchange = () => {
      evalbook.save(key, box.checked);
      apply(box.checked);
    };
    let row = document.querySelector(".settings");
    if (!row) {
      row = evalbook.make("p", { className: "settings on-screen" });
      (document.querySelector("article .launch") ?? document.querySelector("article h1")).after(row);
    }
    row.append(evalbook.make("label", {}, box, text));
    if (box.checked) apply(true);
  },
};
