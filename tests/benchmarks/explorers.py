"""Report what the explorers cost a reader: time for a move, and bytes for a page.

Run it after `make book`. It takes another build's folder as an argument.
"""

import argparse
import runpy
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from lib.site.chromium import MISSING, find_chromium

TESTS = Path(__file__).parents[1]
MOVES = 20

# From the input event until the browser has drawn a frame with the new picture in it. A move
# comes as a frame ends and the picture loads between frames, so a 60 Hz screen makes the least
# possible time about 17 ms.
MOVE_ON_THE_PAGE = """async (explorer, moves) => {
  const frameDrawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const control = explorer.querySelector("input") ?? explorer.querySelector("select");
  const picture = explorer.querySelector(".explorer-live img");
  const size = JSON.parse(control.dataset.texts).length;
  const times = [];
  explorer.scrollIntoView({ behavior: "instant", block: "center" });
  while (times.length < moves) {
    await frameDrawn();
    const start = performance.now();
    control.value = (Number(control.value) + 1) % size;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    await picture.decode();
    await frameDrawn();
    times.push(performance.now() - start);
  }
  return times;
}"""

# From the key press until the kernel's new picture has loaded.
TIME_THE_NEXT_MOVE = """picture => {
  window.moved = new Promise((done) => {
    let start;
    addEventListener("keydown", () => (start = performance.now()), { once: true, capture: true });
    picture.addEventListener("load", () => done(performance.now() - start), { once: true });
  });
}"""


def report_pages(browser, site):
    print(f"{'page':45} {'MB':>5}  ms for a move in each explorer: median (slowest)")
    page, loaded = browser.new_page(), set()
    page.on("request", lambda request: loaded.add(request.url))
    for path in sorted(site.glob("[!_]*/**/*.html")):
        loaded.clear()
        page.goto(path.as_uri())
        page.evaluate("async () => { await window.MathJax?.startup.promise; }")
        page.wait_for_function("!document.querySelector('.explorer:not(.explorer-ready)')")
        names = [url.partition("/_images/")[2] for url in loaded if url.startswith("file:")]
        files = {path, *(site / "_images" / name for name in names if name)}
        size = sum(file.stat().st_size for file in files) / 1e6
        moves = [one.evaluate(MOVE_ON_THE_PAGE, MOVES) for one in page.locator(".explorer").all()]
        times = ", ".join(f"{median(times):.0f} ({max(times):.0f})" for times in moves)
        print(f"{path.relative_to(site).as_posix():45} {size:5.2f}  {times}")


def report_jupyterlab(browser):
    test = runpy.run_path(TESTS / "site/test_jupyterlab.py")
    with TemporaryDirectory() as folder, test["running_lab"](Path(folder), test["CODE"]) as lab:
        page = browser.new_page()
        page.route(lambda url: not url.startswith(lab[0]), lambda route: route.abort())
        page.goto("".join(lab))
        test["run_the_cell"](page)
        picture, times = page.locator("img.widget-image"), []
        picture.evaluate("image => image.decode()", timeout=test["PATIENCE"])
        for key in ["ArrowRight", "ArrowLeft"] * (MOVES // 2):
            picture.evaluate(TIME_THE_NEXT_MOVE)
            page.locator(".noUi-handle").first.press(key)
            times.append(page.evaluate("window.moved"))
    print(f"JupyterLab, chapter 1's first explorer: {median(times):.0f} ({max(times):.0f}) ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=TESTS.parent / "_build/html")
    site = parser.parse_args().site.resolve()
    if not (site / "index.html").exists():
        parser.error(f"{site} holds no built book: run `make book` first")
    chromium = find_chromium() or parser.error(MISSING)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        report_pages(browser, site)
        report_jupyterlab(browser)


if __name__ == "__main__":
    main()
