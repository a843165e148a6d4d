import json

import pytest

from joodi import Match
from support.browser import DESKTOP

from .positions import link_to, saved_log

LINE = "6-0 0-1 1-1 1-3 3-2 2-2 2-0 0-5 5-1 1-4"


def table(*hands):
    position = json.dumps({"hands": [hand.split() for hand in hands], "line": LINE.split()})
    return link_to(Match.new("dominoes", seed="a", position=position))


def test_no_hand_shows_before_its_owner_lifts_the_cover_nor_after_a_reload(arrive):
    person = arrive(settings={"language": "en"}).open(table("6-4 2-1 6-3", "5-5 4-3 5-2"))
    assert (person.settle(), person.spots()) == ("covered", [])
    person.press("lift")
    person.settle()
    assert person.spots(live=True) == ["tile:6-4", "tile:6-3"]

    assert (person.reload().settle(), person.spots()) == ("covered", [])
    assert "6-4" not in person.page.content()
    person.press("lift")
    person.settle()

    person.tap("tile:2-1")
    assert person.text("#toast") == "2-1 does not match the open end."
    person.tap("tile:6-4")
    assert person.spots("end:") == ["end:left", "end:right"]
    person.tap("end:right")
    assert (person.settle(), person.spots()) == ("covered", [])
    assert "Player 2" in person.text("#cover")
    assert "2-1" not in person.page.content()
    assert saved_log(person) == ["6-4 right"]


def test_a_dragged_tile_a_forced_draw_and_the_score_of_a_round(arrive):
    person = arrive(device=DESKTOP, settings={"language": "en"}).open(table("6-4 6-3", "5-5 5-2"))
    person.settle()
    person.press("lift")
    person.settle()
    person.tap("tile:6-4")
    end = person.centre("end:right")
    person.drag("tile:6-4", end)
    person.take_turn("dominoes")
    person.settle()
    assert "no 6" in person.text("#mine")
    assert len(person.spots("tile:")) > 2

    while person.settle() != "round":
        person.take_turn("dominoes")
    assert person.reload().settle() == "round"
    assert "The losers' tiles make" in person.text("#sheet")
    person.press("next-round")
    assert (person.settle(), person.spots()) == ("covered", [])


def test_when_one_of_two_people_resigns_the_others_hand_stays_covered(person):
    person.start("dominoes", "seats:3", levels=(0, 0, 1))
    person.press("lift")
    person.settle()
    person.press("match-menu", "resign", "confirm")
    assert (person.settle(), person.spots()) == ("covered", [])


@pytest.mark.slow
def test_a_bot_takes_the_seat_of_one_of_three_who_resigns(person):
    person.start("dominoes", "seats:3", levels=(0, 0, 0))
    person.press("lift")
    person.settle()
    seat = Match.loads(person.shared_link()).turn
    person.press("match-menu", "resign", "confirm")
    assert person.settle() == "covered"
    log = Match.loads(person.shared_link()).record.log
    assert [entry.seat for entry in log[-2:]] == [seat, seat]
    assert log[-2].action == "resign"
