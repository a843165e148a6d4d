from statistics import pstdev

import pytest

from joodi.bots import choose
from joodi.bots.billiards.skill import SKILLS, unsteady
from joodi.engines.billiards.shot import SOME_RAIL, Shot
from joodi.engines.core import Chance
from tests.engines.billiards.tables import SOLIDS_FIRST, WALLED, at_the_break, seen, shot, table

TOURNAMENT = {"variant": "tournament"}
SPREAD = {0: (9000, 5000), 1: (16_000, 2500), 2: (3000, 7500), 8: (12_000, 8000), 9: (6000, 2000)}


def take_turn(match, level=5, seed="a", time_cap=None):
    """The verbs up to and with the shot, each chosen with a seed of its own."""
    verbs = []
    while "shoot" not in verbs:
        assert len(verbs) < 3
        view = match.view(match.turn)
        action = choose("billiards", view, level, f"{seed}{len(verbs)}", time_cap)
        match.play(action)
        verbs.append(action.split()[0])
    return verbs


def test_levels_1_to_5_keep_their_moves():
    view = table(SPREAD, groups=SOLIDS_FIRST).view(0)

    assert [choose("billiards", view, level, "pin") for level in SKILLS] == [
        "shoot 15977 78 0 -11",
        "shoot 15930 83 0 -6",
        "shoot 34165 268 0 31",
        "shoot 15901 215 0 33",
        "shoot 15893 237 0 34",
    ]


def test_it_runs_out_an_easy_table():
    match = table(SPREAD, groups=SOLIDS_FIRST)

    turns = [take_turn(match, seed=seed) for seed in "abc"]

    assert turns == [["shoot"], ["shoot"], ["call", "shoot"]]
    assert (match.result.winners, match.result.reason) == ((0,), "eight")


@pytest.mark.parametrize("level", [3, 4, 5])
def test_placing_calling_and_shooting_agree_though_each_has_another_seed(level):
    match = table({0: (900, 900), 8: (17_500, 2000), 9: (6000, 2000)}, hand="anywhere")

    assert take_turn(match, level) == ["place", "call", "shoot"]
    assert match.result.winners == (0,)


@pytest.mark.parametrize("time_cap", [None, 0])
@pytest.mark.parametrize("level", [1, 5])
def test_it_places_and_calls_once_however_little_time_it_has(level, time_cap):
    match = table({**SPREAD, 0: (3000, 3000)}, TOURNAMENT, hand="head")

    assert take_turn(match, level, time_cap=time_cap) == ["place", "call", "shoot"]


@pytest.mark.parametrize("level", [4, 5])
def test_it_escapes_a_snooker_off_a_cushion(level):
    match = table(
        {0: (5000, 3000), 9: (5700, 3000), 1: (9000, 3000), 8: (15_000, 8000)}, groups=SOLIDS_FIRST
    )

    take_turn(match, level)

    assert (seen(match)["last"]["first"], seen(match)["last"]["foul"]) == (1, None)


def test_it_keeps_the_cue_ball_from_following_a_straight_pot_in():
    match = table(
        {0: (9906, 4000), 1: (9906, 500), 8: (15_000, 8000), 9: (900, 900)}, groups=SOLIDS_FIRST
    )

    take_turn(match)

    assert seen(match)["last"]["pots"] == [[1, 1]]


def test_with_no_pot_on_it_calls_a_safety_and_plays_it_legally():
    match = table({0: (12_000, 8000), 8: (3000, 3000), **WALLED}, TOURNAMENT, groups=SOLIDS_FIRST)

    take_turn(match)

    assert match.record.log[0].action == "call safety"
    assert (match.turn, seen(match)["last"]["foul"]) == (1, None)


def test_it_breaks_legally_and_answers_a_weak_break():
    match = at_the_break(**TOURNAMENT)
    weak = shot(match, 1, rails=SOME_RAIL)

    assert take_turn(match) == ["place", "shoot"]
    assert seen(match)["choices"] == []
    assert choose("billiards", weak.view(1), 5) == "choose break"


def test_each_level_has_a_steadier_hand_than_the_one_below():
    chance, spreads = Chance("hand"), []
    for skill in SKILLS.values():
        angles = [unsteady(Shot(9000, 160), skill, chance).angle for _ in range(400)]
        spreads.append(pstdev(angles))
        assert spreads[-1] == pytest.approx(skill.aim_error, rel=0.12)
    assert spreads == sorted(spreads, reverse=True)


@pytest.mark.parametrize("time_cap", [None, 0])
@pytest.mark.parametrize("level", [1, 3, 5])
def test_from_behind_the_head_string_it_leaves_the_easy_balls_there_alone(level, time_cap):
    balls = {0: (3000, 3000), 1: (900, 900), 9: (900, 9000), 2: (14_000, 4000), 8: (17_000, 8000)}
    match = table(balls, TOURNAMENT, hand="head")

    take_turn(match, level, time_cap=time_cap)

    assert seen(match)["last"]["first"] == 2
    assert seen(match)["last"]["foul"] != "head_string"
