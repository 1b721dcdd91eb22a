// Lets an explorer fill the screen. A modal dialog keeps the keyboard inside and closes on Escape,
// and where there is no Fullscreen API, as on an iPhone, it still fills the window.

function offerFullScreen({ element, live, controls, tools }) {
  const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: "Explorer" });
  const button = tools.add("Full screen", () => (dialog.open ? dialog.close() : open()));
  element.append(dialog);

  async function open() {
    element.style.height = `${element.offsetHeight}px`; // so that the page behind keeps its place
    dialog.append(live);
    dialog.showModal();
    button.textContent = "Exit full screen";
    controls[0].focus();
    if (document.fullscreenEnabled) await live.requestFullscreen();
  }

  dialog.addEventListener("close", () => {
    dialog.before(live); // moving it also ends the browser's own full screen
    element.style.height = "";
    button.textContent = "Full screen";
    button.focus({ preventScroll: true });
  });
  live.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
  addEventListener("beforeprint", () => dialog.close());
}
