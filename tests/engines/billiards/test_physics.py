import hashlib
import math
import random
from itertools import combinations

import pytest

from joodi.engines.billiards import simulation
from joodi.engines.billiards.angles import TURN, bearing, direction
from joodi.engines.billiards.impacts import collide, rebound
from joodi.engines.billiards.motion import R, energy
from joodi.engines.billiards.shot import MAX_POWER, Shot
from joodi.engines.billiards.simulation import Run
from joodi.engines.billiards.table import (
    CUSHIONS,
    DIAMETER,
    JAWS,
    LENGTH,
    NOSES,
    POCKETS,
    RADIUS,
    WIDTH,
    fits,
    on_cloth,
)
from tests.engines.billiards.tables import crowded, lying, racked

G, MID = 9.81, WIDTH // 2
HAIR = 0.01  # a micrometre, in the table's units
ROLL = 40  # a tip 2/5 of the radius above the centre starts a ball rolling


def finished(spots, *shot):
    run = Run(lying(spots), Shot(*shot))
    run.outcome()
    return run


def degrees(x, y):
    return math.degrees(math.atan2(y, x))


def rest(run, ball=0):
    return dict(run.outcome().rests)[ball]


def assert_sound(run, fps):
    """No overlap, no tunnelling and no energy gain, in every frame and at every impact."""
    outcome, last = run.outcome(), math.inf
    frames = [frame / fps for frame in range(int(run.time * fps) + 2)]
    for time in sorted({*frames, *(impact.time for impact in run.impacts)}):
        moving = {each.ball: (each.x, each.y) for each in run.at(time)}
        up = [
            moving.get(ball, spot)
            for ball, spot in enumerate(run.before)
            if spot and time < run.dropped.get(ball, math.inf)
        ]
        assert all(math.dist(*pair) > DIAMETER - HAIR for pair in combinations(up, 2))
        for x, y in moving.values():
            inside = RADIUS < x < LENGTH - RADIUS and RADIUS < y < WIDTH - RADIUS
            assert inside or any(
                on_cloth(x + dx, y + dy) for dx in (-HAIR, HAIR) for dy in (-HAIR, HAIR)
            )
        total = sum(energy(run.motion(ball, time)) for ball in moving)
        assert total <= last + 1e-9
        last = total
    assert len(run.impacts) < 2000
    assert all(run.motion(ball, run.time)[2:4] == (0, 0) for ball in run.legs.keys() - run.dropped)
    down = {ball for ball, _ in outcome.pots}
    left = [None if ball in down else spot for ball, spot in enumerate(run.before)]
    for ball, spot in outcome.rests:
        left[ball] = spot
    assert all(fits(left, ball, *spot) for ball, spot in enumerate(left) if spot)


def test_our_sine_and_bearing_agree_with_the_library():
    for angle in range(0, TURN, 7):
        radians = math.radians(angle / 100)
        assert direction(angle) == pytest.approx((math.cos(radians), math.sin(radians)), abs=2e-15)
        assert bearing(*direction(angle)) == angle
    assert [bearing(*each) for each in ((0, 0), (0, 5), (-5, 0), (0, -5))] == [
        0,
        9000,
        18000,
        27000,
    ]


def test_the_table_has_the_mouths_and_jaw_cuts_of_a_seven_foot_table():
    side, next_side, *_, head, _ = CUSHIONS
    assert math.dist(side[1], head[1]) == pytest.approx(1180)
    assert math.dist(side[2], next_side[2]) == pytest.approx(1370)
    assert degrees(side[0][0] - side[1][0], side[0][1]) == pytest.approx(-142)
    assert degrees(side[2][0] - side[3][0], side[3][1]) == pytest.approx(-104)


def test_a_centre_hit_slides_and_then_rolls_at_five_sevenths_of_its_speed():
    run = finished({0: (1000, MID)}, 0, 70)

    rolls_at = 2 / 7 * 0.7 / (0.2 * G)
    _, _, speed, _, roll, _, _ = run.motion(0, rolls_at)
    assert (speed, roll) == pytest.approx((0.5, 0.5))
    slid, rolled = 12 / 49 * 0.7**2 / (0.2 * G), 0.5**2 / (2 * 0.01 * G)
    assert rest(run) == (round(1000 + 10_000 * (slid + rolled)), MID)
    assert run.time == pytest.approx(rolls_at + 0.5 / (0.01 * G))


