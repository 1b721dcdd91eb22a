"""A reader guesses before seeing a result, answers quick questions, and opens the code."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from lib.site.questions import problems

CHAPTER = "notebooks/04_auc.html"
SHOWN = "cells => cells.map(cell => cell.offsetHeight > 0)"


@pytest.fixture
def page(open_tab, site):
    tab = open_tab(site.as_uri() + "/", CHAPTER, viewport={"width": 390, "height": 800})
    yield tab.page
    assert tab.faults == []
    tab.page.close()


def shown(page):
    return set(page.locator(".tag_covered").evaluate_all(SHOWN))


def test_the_result_is_covered_until_the_guess_and_then_stands_beside_it(page):
    predict = page.locator(".predict")
    assert shown(page) == {False}
    predict.get_by_role("radio").first.check()
    predict.get_by_role("button", name="Show the result").click()
    expect(predict.get_by_role("status")).to_contain_text("Give your guess, or skip")
    assert shown(page) == {False}

    predict.get_by_role("textbox").fill("<b>84")
    predict.get_by_role("textbox").press("Enter")
    expect(predict.locator(".outcome")).to_be_focused()
    for _ in ("now", "after a reload"):
        assert shown(page) == {True}
        guess, result = predict.locator("dd").all()[-2:]
        expect(guess).to_contain_text("<b>84%")
        expect(result).to_contain_text("5%")
        assert guess.bounding_box()["y"] == result.bounding_box()["y"]
        page.reload()

    predict.get_by_role("button", name="Cover and guess again").click()
    assert shown(page) == {False}
    predict.get_by_role("button", name="Skip").click()
    assert shown(page) == {True}


def test_one_setting_uncovers_every_chapter_and_one_opens_all_the_code(page):
    assert page.locator("details.hide:not([open])").count() > 5
    for setting in ("Uncover all results", "Show all code"):
        page.get_by_label(setting).check()
    page.goto(page.url.replace(CHAPTER, "notebooks/03_dcg.html"))
    assert shown(page) == {True}
    expect(page.locator("details.hide:not([open])")).to_have_count(0)
    for setting in ("Uncover all results", "Show all code"):
        page.get_by_label(setting).uncheck()
    assert shown(page) == {False}
    expect(page.locator("details.hide[open]")).to_have_count(0)


def test_a_guess_uncovers_only_its_own_cells(page):
    page.goto(page.url.replace(CHAPTER, "notebooks/03_dcg.html"))
    page.locator(".predict").first.get_by_role("button", name="Skip").click()
    first, second = page.locator("section:has(> .predict)").all()
    assert (shown(first), shown(second)) == ({True}, {False})


def test_print_shows_every_result_and_no_control(page):
    page.emulate_media(media="print")
    assert shown(page) == {True}
    expect(page.locator("article :is(input, button, textarea):visible")).to_have_count(0)


def test_without_javascript_nothing_is_covered(open_tab, address):
    page = open_tab(address, CHAPTER, java_script_enabled=False).page
    assert shown(page) == {True}
    expect(page.locator(".predict :is(input, button)")).to_have_count(0)


def test_a_link_to_a_covered_cell_uncovers_it(page):
    target = page.locator(".tag_covered [id]").first
    page.goto(f"{page.url}#{target.get_attribute('id')}")
    expect(page.locator(".tag_covered[hidden]")).to_have_count(0)


def test_the_browsers_own_search_uncovers_the_words_that_it_finds(page):
    address, words = page.url, "predicted%20positives%20are%20healthy"
    page.goto("about:blank")
    page.goto(f"{address}#:~:text={words}")
    expect(page.locator(".tag_covered[hidden]")).to_have_count(0)


def test_a_quick_question_replies_to_the_chosen_option_alone(page):
    question = page.locator(".quick-question").first
    reply = question.get_by_role("status")
    question.get_by_role("button", name="Check").click()
    expect(reply).to_have_text("Choose an option first.")
    replies = []
    for radio in question.get_by_role("radio").all():
        radio.press("Space")
        expect(reply).to_be_empty()
        radio.press("Enter")
        replies.append(reply.inner_text().strip())
        assert reply.get_attribute("data-status") == replies[-1][:5].lower()
    assert sorted(text[:6] for text in set(replies)) == ["Right.", "Wrong.", "Wrong.", "Wrong."]
    page.reload()
    expect(reply).to_contain_text(replies[-1][:12])


def asks(**guess):
    return new_markdown_cell("> Predict.", metadata={"evalbook": {"guesses": [guess]}})


def tagged(tag, text):
    return new_markdown_cell(text, metadata={"tags": [tag]})


PREDICT = asks(ask="The AUC", result="It stays.")
COVERED = new_code_cell("# A comment is no heading.", metadata={"tags": ["covered"]})
QUICK = "Why?\n\n- **A.** a\n- **B.** b\n\n<details>\n\n- **A.** Right. So.\n- **B.** Wrong. No."


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ([PREDICT, COVERED, tagged("quick-question", QUICK)], "^$"),
        ([COVERED, PREDICT, COVERED], "no cell above it asks"),
        ([PREDICT, PREDICT, COVERED], "no cell below it"),
        ([asks(ask="The AUC"), COVERED], "without an `ask` or a `result`"),
        ([PREDICT, tagged("covered", "So.\n\n## Next")], "cannot hold a heading"),
        ([tagged("quick-question", QUICK.replace("Wrong", "Right"))], "needs options"),
        ([tagged("quick-question", QUICK.removesuffix(" No."))], "needs options"),
    ],
)
def test_the_build_names_a_question_that_would_not_work(cells, problem):
    assert re.search(problem, "".join(problems(cells)))
