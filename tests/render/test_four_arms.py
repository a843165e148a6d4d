"""Aznif's four arms fit a phone, however the tiles are split between them."""

import random
from itertools import combinations, pairwise

import pytest

from joodi import Match
from joodi.engines.dominoes.state import layout_of
from joodi.engines.dominoes.tiles import ENDS, SET, name, upright
from joodi.render.dominoes.four_arms import PLANS, plan_for
from joodi.render.dominoes.line import Space
from joodi.render.dominoes.pinwheel import pinwheel
from joodi.render.dominoes.scene import Room, Scene
from joodi.render.geometry import Box
from joodi.render.reading import Reading

from .test_dominoes import LARGE, STAGES, overlap, rounds, within

PHONE = (360, 560)  # the canvas in a window of 360×740
LEGIBLE = {2: 17, 4: 13}  # px, a tile's width, by seats: four have plates at the sides
SPLITS = [
    (left, right, up, 27 - left - right - up)
    for left in range(1, 27)
    for right in range(1, 28 - left)
    for up in range(28 - left - right)
]


def all_down(split, seats, rng):
    """All 28 tiles in any order. They need not match, so doubles fall in more ways than in play."""
    spinner = rng.choice([tile for tile in SET if tile[0] == tile[1]])
    tiles = [name(tile) for tile in SET if tile != spinner]
    rng.shuffle(tiles)
    left, right, up, down = ([tiles.pop() for _ in range(count)] for count in split)
    later = [side for side, count in zip(ENDS, split) for _ in range(count - (side in ENDS[:2]))]
    rng.shuffle(later)
    events = [{"action": f"0-0 {side}"} for side in ("left", "left", "right", *later)]
    dealt = Match.new("dominoes", seats, "a", {"variant": "aznif"}).view(0).table
    line = {"line": [*left, name(spinner), *right], "spinner": name(spinner)}
    return (
        dealt | line | {"up": up, "down": down, "hand": [], "held": [0] * seats, "events": events}
    )


def check(seen, room):
    """Returns the size of the line's tiles."""
    scene = Scene(seen, 0, room)
    poses = [scene.poses[name(tile)] for tile in layout_of(seen).tiles]
    tiles, marks = [pose.box for pose in poses], [end.box for end in scene.ends.values()]
    assert not any(overlap(a, b) for a, b in combinations(tiles, 2))
    side, top = room.plates.width, room.plates.height
    clear = Box(side, top, room.width - 2 * side, scene.sum_at[1] - scene.strip / 2 - top)
    assert all(within(box, clear) for box in tiles + marks)
    for end in scene.ends.values():
        assert all(box.distance(*end.centre) >= end.radius for box in tiles)
    for a, b in combinations(scene.ends.values(), 2):
        assert Box(*a.centre, 0, 0).distance(*b.centre) >= 2 * a.radius
    return min((pose.unit for pose in poses), default=room.largest)


@pytest.mark.parametrize("seats", LEGIBLE)
@pytest.mark.parametrize("every", [700, pytest.param(23, marks=pytest.mark.slow)])
def test_all_28_tiles_fit_a_phone_legibly_as_they_were_laid(seats, every):
    rng = random.Random(seats)
    for split in SPLITS[::every]:
        assert check(all_down(split, seats, rng), Room(seats, *PHONE, Reading())) >= LEGIBLE[seats]


@pytest.mark.slow
def test_all_28_tiles_fit_a_phone_legibly_in_every_split():
    rng, room = random.Random(0), Room(4, *PHONE, Reading())
    for split in SPLITS:
        # The other half of the splits are these, turned by half a circle.
        if split[0] <= split[1]:
            assert check(all_down(split, 4, rng) | {"events": []}, room) >= LEGIBLE[4], split


@pytest.mark.parametrize("count", [1, pytest.param(5, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("variant", "seats"), [("aznif", 2), ("aznif", 3), ("aznif_partners", 4)])
def test_in_play_nothing_is_covered_on_any_screen(variant, seats, count):
    for turns in rounds(variant, seats, count):
        for width, height in STAGES if count > 1 else STAGES[:1]:
            for seen in turns:
                check(seen, Room(seats, width, height, LARGE))


def test_like_numbers_touch_and_each_mark_points_at_its_own():
    def halves(place):
        x, y = (0, 0.5) if place.upright else (0.5, 0)
        return [(place.x + s * x, place.y + s * y, n) for s, n in zip((-1, 1), place.faces)]

    def beside(half, x, y, far):
        return sorted((abs(half[0] - x), abs(half[1] - y))) in ([0, far], sorted([0.5, far]))

    for turns in rounds("aznif_partners", 4, 3):
        layout = layout_of(turns[-1])
        for plan in PLANS[::5]:
            places, joints = pinwheel(layout, plan)
            at = {upright(place.faces): halves(place) for place in places}
            rows = layout.line, (layout.spinner, *layout.up), (layout.spinner, *layout.down)
            for a, b in (pair for row in rows for pair in pairwise(row)):
                ours, theirs = ([h for h in at[upright(it)] if h[2] == a[1]] for it in (a, b))
                assert any(beside(one, *other[:2], 1) for one in ours for other in theirs)
            for side, tile in layout.last_tiles.items():
                shown = [half for half in at[upright(tile)] if half[2] == tile[1]]
                assert any(beside(half, *joints[side].tip, 0.5) for half in shown)


def test_the_arms_are_seldom_laid_anew():
    def plan(seen):
        sides = [e["action"].split()[1] for e in seen["events"] if " " in e["action"]]
        return plan_for(layout_of(seen), sides, Space(218, 333, 43, 13.5))

    opened = [[it for it in r if layout_of(it).arms_open] for r in rounds("aznif_partners", 4, 4)]
    changes = [sum(a != b for a, b in pairwise(map(plan, turns))) for turns in opened]
    assert 0 < sum(changes) <= 4 * len(changes)
