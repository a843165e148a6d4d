import math

import pytest

from joodi.engines.billiards.aim import aim, placement_fault, proposed_call, way_out
from joodi.engines.billiards.angles import bearing
from joodi.engines.billiards.table import DIAMETER, LENGTH, RADIUS
from tests.engines.billiards.tables import SOLIDS_FIRST, seen, table

BALLS = {0: (5000, 5000), 1: (9000, 5286), 8: (5000, 8000), 9: (2000, 5000)}
SEEN = seen(table(BALLS, groups=SOLIDS_FIRST))


def test_a_half_ball_hit_shows_the_ghost_ball_and_both_onward_directions():
    line = aim(SEEN, 0, 100, 0, 40)

    assert (line.kind, line.ball, line.legal) == ("ball", 1, True)
    assert line.ghost == pytest.approx((9000 - math.sqrt(DIAMETER**2 - 286**2), 5000), abs=0.02)
    assert bearing(*line.ball_onward) == pytest.approx(3000, abs=200)
    assert bearing(*line.cue_onward) == pytest.approx(30_000, abs=300)
    assert math.hypot(*line.ball_onward) == pytest.approx(0.975 * math.sqrt(0.75), abs=0.01)


def test_the_line_warns_of_a_wrong_ball_and_of_a_pocket():
    assert [aim(SEEN, angle)[1:4] for angle in (9000, 18000, 22500)] == [
        ("ball", 8, False),
        ("ball", 9, False),
        ("pocket", None, False),
    ]


def test_the_line_ends_at_a_cushion_however_soft_the_stroke():
    line = aim(SEEN, 35_000, 1)

    assert (line.kind, line.ghost[0]) == ("cushion", pytest.approx(LENGTH - RADIUS, abs=0.02))
    assert line.cue_onward[0] < 0


def test_a_placement_is_judged_as_the_rules_would():
    in_hand = seen(table(BALLS, hand="anywhere"))

    assert placement_fault(in_hand, 5100, 5000) is None
    assert placement_fault(in_hand, 9100, 5000) == "ball_in_the_way"
    assert placement_fault(SEEN, 5100, 5000) == "not_in_hand"


def test_the_game_proposes_the_call_from_the_aim_line():
    called = seen(table(BALLS, {"variant": "tournament"}, groups=SOLIDS_FIRST))

    assert proposed_call(called, aim(called, 50)) == (1, 5)
    assert proposed_call(called, aim(called, 700)) == (1, 2)
    assert proposed_call(called, aim(called, 18000)) is None
    assert proposed_call(SEEN, aim(SEEN, 50)) is None


def from_the_head(balls):
    return table({0: (3000, 5000), **balls}, {"variant": "tournament"}, hand="head")


def test_the_line_warns_of_a_touch_before_the_head_string_just_when_it_is_a_foul():
    for x, early in ((4000, True), (5520, True), (5530, False)):
        match = from_the_head({1: (x, 5000), 8: (15_000, 8000), 9: (15_000, 2000)})
        line = aim(seen(match), 0)
        assert (line.early, line.legal) == (early, not early)
        assert (proposed_call(seen(match), line) is None) == early

        match.play("call safety")
        match.play("shoot 0 200 0 0")

        assert (seen(match)["last"]["foul"] == "head_string") == early


def test_the_way_out_from_behind_the_head_string_passes_the_balls_that_lie_there():
    near = {1: (4000, 5000), 8: (15_000, 8000), 9: (900, 900)}
    with_target = seen(from_the_head({**near, 2: (9000, 5000), 3: (8000, 1000)}))
    without = seen(from_the_head(near))

    assert aim(with_target, way_out(with_target)).ball == 3
    assert aim(without, way_out(without))[1:4] == ("cushion", None, True)