def test_side_spin_dies_away_at_its_own_rate_and_does_not_bend_the_path():
    run = finished({0: (1000, MID)}, 0, 60, 40, 0)

    assert run.at(0)[0].spin_z == pytest.approx(2.5 * 0.6 * 0.4 / R)
    assert run.at(0)[0].spin_z - run.at(1)[0].spin_z == pytest.approx(10.9)
    assert run.at(1)[0].spin_y > 0
    assert rest(run)[1] == MID


@pytest.mark.parametrize("cut", [20, 30, 45, 60])
def test_a_stunned_cue_ball_leaves_at_right_angles_to_the_line_of_centres(cut):
    nx, ny = math.cos(math.radians(cut)), math.sin(math.radians(cut))

    cue, ball, _ = collide((0, 0, 2, 0, 0, 0, 0), (2 * R * nx, 2 * R * ny, 0, 0, 0, 0, 0))

    # An ideal ball gives 90°. Restitution keeps (1 - e) / 2 of the push, and friction throws.
    throw = min(0.05 * 0.975 * nx, ny / 7)
    kept = math.degrees(math.atan2(0.025 * nx, ny - throw))
    thrown = math.degrees(math.atan2(throw, 0.975 * nx))
    apart = degrees(*ball[2:4]) - degrees(*cue[2:4])
    assert apart == pytest.approx(90 - kept - thrown)
    assert 82 < apart < 90
    assert degrees(*ball[2:4]) == pytest.approx(cut - thrown)


@pytest.mark.parametrize("cut", [20, 30, 40, 48])
def test_a_rolling_cue_ball_turns_by_about_thirty_degrees(cut):
    sin, cos = math.sin(math.radians(cut)), math.cos(math.radians(cut))
    run = finished({0: (3000, MID), 1: (6000, MID + round(DIAMETER * sin))}, 0, 80, 0, ROLL)

    turned = -degrees(*run.motion(0, run.impacts[0].time + 0.3)[2:4])

    assert turned == pytest.approx(math.degrees(math.atan(sin * cos / (sin * sin + 0.4))), abs=2)
    assert 26 < turned < 35


def test_follow_runs_on_and_draw_comes_back():
    def speed_after(top):
        run = finished({0: (8000, MID), 1: (10_000, MID)}, 0, 200, 0, top)
        return run.motion(0, run.impacts[0].time + 0.45)[2]

    assert speed_after(45) > 0.4
    assert speed_after(-45) < -0.2
    assert abs(speed_after(-15)) < 0.05


def test_right_spin_throws_a_ball_left_and_comes_off_a_cushion_to_the_right():
    thrown = finished({0: (8000, MID), 1: (10_000, MID)}, 0, 60, 40, 0)
    banked = finished({0: (15_000, MID)}, 0, 80, 40, 0)

    assert rest(thrown, 1)[1] > MID + 50
    assert rest(banked)[1] < MID - 500


def test_a_cushion_returns_a_rolling_ball_with_about_four_fifths_of_its_speed():
    (_, _, vx, vy, *_), speed = rebound((0, 0, 1, 0, 1, 0, 0), 1, 0)

    # The nose is 0.28 R above the centre: restitution acts along that line, and friction across.
    sin = 0.0366 / R - 1
    cos = math.sqrt(1 - sin * sin)
    assert (vx, vy, speed) == pytest.approx((1 - 1.85 * cos * (cos + 0.2 * sin), 0, 1), abs=1e-3)


