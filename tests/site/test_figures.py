"""What a reader does with the built book's figures: turning, saving, linking and enlarging."""

import re
from urllib.request import urlopen

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

PHONE, DESKTOP = {"width": 390, "height": 700}, {"width": 1280, "height": 800}
CHAPTER = "notebooks/01_confusion_matrices.html"
FIGURES = "article .cell_output img:visible"


@pytest.fixture
def from_disk(open_tab, site):
    tabs = []

    def from_disk(path, viewport):
        tabs.append(tab := open_tab(site.as_uri() + "/", path, viewport=viewport))
        tab.settle()
        return tab.page

    yield from_disk
    for tab in tabs:
        tab.page.close()
        assert tab.faults == []


def test_turning_the_phone_swaps_the_drawings_and_keeps_the_position(from_disk):
    page = from_disk(CHAPTER, PHONE)
    explorer = page.locator("#explorer-move-the-threshold")
    explorer.get_by_role("slider").press("End")
    pictures = [page.locator("picture img").first, explorer.locator(".explorer-live img")]
    for picture in pictures:
        expect(picture).to_have_js_property("naturalWidth", 403)
    page.set_viewport_size({"width": 844, "height": 390})
    for picture in pictures:
        page.wait_for_function("image => image.naturalWidth > 600", arg=picture.element_handle())
    expect(explorer.get_by_role("status")).to_contain_text("At τ = 1.00")


def saved(page, button):
    with page.expect_download() as download:
        button.press("Enter")
    return download.value.suggested_filename, download.value.path()


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_figure_is_saved_from_disk_under_its_title(from_disk, viewport):
    page = from_disk(CHAPTER, viewport)
    shown = page.locator("picture img").first.evaluate("image => image.currentSrc")
    name, file = saved(page, page.get_by_role("button", name="Save SVG").first)
    assert re.fullmatch(r".*confusion-matri.*_the-true-class-and-the-threshold-[a-z-]+\.svg", name)
    assert file.read_bytes() == urlopen(shown).read()
    other_name, file = saved(page, page.get_by_role("button", name="Save PNG").first)
    assert other_name == name.replace(".svg", ".png")
    pixels = imread(file, format="png")
    assert pixels.shape[1] > 1200
    assert pixels[..., :3].min() < 0.25 < pixels[..., :3].mean()


def test_no_button_under_a_figure_is_printed(from_disk, open_everything):
    page = from_disk(CHAPTER, DESKTOP)
    open_everything(page)
    assert page.locator(".figure-tools:visible").count() == page.locator(FIGURES).count() > 0
    page.emulate_media(media="print")
    assert page.locator(".figure-tools:visible").count() == 0


def test_a_link_opens_an_explorer_at_its_position(from_disk):
    query = "change-the-prevalence.prevalence=1%25&change-the-prevalence.threshold=0.9"
    page = from_disk(f"{CHAPTER}?{query}#explorer-change-the-prevalence", PHONE)
    explorer = page.locator("#explorer-change-the-prevalence")
    expect(explorer.get_by_role("status")).to_contain_text("With 1% positives and τ = 0.9")
    expect(explorer.locator(".explorer-live img")).to_be_in_viewport(ratio=0.9, timeout=60_000)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP, {"width": 844, "height": 390}], ids=str)
def test_the_full_screen_shows_the_picture_and_the_controls_together(from_disk, viewport):
    explorer = from_disk(CHAPTER, viewport).locator("#explorer-change-the-prevalence")
    explorer.get_by_role("button", name="Full screen").click()
    for part in explorer.locator("dialog :is(img, input, button, [role=status])").all():
        expect(part).to_be_in_viewport(ratio=0.95)
    box = explorer.locator("dialog img").bounding_box()
    assert box["width"] * box["height"] > 0.5 * viewport["width"] * viewport["height"]


def test_the_reports_captions_are_as_dark_and_as_heavy_as_its_text(from_disk):
    page = from_disk("notebooks/13_audit.html", DESKTOP)
    looks = """elements => elements.map((element) => getComputedStyle(element))
      .map(({ color, fontWeight }) => `${color} ${fontWeight}`)"""
    text = page.locator(".evalbook-report").evaluate_all(looks)
    assert (
        set(page.locator(".evalbook-report figcaption").evaluate_all(looks)) == set(text) != set()
    )
