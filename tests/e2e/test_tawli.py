"""What is particular to the tawli table, through real taps, drags and keys."""

import json
import re
from pathlib import Path

import pytest

from joodi.engines import tawli
from joodi.locales import has
from joodi.match import Player
from support.browser import DESKTOP
from support.legibility import LONG_NAMES, SIZES, Reader
from support.person import KeyboardPerson, Person
from tests.playouts import played, short_match

from .positions import link_to

START = {"24": 2, "13": 5, "8": 3, "6": 5}
BLOT_ON_SEVEN = {"24": 1, "18": 1, "13": 5, "8": 3, "6": 5}
COUNT_DRAWING = """() => {
    window.drawn = {frames: 0, calls: 0};
    const context = CanvasRenderingContext2D.prototype;
    for (const [name, {value}] of Object.entries(Object.getOwnPropertyDescriptors(context))) {
        if (typeof value === "function") context[name] = function (...given) {
            if (this.canvas.id === "table") drawn[name === "clearRect" ? "frames" : "calls"]++;
            return value.apply(this, given);
        };
    }
}"""


@pytest.fixture
def sit(arrive):
    """Two people at a position, in English, with White to play."""

    def at(white, black, dice, *choices, kind=Person, settings=(), fields=(), **options):
        person = arrive(kind, settings={"language": "en", **dict(settings)}, **options).open()
        person.set_up("tawli", *choices, names=["Ali", "Sara"])
        person.press("from-position")
        position = {"checkers": [white, black], "dice": dice, **dict(fields)}
        person.find("position").fill(json.dumps(position))
        person.press("start")
        person.settle()
        return person

    return at


def label(person, spot):
    return person.page.locator(f'[data-spot="{spot}"]').get_attribute("aria-label")


def points(*numbers):
    return [f"point:{number}" for number in numbers]


def test_a_turn_is_built_taken_back_and_played_only_when_confirmed(sit):
    ali = sit(START, BLOT_ON_SEVEN, [6, 1])
    assert ali.spots(live=True) == points(24, 13, 8, 6)

    ali.tap("point:13")
    assert ali.spots(live=True) == points(13, 7, 6)  # 12 is Black's
    assert label(ali, "point:7") == "Point 7: 1 black checker, you can hit here"
    ali.tap("point:7")
    assert label(ali, "point:7").startswith("Point 7: 1 white checker")
    assert "161 pips" in ali.text("#seat-0")
    assert "168 pips" in ali.text("#seat-1")  # 161, and 7 lost by the hit
    assert ali.find("done").is_disabled()

    ali.press("take-back")
    assert label(ali, "point:7") == "Point 7: 1 black checker"
    assert "167 pips" in ali.text("#seat-0")

    ali.drag("point:13", "point:7")
    ali.tap("point:8")  # it has one place to go, so one tap does it
    assert label(ali, "point:7") == "Point 7: 2 white checkers"
    assert ali.step == 0
    ali.press("done")
    ali.settle()
    assert "Ali played" in ali.text("#mirror")
    assert "with a hit" in ali.text("#mirror")


def test_a_refusal_says_why_and_a_near_miss_is_forgiven(sit):
    ali = sit({**START, "bar": 1, "24": 1}, START, [6, 2])
    ali.tap("point:13")
    assert ali.text("#toast") == "Your hit checker must enter first."

    ali.drag("bar", "point:19")
    assert ali.text("#toast") == "The point it would land on is closed."
    assert label(ali, "bar").startswith("The bar: 1 white checker")

    ali.tap("bar")
    (x, y), (_, next_y) = ali.centre("point:23"), ali.centre("point:22")
    ali.tap_at(x, y + (next_y - y) * 0.7)
    assert label(ali, "point:23").startswith("Point 23: 1 white checker")


@pytest.mark.slow
def test_one_tap_moves_by_the_higher_die_and_home_is_where_the_player_likes(sit):
    ali = sit(START, START, [2, 4], settings={"tawli.one_tap": True, "tawli.home": "left"})
    assert ali.centre("point:1")[0] < ali.centre("point:24")[0]
    ali.tap("point:13")
    assert label(ali, "point:9").startswith("Point 9: 1 white checker")

    ali.press("match-menu", "flip")
    assert ali.centre("point:1")[0] > ali.centre("point:24")[0]
    assert label(ali, "point:9").startswith("Point 9: 1 white checker")


@pytest.mark.slow
def test_a_forced_move_is_played_and_the_sheet_explains_a_doubled_triple(sit):
    fields = {"cube": 2, "owner": 0, "length": 7}
    ali = sit({"1": 2}, {"bar": 1, "5": 14}, [6, 2], "variant:cube", fields=fields)
    assert ali.settle() == "round"
    said = ali.text("#sheet")
    assert "A triple! The round goes to Ali" in said
    assert "home: 3 points." in said
    assert "Times 2 for the cube: 6 points." in said
    assert "First to 7 points wins" in said


@pytest.mark.slow
def test_mahbousa_by_keyboard_pins_and_names_the_pinned(sit):
    white, black = {"24": 13, "18": 1, "5": 1}, {"24": 13, "20": 1, "10": 1}
    fields = {"pins": [[5], []]}
    ali = sit(
        white, black, [3, 2], "variant:mahbousa", kind=KeyboardPerson, fields=fields, device=DESKTOP
    )
    assert label(ali, "point:5") == "Point 5: a pinned white checker, 1 black checker"
    ali.tap("point:5")
    assert "is pinned until" in ali.text("#toast")

    ali.tap("point:18")
    assert label(ali, "point:15").endswith("you can pin here")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"):
        ali.page.keyboard.press(key)
    assert "1 white checker, a pinned black checker" in label(ali, "point:15")
    ali.page.keyboard.press("Backspace")
    assert label(ali, "point:15") == "Point 15: 1 black checker"


