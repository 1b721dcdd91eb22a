// Turns a quick question's options into radio buttons, and replies to the one that is chosen.

for (const question of document.querySelectorAll(".quick-question")) {
  const { make, button } = evalbook;
  const [options, replies] = [":scope > ul", "details > ul"].map((list) => question.querySelector(list));
  const key = `${evalbook.page}:quick:${question.firstElementChild.textContent.slice(0, 80)}`;
  const radios = evalbook.inputsFor(options, "radio", question.firstElementChild);
  const reply = make("div", { role: "status", className: "reply on-screen" });
  const form = make("form");
  options.replaceWith(form);
  form.append(options, make("p", { className: "buttons on-screen" }, button("Check")), reply);

  const check = () => {
    const chosen = radios.findIndex((radio) => radio.checked);
    const text = replies.children[chosen]?.cloneNode(true);
    text?.querySelector("strong").remove();
    reply.replaceChildren(...(text?.childNodes ?? ["Choose an option first."]));
    reply.dataset.status = !text ? "ask" : /^\s*Right/.test(reply.textContent) ? "right" : "wrong";
    evalbook.save(key, text ? chosen : null);
  };
  form.onchange = () => reply.replaceChildren();
  form.onsubmit = (event) => {
    event.preventDefault();
    check();
  };

  const earlier = radios[evalbook.load(key)];
  if (earlier) {
    earlier.checked = true;
    check();
  }
}
