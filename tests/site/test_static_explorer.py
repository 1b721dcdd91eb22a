"""The script and styles that work a static explorer, held against its Python definition."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from lib.explorers import Choice, Slider, explorer
from lib.explorers.static import html
from lib.site.theme import STATIC

MARKUP = '<b>it\'s "bold"</b> & </script>'
NAMES = ("figures", "explorer*")


@explorer(
    f"A line steepens. {MARKUP}",
    slope=Slider("Slope", [0.1, 0.2, 0.3], start=0.2, text="{:.0%}"),
    word=Choice(f"Word {MARKUP}", ["τ", MARKUP]),
)
def line(figure, slope, word):
    ax = figure.subplots()
    ax.plot([0, 1], [0, slope])
    ax.set(ylim=(0, 1), title=word)
    return f"The slope is {slope}, and the word is {word}."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explorer")
    style, script = (
        "".join(path.read_text("utf-8") for name in NAMES for path in STATIC.glob(f"{name}.{kind}"))
        for kind in ("css", "js")
    )
    body = f"<style>{style}</style>{html(line.frames, line.alt)}<script>{script}</script>"
    (folder / "page.html").write_text(f"<!DOCTYPE html><meta charset=utf-8>{body}", "utf-8")
    return folder.as_uri() + "/"


@pytest.fixture
def page(open_tab, folder):
    tab = open_tab(folder, "page.html", has_touch=True)
    tab.settle()
    yield tab.page
    assert tab.faults == []


def test_each_position_shows_the_frame_that_python_draws(page):
    for slope, word in line.frames.positions():
        page.get_by_role("slider").fill(str(slope))
        page.get_by_role("combobox").select_option(index=word)
        frame = line.frames.at((slope, word))
        shown = page.get_by_role("img").get_attribute("src").partition(",")[2]
        assert unquote(shown) == frame.image("svg").decode()
        assert page.get_by_role("status").inner_text() == frame.reading


def test_a_screen_reader_hears_the_label_and_the_value(page):
    slider = page.get_by_role("slider", name="Slope", exact=True)
    assert slider.get_attribute("aria-valuetext") == "20%"
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == "30%"


def test_a_touch_moves_the_slider_and_the_picture(page):
    slider, before = page.get_by_role("slider"), page.get_by_role("img").screenshot()
    slider.tap(position={"x": 3, "y": slider.bounding_box()["height"] / 2})
    assert page.get_by_role("status").inner_text().startswith("The slope is 0.1,")
    page.get_by_role("img").evaluate("image => image.decode()")
    assert page.get_by_role("img").screenshot() != before


def test_an_authors_text_stays_text(page):
    assert page.locator("b").count() == 0
    assert page.get_by_role("img").get_attribute("alt") == line.alt
    assert page.locator("option").all_inner_texts() == ["τ", MARKUP]


def shows_only_the_start(page):
    text = page.locator(".explorer").inner_text()
    return (
        page.locator(".explorer-start img").is_visible()
        and not page.locator("input").is_visible()
        and "The slope is 0.2," in text
        and "Slope: 20%." in text
    )


def test_print_shows_the_starting_figure(page):
    page.get_by_role("slider").press("End")
    assert not shows_only_the_start(page)
    page.emulate_media(media="print")
    assert shows_only_the_start(page)


def test_the_starting_figure_shows_without_javascript(open_tab, folder):
    assert shows_only_the_start(open_tab(folder, "page.html", java_script_enabled=False).page)


def test_the_keyboard_fills_the_screen_and_escape_leaves(page):
    page.get_by_role("button", name="Full screen").press("Enter")
    dialog = page.get_by_role("dialog")
    page.wait_for_function("document.fullscreenElement")
    assert dialog.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.keyboard.press("ArrowRight")
    expect(dialog.get_by_role("status")).to_contain_text("The slope is 0.3,")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Full screen", exact=True)).to_be_focused()
    page.wait_for_function("!document.fullscreenElement")
    expect(dialog).to_be_hidden()
    expect(page.get_by_role("status")).to_contain_text("The slope is 0.3,")


def test_the_address_holds_the_position(page, open_tab, folder):
    page.get_by_role("slider").press("End")
    page.get_by_role("combobox").select_option(index=1)
    page.wait_for_url("**line.word=*bold*#explorer-line")
    other = open_tab(folder, page.url.removeprefix(folder)).page
    expect(other.get_by_role("status")).to_have_text(line.frames.at((2, 1)).reading)


def test_copy_link_copies_the_position(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy link").press("Enter")
    expect(page.get_by_text("Copied.")).to_be_visible()
    copied = unquote(page.evaluate("navigator.clipboard.readText()"))
    assert copied.endswith("page.html?line.slope=20%&line.word=τ#explorer-line")


def test_a_value_that_the_control_lacks_leaves_it_at_its_start(open_tab, folder):
    page = open_tab(folder, "page.html?line.slope=7#explorer-line").page
    expect(page.get_by_role("status")).to_contain_text("The slope is 0.2,")


def test_only_a_link_to_the_explorer_reveals_it(page, folder):
    page.add_init_script("addEventListener('evalbook:reveal', (e) => (window.seen = e.target.id))")
    page.goto(folder + "page.html?q=slope")
    expect(page.get_by_role("slider")).to_be_visible()
    assert page.evaluate("window.seen") is None
    page.goto(folder + "page.html#explorer-line")
    page.wait_for_function("window.seen === 'explorer-line'")
    page.evaluate("window.seen = null; location.hash = 'other'")
    page.evaluate("location.hash = 'explorer-line'")
    page.wait_for_function("window.seen === 'explorer-line'")


def test_the_current_drawing_is_saved_under_its_title_and_position(page):
    page.get_by_role("slider").press("End")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save SVG").press("Enter")
    assert download.value.suggested_filename == "τ_slope=30%-word=τ.svg"
    assert download.value.path().read_bytes() == line.frames.at((2, 0)).image("svg")


def test_a_phone_gets_the_narrow_frames(page):
    page.set_viewport_size({"width": 390, "height": 700})
    expect(page.get_by_role("img")).to_have_js_property("naturalWidth", 403)
    page.get_by_role("slider").press("Home")
    shown = page.get_by_role("img").get_attribute("src").partition(",")[2]
    assert unquote(shown) == line.frames.narrowed(line.frames.at((0, 0))).image("svg").decode()
