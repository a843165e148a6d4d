import hashlib
import math
import random
from itertools import combinations

import pytest

from joodi import Match
from joodi.engines.billiards import settling
from joodi.engines.billiards.angles import TURN
from joodi.engines.billiards.rack import return_cue, spot_eight
from joodi.engines.billiards.shot import Shot, read_logged
from joodi.engines.billiards.simulation import Run
from joodi.engines.billiards.table import (
    DIAMETER,
    FOOT_SPOT,
    HEAD_STRING,
    LENGTH,
    METRE,
    around,
    fits,
    on_cloth,
)
from joodi.engines.core import RecordError
from tests.engines.billiards.tables import crowded, logged, lying, racked, table

MILLIMETRE = 10
TIGHT = [("s13", Shot(35852, 388)), ("s1206", Shot(0, 85))]


def stops(run):
    """Where the physics left each ball that is up."""
    run.outcome()
    places = {ball: spot for ball, spot in enumerate(run.before) if spot}
    for ball in run.legs:
        x, y, *_ = run.motion(ball, run.time)
        places[ball] = (x * METRE, y * METRE)
    return {ball: place for ball, place in places.items() if ball not in run.dropped}


def one_by_one(run):
    """The first release's rounding, as far as it stays within a millimetre."""
    places = stops(run)
    placed = [None if ball in run.legs else spot for ball, spot in enumerate(run.before)]
    for ball in sorted(places.keys() & run.legs.keys()):
        for spot in around(*map(round, places[ball]), rings=2 * MILLIMETRE):
            if fits(placed, ball, *spot):
                break
        if math.dist(spot, places[ball]) > MILLIMETRE:
            return None
        placed[ball] = spot
    return {ball: spot for ball, spot in enumerate(placed) if spot}


def assert_settled(run):
    places, rests = stops(run), dict(run.outcome().rests)
    spots = {ball: rests.get(ball, run.before[ball]) for ball in places}
    assert all(math.dist(spots[ball], places[ball]) <= MILLIMETRE for ball in places)
    assert all(math.dist(*pair) >= DIAMETER for pair in combinations(spots.values(), 2))
    assert all(on_cloth(*spot) for spot in spots.values())
    assert one_by_one(run) == (None if run.tight() else spots)


def soft_break(number):
    rng = random.Random(number)
    return Run(racked(number), Shot(rng.randint(-200, 200) % TURN, rng.randint(62, 400)))


def break_of(seed, shot):
    return Run(Match.new("billiards", seed=seed).state.balls, shot)


@pytest.mark.parametrize(("seed", "shot"), TIGHT)
def test_a_rack_that_stays_tight_settles_in_place_after_few_tries(seed, shot, monkeypatch):
    tries = []
    monkeypatch.setattr(settling, "fits", lambda *spot: tries.append(spot) or fits(*spot))
    run = break_of(seed, shot)

    run.outcome()

    assert 16 < len(tries) < 1000
    assert run.tight()
    assert_settled(run)
    match = Match.new("billiards", seed=seed)
    match.play(str(shot))
    assert read_logged(match.record.log[-1].action)[1] == run.outcome()


def test_every_platform_settles_a_tight_rack_on_the_same_spots():
    outcomes = [break_of(*each).outcome() for each in TIGHT]
    assert hashlib.sha256(repr(outcomes).encode()).hexdigest()[:16] == "037de315991699fa"


def test_a_sample_of_soft_breaks_settles_within_a_millimetre():
    for number in range(-150, 0):
        assert_settled(soft_break(number))


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 20_000, 2_500))
def test_20000_soft_breaks_settle_within_a_millimetre(first):
    for number in range(first, first + 2_500):
        assert_settled(soft_break(number))


@pytest.mark.parametrize("count", [100, pytest.param(3000, marks=pytest.mark.slow)])
def test_frozen_clusters_settle_within_a_millimetre(count):
    rng = random.Random(6)
    for _ in range(count):
        assert_settled(Run(crowded(rng), Shot(rng.randrange(TURN), rng.choice((1, 3, 8, 20)))))


def test_clusters_at_cushions_and_jaws_can_be_eased_within_a_millimetre():
    rng = random.Random(4)
    for _ in range(100):
        run = Run(crowded(rng), Shot(rng.randrange(TURN), rng.choice((1, 3, 20))))
        places = stops(run)

        spots = settling.eased(lying({}), places)

        assert all(math.dist(spots[ball], places[ball]) <= MILLIMETRE for ball in places)
        assert all(fits(spots, ball, *spots[ball]) for ball in places)


def test_the_old_rounding_finds_the_spot_that_trying_every_one_finds():
    rng, compared = random.Random(5), 0
    for _ in range(25):
        balls = (None, *crowded(rng)[1:])
        x, y = balls[1]
        x, y = x + rng.choice((-520, 520)), y + rng.randint(-60, 200)
        spots = around(x, y, rings=90)
        if first := next((spot for spot in spots if fits(balls, 0, *spot)), None):
            assert settling.pushed_out(balls, {0: (x, y)})[0] == first
            compared += 1
    assert compared >= 10


def test_a_shot_that_the_first_release_logged_replays_as_it_was():
    released = (
        "shoot 0 85 0 0 = 15 0 1 0:14293,4953 1:16372,4070 2:15875,4357 3:19324,7533 "
        "4:16354,5243 5:16855,4379 6:15363,5241 8:15861,4952 9:17138,5447 10:17313,3532 "
        "11:15374,4650 12:16359,5820 13:16912,5972 14:15858,5533 15:14864,4908"
    )
    _, outcome = read_logged(released)

    match = logged(Match.new("billiards", seed="s1206"), released)

    assert all(match.state.balls[ball] == spot for ball, spot in outcome.rests)
    run = break_of(*TIGHT[1])
    assert run.old_outcome() == outcome != run.outcome()


def test_a_ball_that_was_never_touched_may_only_make_room():
    match = table({0: (2000, 2000), 1: (900, 7000), 8: (9000, 7000), 9: (5000, 7000)})

    assert logged(match, "shoot 0 9 0 0 = 0 0 0 8:9001,7000").state.balls[8] == (9001, 7000)
    with pytest.raises(RecordError):
        logged(match, "shoot 0 9 0 0 = 0 0 0 8:9011,7000")


def test_a_search_for_a_spot_ends_at_the_tables_edge():
    assert max(abs(x) for x, _ in around(0, 0, 600)) == LENGTH // 600 * 600


def test_the_8_and_the_cue_ball_find_room_where_the_others_stand_in_their_way():
    others = [ball for ball in range(1, 16) if ball != 8]
    row = {ball: (19_500 - 1100 * n, FOOT_SPOT[1]) for n, ball in enumerate(others)}
    block = {ball: (4800 - 900 * (n // 4), 3600 + 900 * (n % 4)) for n, ball in enumerate(others)}

    spotted, returned = spot_eight(lying(row)), return_cue(lying(block))

    assert fits(spotted, 8, *spotted[8])
    assert fits(returned, 0, *returned[0])
    assert returned[0][0] <= HEAD_STRING
