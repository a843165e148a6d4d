"""A second tap, or a held key, never acts on a control that has just appeared."""

import json

import pytest

from joodi import Match
from joodi.engines.dominoes.tiles import BY_NAME, SET, name, upright
from support.browser import DESKTOP, PHONE
from support.person import KeyboardPerson
from tests.engines.fifty_one.tables import table

from .positions import chess, link_to, saved_log

ENGLISH = {"language": "en"}
BOTH = pytest.mark.parametrize("device", [PHONE, pytest.param(DESKTOP, marks=pytest.mark.slow)])


def centre_of(person, key):
    person.find(key).hover(trial=True)  # until it takes taps
    box = person.find(key).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drum(person, at, times=2):
    """Taps 150 ms apart by their own time stamps, however slowly this machine delivers them."""
    send = person.context.new_cdp_session(person.page).send
    start = person.page.evaluate("Date.now()") / 1000
    for number in range(times):
        x, y, when = at[0] + 3 * number, at[1], {"timestamp": start + 0.15 * number}
        if person.touch:
            down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
            send("Input.dispatchTouchEvent", {**down, **when})
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], **when})
        else:
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
                send("Input.dispatchMouseEvent", {**press, **when})
        person.page.wait_for_timeout(150)


def cube_match():
    match = Match.new("tawli", seed="a", options={"variant": "cube", "target": 5})
    match.play(match.view(match.turn).moves[0])
    return match


@BOTH
def test_double_does_not_drop_and_done_does_not_roll_for_the_opponent(arrive, device):
    person = arrive(device=device, settings=ENGLISH).open(link_to(cube_match()))
    person.settle()
    drum(person, centre_of(person, "double"))
    person.settle()
    assert saved_log(person)[1:] == ["double"]

    person.press("take")
    person.settle()
    while not person.find("done").is_enabled():
        chosen = person.page.locator('[data-spot][aria-pressed="true"]').count()
        person.tap(person.spots(live=True)[-1 if chosen else 0])
    drum(person, centre_of(person, "done"))
    person.settle()
    assert len(saved_log(person)) == 4
    person.press("roll")
    assert saved_log(person)[4:] == ["roll"]


@BOTH
def test_draw_does_not_lay_and_lay_does_not_take_back(arrive, device):
    match = table("KS KD KC 6H 7H 8H 2S 4S 9S 2C 5C JC 3D TD", opened=False, phase="draw")
    person = arrive(device=device, settings=ENGLISH).open(link_to(match))
    person.press("lift", "arrange")
    drum(person, centre_of(person, "draw"))
    assert saved_log(person) == ["draw"]
    person.press("arrange")
    drum(person, centre_of(person, "lay"))
    assert [action.split()[0] for action in saved_log(person)] == ["draw", "meld"]


def must_pass():
    """The first player can only pass, so the next cover follows at once."""
    line = ["6-0", "0-1", "1-1", "1-3", "3-2", "2-2", "2-0", "0-5", "5-1", "1-4"]
    placed = {upright(BY_NAME[tile]) for tile in (*line, "5-5", "3-3")}
    rest = [name(tile) for tile in SET if tile not in placed]
    position = {"hands": [["5-5", "3-3"], rest], "line": line}
    return link_to(Match.new("dominoes", seed="a", position=json.dumps(position)))


def test_taps_on_show_me_do_not_lift_the_next_players_cover(arrive):
    person = arrive(settings=ENGLISH).open(must_pass())
    drum(person, centre_of(person, "lift"), times=8)
    assert (person.settle(), person.spots()) == ("covered", [])
    assert "Player 2" in person.text("#cover")
    person.press("lift")
    assert (person.settle(), len(person.spots())) == ("acting", 16)


@pytest.mark.slow
def test_a_held_key_does_not_lift_the_next_players_cover(arrive):
    person = arrive(KeyboardPerson, device=DESKTOP, settings=ENGLISH).open(must_pass())
    person.settle()
    person.page.keyboard.down("Enter")
    person.page.wait_for_selector('#cover:has-text("Player 2")')
    for _ in range(3):
        person.page.keyboard.down("Enter")
    assert (person.settle(), person.spots()) == ("covered", [])


def test_a_sheet_and_a_promotion_outlast_a_double_tap_and_other_taps_stay_instant(arrive):
    person = arrive(settings=ENGLISH).open(link_to(chess(fen="8/4P3/8/8/8/8/k7/4K3 w - - 0 1")))
    person.settle()
    drum(person, centre_of(person, "match-menu"))
    assert person.settle() == "menu"
    person.press("close")

    person.tap("e7")
    drum(person, person.centre("e8"))
    choices = person.spots("promote")
    assert len(choices) == 4
    person.tap_blindly(*person.centre(choices[2]))
    assert len(saved_log(person)) == 1


@pytest.mark.slow
def test_a_double_tap_on_back_leaves_one_screen(person):
    person.press("chess", "rules")
    person.page.wait_for_selector(".rules")
    drum(person, centre_of(person, "back"))
    assert person.page.url.endswith("#/chess")
