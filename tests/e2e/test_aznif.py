"""Aznif on the table: the arms, the count, a score as it is made, and the round's sheet."""

import json

import pytest

from joodi import Match
from joodi.match import Player
from support.browser import DESKTOP
from support.person import KeyboardPerson

from .positions import link_to, saved_log

pytestmark = pytest.mark.slow
ENGLISH = {"language": "en"}
# Keeps every text that a canvas draws.
WATCH = """window.drawn = new Set();
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    drawn.add(text.replace(/[\\u202c\\u202d\\u2066-\\u2069]/g, ""));
    fillText.call(this, text, ...rest);
}"""


def table(hand, **more):
    """The count is 3 + 4, and the other hand holds 23 pips."""
    position = {
        "hands": [hand.split(), ["5-5", "4-4", "3-2"]],
        "line": ["3-1", "1-0", "0-2", "2-6", "6-6", "6-5", "5-0", "0-0", "0-3", "3-5", "5-4"],
        "spinner": "6-6",
    }
    players = [Player("Ali"), Player("Sara")]
    options = {"variant": "aznif"}
    text = json.dumps(position | more)
    return link_to(Match.new("dominoes", 2, "a", options, text, players=players))


def seated(person, link):
    person.context.add_init_script(WATCH)
    person.open(link).settle()
    person.press("lift")
    person.settle()
    return person


def test_a_tile_on_an_arm_scores_in_sight_and_the_sheet_explains_the_rounding(arrive):
    person = seated(arrive(settings=ENGLISH), table("6-3"))
    assert "Ends 3 + 4 = 7" in person.page.evaluate("[...drawn]")
    person.tap("tile:6-3")
    assert person.spots("end:") == ["end:left", "end:up", "end:down"]
    person.tap("end:down")
    assert person.settle() == "round"
    assert {"Ends 3 + 4 + 3 = 10", "+10"} <= set(person.page.evaluate("[...drawn]"))
    sheet = person.text("#sheet")
    assert "make 23; to the nearest five, 25 points" in sheet
    assert "From the ends this round: Ali 10, Sara 0" in sheet
    person.press("next-round")
    person.settle()
    assert saved_log(person) == ["6-3 down"]


def test_by_keyboard_a_score_is_spoken_and_ends_the_match_in_mid_round(arrive):
    person = arrive(KeyboardPerson, device=DESKTOP, settings=ENGLISH)
    seated(person, table("6-3 1-1", scores=[140, 0])).tap("tile:6-3", "end:up")
    assert person.settle() == "result"
    assert "The target score was reached." in person.text("#sheet")
    assert "That scores 10 points!" in person.page.locator("#spoken").text_content()


def test_the_rules_pictures_show_the_counts_that_their_words_give(arrive):
    person = arrive(settings=ENGLISH)
    person.context.add_init_script(WATCH)
    page = person.open("#/rules/dominoes/aznif").page
    page.wait_for_function("() => [...drawn].filter((text) => text.includes('=')).length == 3")
    drawn = [text.split()[-1] for text in page.evaluate("[...drawn]") if "=" in text]
    pictures = page.locator("canvas[data-variant=aznif]").all()
    assert drawn == [each.get_attribute("aria-label").split()[-1] for each in pictures]
