"""The dominoes table's layout, from its boxes."""

from itertools import combinations, pairwise

import pytest

from joodi import Match
from joodi.engines.dominoes.tiles import SET, name
from joodi.render.dominoes.line import Space, reach_for
from joodi.render.dominoes.scene import Room, Scene
from joodi.render.dominoes.sides import sides
from joodi.render.geometry import Box
from joodi.render.reading import Reading
from tests.playouts import play_on

# The canvas on a small phone, a usual one, each on its side, and a desktop.
STAGES = [(320, 420), (360, 560), (348, 320), (520, 360), (947, 800)]
TABLES = [("standard", 2), ("standard", 3), ("standard", 4), ("partners", 4)]
LARGE = Reading(large=True)


def rounds(variant, seats, count):
    """What the first seat sees at each turn of a round, for so many rounds."""
    for seed in range(count):
        match = Match.new("dominoes", seats, str(seed), {"variant": variant, "target": 0})
        yield [each.view(0).table for each in play_on(match)]


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) > 0.01


def within(box, outer):
    corners = [(box.x, box.y), (box.x + box.width, box.y + box.height)]
    return all(outer.distance(*corner) < 0.01 for corner in corners)


@pytest.mark.parametrize(("variant", "seats"), TABLES)
def test_tiles_and_marks_keep_clear_of_each_other_and_of_the_plates_room(variant, seats):
    for seen in (seen for turns in rounds(variant, seats, 3) for seen in turns):
        for width, height in STAGES:
            room = Room(seats, width, height, LARGE)
            scene = Scene(seen, 0, room)
            shown = [pose.box for pose in scene.poses.values() if pose.faces]
            assert not any(overlap(a, b) for a, b in combinations(shown, 2))
            assert all(within(box, Box(0, 0, width, height)) for box in shown)
            side, top = room.plates.width, room.plates.height
            clear = Box(side, top, width - 2 * side, scene.hand_top - top)
            line = [p.box for key, p in scene.poses.items() if p.faces and key not in seen["hand"]]
            marks = [end.box for end in scene.ends.values()]
            assert all(within(box, clear) for box in line + marks)
            assert not any(overlap(a, b) for a, b in combinations(marks, 2))
            for end in scene.ends.values():
                assert all(box.distance(*end.centre) >= end.radius for box in shown)


def test_each_mark_has_its_ends_number_and_points_at_its_tile():
    room = Room(4, 360, 560, LARGE)
    for seen in (seen for turns in rounds("partners", 4, 5) for seen in turns if seen["line"]):
        scene, (first, last) = Scene(seen, 0, room), (seen["line"][0], seen["line"][-1])
        for side, tile, shown in (("left", first, first[0]), ("right", last, last[-1])):
            pose = scene.poses.get(tile) or scene.poses[tile[::-1]]
            assert scene.ends[side].number == int(shown)
            assert pose.box.distance(*scene.ends[side].tip) < 0.01


@pytest.mark.parametrize("bottom", range(4))
def test_play_goes_right_across_and_left(bottom):
    seen = next(rounds("partners", 4, 1))[0]
    seats = Scene(seen, bottom, Room(4, 360, 560, Reading())).seats
    own, right, across, left = (seats[(bottom + step) % 4] for step in range(4))
    assert left[0] < across[0] == own[0] < right[0]
    assert across[1] < left[1] == right[1] < own[1]


@pytest.mark.parametrize(("count", "least"), [(7, 43), (14, 43), (18, 33), (21, 27)])
def test_a_large_hand_takes_more_rows_and_stays_wide_enough(count, least):
    seen = Match.new("dominoes", seed="a").view(0).table | {"hand": list(map(name, SET[:count]))}
    poses = Scene(seen, 0, Room(2, 360, 560, LARGE)).poses
    assert min(poses[tile].unit for tile in seen["hand"]) >= least


def test_the_line_is_seldom_laid_anew():
    def reach(seen):
        tiles = [(int(tile[0]), int(tile[-1])) for tile in seen["line"]]
        ends = [e["action"].split()[1] for e in seen["events"] if " " in e["action"]]
        return reach_for(tiles, seen["origin"], ends, Space(218, 360, 43, 18))

    changes = [sum(a != b for a, b in pairwise(map(reach, r))) for r in rounds("partners", 4, 20)]
    assert 0 < sum(changes) <= 3 * len(changes)


@pytest.mark.parametrize(
    ("here", "kinds", "first"),
    [
        ([0], ["us", "them"], [0, 2]),
        ([3], ["us", "them"], [1, 3]),
        ([1, 3], ["us", "them"], [1, 3]),
        ([1, 2], ["team", "team"], [0, 2]),
        ([], ["team", "team"], [0, 2]),
    ],
)
def test_a_team_is_ours_only_if_everyone_here_is_on_it(here, kinds, first):
    every = sides([0, 1, 0, 1], here, str)
    assert ([side.kind for side in every], every[0].seats) == (kinds, first)
