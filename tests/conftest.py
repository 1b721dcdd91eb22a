"""A browser, and a search of a figure for labels that are cut off or that overlap."""

from io import StringIO
from itertools import combinations
from unittest.mock import patch

import pytest
from matplotlib.text import Text

from lib.plots.svg import collect_garbage_less_often
from lib.site.chromium import MISSING, find_chromium

collect_garbage_less_often()


@pytest.fixture(scope="module")
def chromium():
    return find_chromium() or pytest.skip(MISSING)


# Not for the whole session: Playwright holds an event loop, and other tests run their own.
@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import sync_playwright  # which `make colab` does not install

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def faults_of():
    return label_faults


def label_faults(figure):
    labels, draw = {}, Text.draw

    def note(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            # A label's box has some white around its letters.
            labels[text] = Text.get_window_extent(text, renderer).padded(-1)

    with patch.object(Text, "draw", note):
        figure.savefig(StringIO(), format="svg")
    width, height = figure.get_size_inches() * 72
    cut = [
        f"{text.get_text()!r} is cut"
        for text, box in labels.items()
        if min(box.x0, box.y0, width - box.x1, height - box.y1) < 0
    ]
    return cut + [
        f"{a.get_text()!r} overlaps {b.get_text()!r}"
        for a, b in combinations(labels, 2)
        if labels[a].overlaps(labels[b])
    ]
