"""Text from other programs, pasted into the boxes that take it."""

import pytest

from joodi import Match
from joodi.match.link import ROUTE, write_link

pytestmark = pytest.mark.slow
ENDING = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:0:10"


def shared(person):
    person.settle()
    return Match.loads(person.shared_link())


@pytest.mark.parametrize(
    ("game", "bad", "message", "good", "position"),
    [
        (
            "chess",
            f"{ENDING}\n1. e4",
            "There are moves with the position",
            f"https://lichess.org/analysis/{ENDING.replace(' ', '_')}",
            ENDING,
        ),
        ("tawli", XGID[:40], "XGID is cut short", f"Try {XGID}!", "4HPwATDgc/ABMA:cIkKAAAAAAAE"),
    ],
    ids=["chess", "tawli"],
)
def test_a_pasted_position_is_played_or_its_fault_is_named(
    arrive, game, bad, message, good, position
):
    person = arrive(settings={"language": "en"}).open()
    person.set_up(game)
    person.press("from-position")
    person.find("position").fill(bad)
    person.press("start")
    person.page.get_by_text(message).wait_for()
    person.find("position").fill(good)
    person.press("start")
    assert shared(person).position() == position


def test_a_wrapped_link_opens_from_the_paste_box(person):
    match = Match.loads("1. e4 e5 2. Nf3")
    link = person.url + ROUTE + write_link(match.record)
    person.open().press("open-link")
    person.page.locator("#pasted").fill(f"دورك {link[:-30]}\n{link[-30:]}\nyour move")
    person.press("open")
    assert shared(person).position() == match.position()