@pytest.mark.parametrize("pocket", range(6))
def test_each_pocket_takes_a_ball_from_the_middle_of_the_table(pocket):
    x, y = POCKETS[pocket].mouth
    run = finished({0: (LENGTH // 2, MID)}, bearing(x - LENGTH // 2, y - MID), 150)

    assert run.outcome().pots == ((0, pocket),)
    assert run.at(run.time + 1) == []


def test_jaws_reject_a_ball_that_came_between_them():
    run = finished({0: (LENGTH // 2 - 3000, 1500)}, bearing(3550, -1500), 300)

    assert run.impacts[0].kind == "jaw"
    assert 1 not in dict(run.outcome().pots).values()


def test_a_ball_that_hugs_the_cushion_passes_the_side_pocket_and_drops_in_the_corner():
    assert finished({0: (3000, 286)}, 0, 150).outcome().pots == ((0, 2),)


def test_no_two_balls_overlap_in_any_frame_of_200_full_power_breaks():
    rng = random.Random(1)
    for number in range(200):
        y = rng.randint(1000, WIDTH - 1000)
        balls = ((4900, y), *racked(number)[1:])
        angle = bearing(balls[8][0] - 996 - 4900, MID - y) + rng.randint(-100, 100)
        shot = Shot(angle, MAX_POWER, rng.randint(-50, 50), rng.randint(-50, 50))
        assert_sound(Run(balls, shot), fps=60)


def test_a_ball_on_a_cushion_shot_into_it_or_at_a_jaw_ends_on_the_cloth_or_in_a_pocket():
    rng = random.Random(2)
    for nose in NOSES:
        x, y = nose.x + nose.along_x * nose.length / 3, nose.y + nose.along_y * nose.length / 3
        spot = (min(max(round(x), 286), LENGTH - 286), min(max(round(y), 286), WIDTH - 286))
        into = [bearing(x - spot[0], y - spot[1]) + off for off in (0, 4500, -8990, 8999)]
        at_jaws = [bearing(jaw.x - spot[0], jaw.y - spot[1]) for jaw in JAWS]
        for angle in into + at_jaws:
            for power in (1, 40, MAX_POWER):
                spin = rng.choice((-50, 0, 50)), rng.choice((-50, 0, 50))
                assert_sound(Run(lying({0: spot}), Shot(angle, power, *spin)), fps=10)


@pytest.mark.parametrize("count", [150, pytest.param(5000, marks=pytest.mark.slow)])
def test_frozen_clusters_come_to_rest_at_any_power_and_spin(count):
    rng = random.Random(3)
    for _ in range(count):
        angle = rng.choice((rng.randrange(TURN), 9000 * rng.randrange(4)))
        spin = rng.choice((-50, 0, 50)), rng.choice((-50, 0, 50))
        shot = Shot(angle, rng.choice((1, 3, 20, 200, MAX_POWER)), *spin)
        assert_sound(Run(crowded(rng), shot), fps=10)


def test_two_balls_that_wedge_between_jaws_stop_there_while_the_others_roll_on():
    spots = [(640, 1429), (286, 900), (1179, 1620), (1675, 1335), (468, 354), (640, 2001)]
    run = Run(lying(dict(enumerate([*spots, (858, 900), (1040, 358)]))), Shot(9000, 600, 50, -50))

    assert_sound(run, fps=60)
    assert math.dist(rest(run, 1), rest(run, 4)) < DIAMETER + 5
    assert run.time > 1.5  # they wedge at 0.6 s


def test_a_run_that_is_cut_short_still_leaves_a_table_at_rest(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_EVENTS", 25)
    assert_sound(Run(racked(0), Shot(0, MAX_POWER)), fps=1000)


@pytest.mark.parametrize("fps", [24, 144])
def test_the_refresh_rate_changes_nothing_and_a_frame_works_out_little_more_than_itself(fps):
    whole, drawn = (Run(racked(1), Shot(5, MAX_POWER)) for _ in range(2))
    outcome, frame = whole.outcome(), 0

    drawn.advance(0.01)
    assert len(drawn.impacts) <= 1
    while drawn.advance(frame / fps):
        assert drawn.at(frame / fps) == whole.at(frame / fps)
        frame += 1

    assert (frame - 1) / fps < whole.time <= frame / fps
    assert drawn.outcome() == outcome


def test_every_platform_gives_the_same_bits():
    """Recorded once. It changes with the physics, and never with the interpreter."""
    digest = hashlib.sha256()
    for number in range(12):
        run = Run(racked(number), Shot(7 * number, 100 + 100 * number, 9 * number - 50, 20))
        digest.update(repr((run.outcome(), run.legs)).encode())
    assert digest.hexdigest()[:16] == "c0b74c61549e5087"
