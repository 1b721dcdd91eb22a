"""Every page of the built book in Chromium. Each is loaded once, on a phone's screen."""

import re
from urllib.request import urlopen

import pytest
from axe_playwright_python.sync_playwright import Axe

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}
DESKTOP = {"width": 1280, "height": 800}

SHOWN = """images => Promise.all(images.map(async (image) => {
  await image.decode();
  const { paddingLeft, paddingRight } = getComputedStyle(image);
  const width = image.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  return [image.alt, image.currentSrc, width];
}))"""

# This leaves out _static, which all pages share and a browser loads once.
WEIGHT = """isDesktop => {
  const forPhone = [...document.querySelectorAll("picture source, .explorer-narrow")]
    .map((element) => new URL(element.srcset ?? element.dataset.file, location).href);
  const sizes = new Map(performance.getEntries()
    .filter(({ name }) => !name.includes("/_static/") && !(isDesktop && forPhone.includes(name)))
    .map(({ name, decodedBodySize }) => [name, decodedBodySize ?? 0]));
  return [...sizes.values()].reduce((sum, size) => sum + size);
}"""

# Every drawing for a phone is 403 pixels wide.
ALL_WIDE = """() => [...document.querySelectorAll("picture img, .explorer-live img")]
  .every((image) => image.complete && image.naturalWidth !== 403)"""

VIOLATIONS = """async ([content, options]) => (await axe.run(content, options)).violations"""

TOO_WIDE = """boxes => boxes
  .filter((box) => box.scrollWidth > box.clientWidth + 2 && box.clientWidth)
  .map((box) => box.textContent.slice(0, 200))"""

THREE_FRAMES = "async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }"

CONTENT = "article.bd-article, .bd-search-container"

# Axe's time goes by the number of elements. Most are tokens of code or pieces of typeset math, of
# which one of each kind is enough.
THIN_OUT_TOKENS = """() => {
  document.querySelectorAll("mjx-math, mjx-assistive-mml, .bd-sidebar").forEach((e) => e.remove());
  const seen = new Set();
  for (const token of document.querySelectorAll("article pre > span")) {
    const kind = token.className + token.closest(".highlight")?.parentNode.className;
    if (seen.has(kind)) token.replaceWith(token.textContent);
    seen.add(kind);
  }
  document.querySelectorAll("article pre").forEach((code) => code.normalize());
}"""

# Colours come from style sheets, so text under the same chain of tags and classes looks the same.
KEEP_ONE_TEXT_OF_EACH_KIND = """content => {
  const kinds = new Set();
  function bringsNewText(element, chain) {
    const kind = `${chain} ${element.tagName} ${element.classList} ${element.style.cssText}`;
    const hasText = [...element.childNodes].some((node) => node.data?.trim());
    let isNew = hasText && !kinds.has(kind) && Boolean(kinds.add(kind));
    for (const child of [...element.children]) {
      if (bringsNewText(child, kind)) isNew = true;
      else if (!child.matches("summary")) child.remove();
    }
    return isNew;
  }
  document.querySelectorAll(content).forEach((element) => bringsNewText(element, ""));
}"""


@pytest.fixture(scope="module")
def window(browser):
    """A window takes as long to open as a short page, so a blank tab keeps this one open."""
    with browser.new_context(**PHONE) as window:
        window.new_page()
        yield window


@pytest.fixture(scope="module")
def tab(open_tab, address, name, window, open_everything):
    tab = open_tab(address, name, window)
    tab.settle()
    open_everything(tab.page)
    yield tab
    tab.page.close()


