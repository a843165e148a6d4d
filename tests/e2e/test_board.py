import pytest

from support.browser import DESKTOP
from support.legibility import Reader
from tests.storage.test_fair_play import by_link

ENGLISH = {"language": "en"}
BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def moves(person):
    person.settle()
    return person.page.locator(".moves span").all_inner_texts()


def paste(person, text):
    person.press("paste")
    person.find("pasted").fill(text)
    person.press("open")


def best(person):
    return person.text('[data-key="line:0"]').split()


def shows(person, selector, text):
    person.page.locator(selector, has_text=text).wait_for()


def test_both_sides_move_the_opening_is_named_and_a_side_line_outlives_a_reload(arrive):
    person = arrive(settings=ENGLISH).open()
    person.press("board", "chess")
    person.settle()
    person.tap("e2", "e4")
    person.settle()
    person.drag("c7", "c5")
    shows(person, "#opening", "Sicilian Defence")
    person.press("previous")
    person.settle()
    person.tap("e7", "e6")
    shows(person, "#opening", "French Defence")
    assert moves(person.reload()) == ["e4", "e6"]
    person.press("resume", "next")
    shows(person, "#opening", "Sicilian Defence")
    assert moves(person) == ["e4", "c5"]


@pytest.mark.slow
def test_a_pasted_position_shows_its_mate_and_a_tap_on_the_line_plays_it(arrive):
    person = arrive(settings=ENGLISH, device=DESKTOP).open("#/board/chess")
    paste(person, "8/8/8/8/8/8/8/8 w - - 0 1")
    shows(person, "#paste-problem", "exactly one king")
    person.find("pasted").fill("1. e4 e5 2. Ke3")
    person.press("open")
    shows(person, "#paste-problem", "Ke3")
    person.find("pasted").fill(f"Try this: {BACK_RANK}\n")
    person.press("open")
    shows(person, '[data-key="line:0"]', "Ra8#")
    assert best(person) == ["#1", "1.Ra8#"]
    person.press("line:0")
    shows(person, "#status", "White")
    assert person.text(".moves span") == "Ra8#"
    person.press("first", "lines")
    assert person.page.locator("#lines").count() == 0


@pytest.mark.slow
def test_a_position_is_set_up_by_taps_and_back_then_leaves_the_board(arrive):
    person = arrive(settings=ENGLISH).open()
    person.press("board", "chess", "set-up", "clear", "analyse")
    shows(person, "#toast", "exactly one king")
    person.press("tool:K", "spot:g6", "tool:k", "spot:g8", "tool:R", "spot:b1")
    person.reload().press("tool:move", "spot:b1", "spot:a1", "analyse")
    shows(person, '[data-key="line:0"]', "Ra8#")
    person.press("match-menu", "copy-position")
    assert person.page.locator("#link").input_value() == "6k1/8/6K1/8/8/8/8/R7 w - - 0 1"


@pytest.mark.slow
def test_the_board_closes_when_another_tab_begins_a_match_with_another_device(arrive):
    person = arrive(settings=ENGLISH).open("#/board/chess")
    person.find("line:0").wait_for()
    other = person.context.new_page()
    other.goto(f"{person.url}nothing")  # any page of the site's origin shares its storage
    other.evaluate("entries => { Object.assign(localStorage, entries) }", by_link().stored)
    assert person.find("to-match").get_attribute("href") == "#/link/abc"
    assert person.page.locator("#lines").count() == 0


@pytest.mark.slow
def test_tawli_takes_a_roll_and_shows_its_best_plays(arrive):
    person = arrive(settings=ENGLISH).open("#/board/tawli")
    person.settle()
    person.press("die:3", "die:1")
    assert best(person)[1:] == ["8/5", "6/5"]
    person.press("line:0", "throw")
    person.find("line:0").wait_for()
    assert person.step == 3
    person.press("set-up", "variant:cube", "turn:0", "analyse")
    person.find("line:1").wait_for()
    assert person.find("double").is_visible()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_board_and_its_set_up_are_legible_in_large_text(arrive, language):
    person = arrive(Reader, settings={"language": language, "large_text": True})
    for game, keys in (("chess", ()), ("tawli", ("die:6", "die:5"))):
        person.open(f"#/board/{game}").settle()
        person.press(*keys)
        person.find("line:0").wait_for()
        assert person.illegible_at() == []
        person.press("set-up")
        person.find("analyse").wait_for()
        assert person.illegible_at() == []
