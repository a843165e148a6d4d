"""Level 6."""

import random

import pytest

from joodi.bots import choose, score
from joodi.bots.billiards import deep
from joodi.bots.billiards.deep.hand import ERRORS
from joodi.bots.billiards.deep.lanes import Site
from joodi.bots.billiards.deep.outlook import Outlook
from joodi.bots.billiards.deep.search import Search
from joodi.bots.billiards.lines import open_lines
from joodi.bots.billiards.skill import SKILLS, unsteady
from joodi.bots.effort import Effort
from joodi.engines.billiards.angles import bearing
from joodi.engines.billiards.shot import Shot
from joodi.engines.billiards.simulation import Run
from joodi.engines.billiards.table import LENGTH, WIDTH
from joodi.engines.core import Chance
from support.policies import bot, play_out
from tests.engines.billiards.tables import (
    BREAK_OUT,
    SOLIDS_FIRST,
    WALLED,
    at_the_break,
    crowded,
    lying,
    seen,
    table,
)

from .test_billiards import SPREAD, TOURNAMENT, take_turn

VARIANTS = [
    {},
    {"spot_eight": True, "racks": 2},
    TOURNAMENT,
    {"variant": "practice"},
    {"variant": "practice", "free_hand": False},
]


def prospect(balls):
    match = table(balls, groups=SOLIDS_FIRST)
    return Outlook(match.rules, 0).prospect(match.state)


def test_it_runs_out_an_easy_table():
    match = table(SPREAD, groups=SOLIDS_FIRST)

    turns = [take_turn(match, 6, seed) for seed in "abc"]

    assert turns == [["shoot"], ["shoot"], ["call", "shoot"]]
    assert (match.result.winners, match.result.reason) == ((0,), "eight")


def test_its_hand_is_level_5s():
    match = table(SPREAD, groups=SOLIDS_FIRST)
    meant = Search(match.rules, match.state, Effort(6, Chance("")), False).best_plans()[0].shot

    played = choose("billiards", match.view(0), 6, "hand")

    assert played == str(unsteady(meant, SKILLS[5], Chance("hand"))) != str(meant)


def test_a_turn_is_the_same_whether_its_plan_is_remembered_or_made_again():
    logs = []
    for forgetful in (False, True):
        match = table({0: (900, 900), 8: (17_500, 2000), 9: (6000, 2000)}, hand="anywhere")
        while not match.result:
            if forgetful:
                deep._planned.clear()
            match.play(choose("billiards", match.view(0), 6, "seed"))
        logs.append([entry.action for entry in match.record.log])

    assert logs[0] == logs[1]
    assert [action.split()[0] for action in logs[0]] == ["place", "call", "shoot"]
    assert match.result.winners == (0,)


def test_it_plays_on_from_a_placing_and_a_call_that_are_not_its_own():
    match = table(SPREAD, TOURNAMENT, groups=SOLIDS_FIRST, hand="anywhere")
    match.play("place 5000 6000")
    match.play("call 3 2")

    assert take_turn(match, 6) == ["shoot"]
    assert [2, 3] in seen(match)["last"]["pots"]


@pytest.mark.parametrize("options", VARIANTS)
def test_with_no_time_it_still_takes_a_legal_turn_on_a_crowded_table(options):
    for seed in range(3):
        balls = {ball: spot for ball, spot in enumerate(crowded(random.Random(seed))) if spot}
        hand = "anywhere" if seed else None
        match = table({**balls, 8: (15_000, 8000), 9: (12_000, 6000)}, options, hand=hand)

        assert take_turn(match, 6, time_cap=0)[-1] == "shoot"


def test_with_no_time_it_simulates_few_shots(monkeypatch):
    shots = []
    monkeypatch.setattr(deep.search, "Run", lambda *each: shots.append(each) or Run(*each))

    score("billiards", table({**SPREAD, **WALLED}, groups=SOLIDS_FIRST).view(0), 6, time_cap=0)

    assert 0 < len(shots) < 60


def test_from_behind_the_head_string_it_leaves_the_easy_balls_there_alone():
    balls = {0: (3000, 3000), 1: (900, 900), 9: (900, 9000), 2: (14_000, 4000), 8: (17_000, 8000)}
    match = table(balls, TOURNAMENT, hand="head")

    assert take_turn(match, 6) == ["place", "call", "shoot"]
    assert (seen(match)["last"]["first"], seen(match)["last"]["foul"]) == (2, None)


def test_with_no_pot_on_it_calls_a_safety_and_plays_it_legally():
    match = table({0: (12_000, 8000), 8: (3000, 3000), **WALLED}, TOURNAMENT, groups=SOLIDS_FIRST)

    take_turn(match, 6)

    assert match.record.log[0].action == "call safety"
    assert (match.turn, seen(match)["last"]["foul"]) == (1, None)


def test_it_frees_a_tied_up_ball_while_it_has_another_to_pot():
    match = table(BREAK_OUT, groups=SOLIDS_FIRST)

    take_turn(match, 6)

    assert match.turn == 0 and open_lines(match.state.balls, 1)


def test_a_tied_up_ball_costs_more_the_fewer_balls_are_left_to_free_it():
    few = {0: (9000, 5000), 2: (9906, 1800), 8: (12_000, 8000), **WALLED}
    many = {**few, 3: (3000, 2500), 4: (3000, 7500), 5: (15_000, 2500)}

    assert prospect(few) < prospect(many) < prospect({**few, 1: (15_000, 2500)})


def test_the_simulation_drops_a_ball_anywhere_well_inside_a_lanes_window():
    rng, dropped = random.Random(1), []
    for _ in range(40):
        spot = (rng.randrange(300, LENGTH - 300), rng.randrange(300, WIDTH - 300))
        other = (spot[0] + rng.choice((-1, 1)) * 1500, WIDTH // 2)
        others = [other] if 300 < other[0] < LENGTH - 300 else []
        for line in Site(1, spot).access(others).lines:
            for share in (-0.7, 0, 0.7):
                (x, y), slope = line.heading, share * line.window
                shot = Shot(bearing(x - slope * y, y + slope * x), 130)
                outcome = Run(lying(dict(enumerate([spot, *others]))), shot).outcome()
                dropped.append(outcome.pots == ((0, line.pocket),) and not outcome.first)

    assert len(dropped) > 400 and sum(dropped) > 0.98 * len(dropped)


def test_the_weighted_rehearsals_have_the_hands_spread():
    weight = sum(error.weight for error in ERRORS)
    for part in range(3):
        variance = sum(error.weight * error[part] ** 2 for error in ERRORS) / weight
        assert variance == pytest.approx(1, abs=0.3)


@pytest.mark.slow
@pytest.mark.parametrize("options", VARIANTS)
def test_it_plays_a_whole_match(options):
    match = play_out(at_the_break(**options), [bot(6), bot(1)])

    assert match.result.winners == (() if match.rules.solo else (0,))