@pytest.mark.slow
def test_a_double_is_taken_and_a_typed_roll_gets_its_cafe_name(sit):
    fields = {"phase": "cube", "length": 5}
    ali = sit(START, START, [], "variant:cube", "dice:typed", fields=fields)
    ali.press("double")
    ali.settle()
    assert ali.text("#status") == "Ali doubles to 2. Take?"
    ali.press("take")
    ali.settle()
    assert "The cube is at 2, and Sara owns it." in ali.text("#mirror")

    ali.press("die:1")
    ali.tap("dice")  # a slip of the finger, cleared
    ali.press("die:5", "die:6")
    ali.settle()
    assert "Ali rolled Shesh besh, 6 and 5." in ali.text("#mirror")


@pytest.mark.slow
def test_frames_are_cheap_and_none_is_drawn_at_rest(sit):
    ali = sit(START, BLOT_ON_SEVEN, [6, 1], reduced_motion="no-preference")
    ali.page.evaluate(COUNT_DRAWING)
    ali.tap("point:13", "point:7", "point:8", "dice")
    ali.page.wait_for_selector('#play:not([data-step="0"], [data-step="1"])')
    ali.settle()
    ali.page.wait_for_timeout(300)
    drawn = ali.page.evaluate("drawn")
    assert drawn["frames"] > 5
    assert drawn["calls"] / drawn["frames"] < 100
    ali.page.wait_for_timeout(500)
    assert ali.page.evaluate("drawn") == drawn


@pytest.mark.slow
def test_a_hint_takes_back_a_draft_that_went_another_way(sit):
    ali = sit(START, START, [3, 1])
    ali.tap("point:24", "point:23")
    ali.press("hint")
    ali.page.wait_for_selector("#toast p")
    assert ali.text("#toast").splitlines()[0] == "Try 8 to 5, 6 to 5"
    assert label(ali, "point:23") == "Point 23: empty"


@pytest.mark.slow
def test_a_player_may_play_forced_moves_by_hand(sit):
    ali = sit({"1": 2}, {"5": 14}, [6, 2], "target:1", settings={"tawli.forced": False})
    ali.drag("point:1", "off")
    assert (label(ali, "off"), ali.step) == ("Borne off: 14 white checkers", 0)
    ali.tap("point:1")  # the last checker needs no confirming
    assert ali.settle() == "result"


def stands_upright(person):
    (x, y), (next_x, next_y) = person.centre("point:1"), person.centre("point:2")
    return abs(next_x - x) > abs(next_y - y)


@pytest.mark.slow
def test_the_board_is_stood_upright_in_mid_turn_and_is_borne_off_from(sit):
    ali = sit({"6": 2, "3": 2}, {"5": 14}, [6, 2])
    ali.drag("point:6", "point:4")
    assert not stands_upright(ali)
    ali.press("match-menu", "settings", "tawli.upright", "close")
    assert stands_upright(ali)
    assert label(ali, "point:4").startswith("Point 4: 1 white checker")
    ali.drag("point:6", "off")
    assert label(ali, "off") == "Borne off: 12 white checkers"


@pytest.mark.slow
@pytest.mark.parametrize("upright", [False, True])
def test_a_review_keeps_the_board_as_it_lay_in_play(upright, arrive):
    match = played(short_match("tawli"), 8)
    match.play("resign", seat=1)
    reader = arrive(Reader, settings={"tawli.upright": upright, "large_text": True})
    assert reader.open(link_to(match)).settle() == "result"
    reader.press("review")
    reader.find("first").wait_for()
    for width, height in SIZES[:2]:
        reader.page.set_viewport_size({"width": width, "height": height})
        assert reader.illegible() == []
        assert stands_upright(reader) == upright


@pytest.mark.slow
@pytest.mark.parametrize("language", ["ar", "en"])
def test_an_upright_board_with_dice_in_the_hand_can_be_read(language, arrive):
    choices = {"tawli.upright": True, "tawli.throw": True, "large_text": True, "theme": "contrast"}
    reader = arrive(Reader, settings={"language": language, **choices})
    players = [Player(name) for name in LONG_NAMES[:2]]
    reader.open(link_to(played(short_match("tawli", "mahbousa", players=players), 20))).settle()
    assert reader.illegible_at() == []
    reader.press("roll")
    reader.find("done").wait_for()
    assert reader.illegible_at() == []


@pytest.mark.slow
def test_checkers_that_went_the_same_way_are_told_once(sit):
    ali = sit(START, START, [2, 2])
    ali.tap("point:13", "point:11", "point:13", "point:11", "point:6", "point:4")
    ali.tap("point:24", "dice")
    ali.settle()
    assert "12 to 14 (2 checkers)" in ali.text("#mirror")  # by Sara's count, who moves now


@pytest.mark.slow
def test_a_match_says_how_it_is_won_and_a_challenge_does_not(sit):
    ali = sit(START, START, [3, 1])
    assert ali.text("#panel") == "Round 1 · First to 3 points wins"
    ali.open("#/challenges/tawli/1").press("begin")
    ali.settle()
    assert "First to" not in ali.page.text_content("#play")


def test_every_refusal_and_fault_of_the_engine_has_its_text():
    source = "".join(file.read_text("utf-8") for file in Path(tawli.__file__).parent.glob("*.py"))
    refusals = set(re.findall(r'IllegalAction\("(\w+)"', source)) - {"unreadable"}
    faults = set(re.findall(r'fault="(\w+)"', source))
    assert {"must_move", "phase"} <= refusals | faults
    keys = [f"refusal.{each}" for each in refusals] + [f"fault.{each}" for each in faults]
    assert [key for key in keys if not has(f"tawli.{key}")] == []
