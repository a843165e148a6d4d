import json

import pytest

from joodi import Match
from joodi.match import Player
from support.browser import DESKTOP
from support.legibility import LONG_NAMES, SIZES, Reader
from tests.playouts import play_on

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
    assert len(person.spots("tile:")) > 2
    assert "no 6" not in person.text("#mine")  # the 6 that was drawn is still in the hand
    person.take_turn("dominoes")
    person.settle()
    assert "no 6" in person.text("#seat-1")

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


def partners(*levels):
    """The first seat can go out, and its opponents hold 97 pips."""
    hands = ["6-4", "5-5 4-3 5-2 6-6 6-5 6-2", "2-1 6-3 0-0 3-3 3-0", "4-4 4-2 4-0 5-4 6-1 5-3"]
    position = {"hands": [hand.split() for hand in hands], "line": LINE.split(), "round": 3}
    match = Match.new(
        "dominoes",
        seed="a",
        options={"variant": "partners"},
        position=json.dumps(position | {"scores": [10, 30, 10, 30]}),
        players=[Player("", level) for level in levels],
    )
    return link_to(match)


def boxes(person, selector):
    return person.page.locator(selector).evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )


@pytest.mark.slow
def test_partners_sit_across_and_share_one_score(arrive):
    person = arrive(device=DESKTOP).open(partners(0, 1, 1, 1))
    person.settle()
    (right,), (across,), (left,) = (boxes(person, f"#seat-{seat}") for seat in (1, 2, 3))
    assert left["right"] < across["left"] < across["right"] < right["left"]
    assert across["bottom"] < left["top"] == right["top"]
    assert "بفريقك" in person.text("#seat-2")
    assert person.text(".tally").split() == ["لنا", "10", "لحد", "151", "لهم", "30"]
    assert person.page.locator(".plate .score").count() == 0

    person.tap("tile:6-4", "end:right")
    person.page.wait_for_selector("#sheet[open]")
    assert person.text("#sheet h2") == "الجولة لنا!"
    assert person.text("#sheet .tally").split() == ["لنا", "107", "لحد", "151", "لهم", "30"]
    person.press("next-round")
    person.settle()
    rounds = person.page.locator("#panel .by-rounds tbody td").all_inner_texts()
    assert rounds == ["10", "30", "97", "–", "107", "30"]
    assert "لعبت 6-4" in person.text(".latest-moves")
    person.reload().settle()
    assert person.page.locator("#panel .by-rounds tbody td").all_inner_texts() == rounds


@pytest.mark.slow
def test_opponents_who_share_a_device_see_lettered_teams(arrive):
    person = arrive(settings={"language": "en"}).open(partners(0, 0, 1, 1))
    person.take_turn("dominoes")
    person.settle()
    assert " ".join(person.text(".tally").split()) == "Team A 10 To 151 Team B 30"
    assert person.page.locator("#others .team").all_inner_texts() == ["Team B", "Team A", "Team B"]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["ar", "en"])
def test_no_plate_lies_over_another_or_over_what_is_tapped(arrive, language):
    def meet(a, b):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 8

    def fits_both_ends(match):
        tiles = [move.split()[0] for move in match.view(0).moves]
        both = (tile for tile in tiles if tiles.count(tile) == 2)
        return next(both, None) if len(match.state.line) > 9 else None

    reader = arrive(Reader, settings={"language": language, "large_text": True})
    for variant, seats in [("standard", 2), ("standard", 3), ("standard", 4), ("partners", 4)]:
        players = [Player(name, min(at, 1)) for at, name in enumerate(LONG_NAMES[:seats])]
        match = Match.new("dominoes", seats, "room", {"variant": variant}, players=players)
        tile = next(filter(None, map(fits_both_ends, play_on(match))))
        reader.open(link_to(match)).settle()
        reader.tap(f"tile:{tile}")
        assert reader.spots("end:") == ["end:left", "end:right"]
        for width, height in SIZES:
            reader.page.set_viewport_size({"width": width, "height": height})
            assert reader.illegible() == []
            plates, spots = boxes(reader, ".plate"), boxes(reader, ".spot")
            pairs = [(a, b) for at, a in enumerate(plates) for b in plates[:at] + spots]
            assert not [pair for pair in pairs if meet(*pair)], (variant, seats, width)


@pytest.mark.slow
@pytest.mark.parametrize("large_text", [False, True])
def test_the_longest_name_of_a_regular_is_not_broken_on_a_side_plate(arrive, large_text):
    person = arrive(settings={"language": "en", "large_text": large_text, "remarks": False})
    person.open().start("dominoes", "seats:4", levels=(0, 1, 1, 1))
    name = person.page.locator("#others .name", has_text="Hammoudi")
    lines = """(name) => {
        const range = new Range();
        range.selectNodeContents(name);
        return new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size;
    }"""
    assert name.evaluate(lines) == 1
