"""Where the cards of 51 lie, at each size of canvas."""

from itertools import combinations

import pytest

from joodi import Match
from joodi.render.fifty_one.scene import RANK, Scene, span
from joodi.render.fifty_one.spread import Spread
from joodi.render.geometry import Box
from joodi.render.reading import Reading
from tests.playouts import play_on

# The canvases of windows from 320x568 to a desktop's, both ways up.
CANVASES = [(320, 300), (320, 350), (360, 480), (328, 320), (474, 360), (768, 760), (947, 800)]
READINGS = [Reading(), Reading(large=True), Reading(rem=20)]
FULL = [(at % 4, ["2S", "3S", "4S"]) for at in range(16)]
LONGEST = [(seat, [rank + "S" for rank in "A23456789TJQK"]) for seat in range(4)]
EVERYWHERE = pytest.mark.parametrize(
    ("size", "reading"), [(size, reading) for size in CANVASES for reading in READINGS]
)


def meet(one, other):
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return min(across, down) > 0.01


def holds(outer, inner):
    corners = ((inner.x, inner.y), (inner.x + inner.width, inner.y + inner.height))
    return all(outer.distance(*corner) < 0.01 for corner in corners)


def rank_size(pose):
    return pose.width * RANK["plain" if pose.plain else "pictured"]


@pytest.fixture(scope="module")
def tables():
    played = [
        tuple((meld["owner"], tuple(meld["cards"])) for meld in match.view(None).table["melds"])
        for match in play_on(Match.new("fifty_one", 4, "melds", {"rounds": 1}))
    ]
    return [FULL, LONGEST, *dict.fromkeys(played)]


@pytest.mark.parametrize(("width", "least"), [(320, 39), (360, 42), (412, 42), (947, 42)])
@pytest.mark.parametrize("count", [14, 15])
@pytest.mark.parametrize("reading", READINGS)
def test_each_card_of_a_full_hand_has_a_fingers_width(width, least, count, reading):
    strips = Scene(width, 480, reading).strips(count)
    assert min(strip.width for strip in strips) >= least
    assert len({strip.y for strip in strips}) == (2 if width < 600 else 1)


@EVERYWHERE
def test_the_hand_its_tags_and_the_piles_keep_apart_and_in_sight(size, reading):
    for count in range(3, 16):
        scene = Scene(*size, reading, count)
        meter = Box.around(*scene.meter, scene.dial, scene.dial)
        things = [*scene.strips(count), *scene.tag_boxes(0, count, count), meter, scene.felt]
        things += [scene.stock.box, scene.pile.box]
        assert all(holds(Box(0, 0, *size), thing) for thing in things)
        assert not any(meet(*pair) for pair in combinations(things, 2))
        assert min(map(rank_size, [scene.pile, *scene.hand(["2S"])])) >= reading.least - 0.01


@EVERYWHERE
def test_a_card_dropped_on_another_takes_its_place(size, reading):
    scene = Scene(*size, reading)
    assert [scene.place_at(*strip.centre, 15) for strip in scene.strips(15)] == list(range(15))


@EVERYWHERE
@pytest.mark.parametrize("rtl", [False, True])
def test_every_meld_can_be_read_in_its_owners_tray(size, reading, rtl, tables):
    scene = Scene(*size, reading)
    for melds in tables:
        spread = Spread(scene.felt, melds, {1: 60, 2: 230, 3: 45, 0: 40}, 44, reading, rtl)
        assert sorted(at for page in spread.pages for at in page.melds) == list(range(len(melds)))
        for trays, laid in spread.pages:
            boxes = {tray.owner: tray.box for tray in trays}
            things = [*(tray.tab for tray in trays), *map(span, laid.values())]
            assert not any(meet(*pair) for pair in combinations(things, 2))
            assert not any(meet(*pair) for pair in combinations(boxes.values(), 2))
            assert not any(meet(box, scene.pile.box) for box in boxes.values())
            for at, poses in laid.items():
                assert holds(boxes[melds[at][0]], span(poses))
                assert rank_size(poses[0]) >= reading.least - 0.01


def test_a_full_table_needs_no_second_page_on_a_usual_phone_with_large_text():
    large = Reading(large=True)
    for melds, most in ((FULL, 3), ([meld for meld in FULL if meld[0]], 15)):
        felt = Scene(360, 480, large, most).felt
        assert len(Spread(felt, melds, dict.fromkeys(range(4), 70), 44, large).pages) == 1