def serious_faults(page, **options):
    # Preloading would have axe fetch the style sheets again, from addresses that it gets wrong.
    options |= {"resultTypes": ["violations"], "preload": False}
    return [
        (fault["id"], node["html"][:200], node["failureSummary"])
        for fault in page.evaluate(VIOLATIONS, [CONTENT, options])
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


def test_the_page_does_not_scroll_sideways(tab):
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_no_formula_and_no_question_is_cut(tab):
    whole = "div.math, span.math mjx-container, .exercise :is(pre, .pst-scrollable-table-container)"
    assert tab.page.locator(f"article :is({whole})").evaluate_all(TOO_WIDE) == []


def test_whatever_scrolls_says_so_and_takes_the_keyboard(tab):
    tab.page.evaluate(THREE_FRAMES)
    boxes = "article :is(pre, .text_html, .pst-scrollable-table-container)"
    cued = tab.page.locator(f"{boxes}.more-right[tabindex='0']:has(~ .scroll-cue:not([hidden]))")
    assert tab.page.locator(boxes).evaluate_all(TOO_WIDE) == cued.evaluate_all(TOO_WIDE)
    assert cued.count() == tab.page.locator(".scroll-cue:visible").count()


def test_all_math_is_typeset(tab):
    # MathJax shows an unknown command in red, and does not call that an error.
    faulty = "article .math:not(:has(mjx-container)), mjx-merror, mjx-mtext[style*='red']"
    assert tab.page.locator(faulty).all_text_contents() == []


def test_every_figure_loads_and_has_alt_text(tab):
    faulty = """images => images
        .filter(image => !image.naturalWidth || !image.alt.includes(" "))
        .map(image => image.outerHTML.slice(0, 200))"""
    tab.page.wait_for_function("[...document.images].every(image => image.complete)")
    assert tab.page.locator("article img").evaluate_all(faulty) == []


def test_every_control_changes_the_picture_from_the_keyboard(tab):
    for explorer in tab.page.locator(".explorer").all():
        picture = explorer.locator(".explorer-live img")
        controls = explorer.locator("input, select").all()
        assert controls
        for control in controls:
            seen = []
            for key in ("Home", "End"):
                control.press(key)
                picture.evaluate("image => image.decode()")
                seen.append(picture.get_attribute("src"))
                assert explorer.get_by_role("status").inner_text()
            assert seen[0] != seen[1], picture.get_attribute("alt")


def test_figures_keep_a_white_ground_in_the_dark_theme(tab):
    grounds = """images => {
      document.documentElement.dataset.theme = "dark";
      const grounds = images.map((image) => getComputedStyle(image).backgroundColor);
      document.documentElement.dataset.theme = "light";
      return grounds;
    }"""
    assert set(tab.page.locator(".cell_output img").evaluate_all(grounds)) <= {"rgb(255, 255, 255)"}


def smallest_label(address, width):
    """In pixels. matplotlib draws each label from glyphs that are 100 points high."""
    drawing = urlopen(address).read().decode()
    scale = min(map(float, re.findall(r"scale\(([\d.]+) -\1\)", drawing)))
    return 100 * scale * width / float(re.search(r'viewBox="0 0 ([\d.]+)', drawing)[1])


def small_labels(page):
    shown = page.locator("article .cell_output img:visible").evaluate_all(SHOWN)
    assert len(shown) == page.locator(".cell_output img:not(.explorer-start img)").count()
    sizes = {alt: smallest_label(address, width) for alt, address, width in shown}
    return {alt: size for alt, size in sizes.items() if size < 10}


def test_labels_have_10_pixels_and_the_page_is_under_2_mb_on_a_phone_and_a_desktop(tab):
    assert small_labels(tab.page) == {}
    assert 0 < tab.page.evaluate(WEIGHT, False) < 2_000_000
    if tab.page.locator(".cell_output img").count():
        tab.page.set_viewport_size(DESKTOP)
        try:
            tab.page.wait_for_function(ALL_WIDE)
            assert small_labels(tab.page) == {}
            assert tab.page.evaluate(WEIGHT, True) < 2_000_000
        finally:
            tab.page.set_viewport_size(PHONE["viewport"])
        tab.page.evaluate(THREE_FRAMES)


def test_axe_finds_nothing_serious_in_either_theme(tab):
    """This takes the page apart, so it comes after the tests that look at it."""
    tab.page.evaluate(THIN_OUT_TOKENS)
    tab.page.evaluate(Axe().axe_script)
    assert serious_faults(tab.page, rules={"color-contrast": {"enabled": False}}) == []
    tab.page.evaluate(KEEP_ONE_TEXT_OF_EACH_KIND, CONTENT)
    tab.page.add_style_tag(content="* { transition: none !important; }")
    for theme in ("light", "dark"):
        tab.page.evaluate("theme => { document.documentElement.dataset.theme = theme; }", theme)
        assert serious_faults(tab.page, runOnly=["color-contrast"]) == [], theme


def test_no_script_fails_and_no_request_leaves_the_site(tab):
    assert tab.faults == []
