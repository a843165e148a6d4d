from collections import Counter

import pytest

from joodi.coach.billiards import PLUGIN
from joodi.coach.billiards.judge import is_as_good
from joodi.coach.billiards.search import best_plans
from joodi.coach.billiards.steady import SteadyHand
from joodi.coach.puzzle import puzzles
from joodi.coach.reviewing import effort
from joodi.engines.billiards.shot import shot_of
from support.finger import fingered

PUZZLES = puzzles("billiards")


def test_there_are_two_hundred_over_all_ratings():
    bands = Counter(min((puzzle.rating - 600) // 300, 5) for puzzle in PUZZLES)

    assert len({puzzle.id for puzzle in PUZZLES}) == len(PUZZLES) == 200
    assert all(600 <= puzzle.rating <= 2400 for puzzle in PUZZLES)
    assert len(bands) == 6 and min(bands.values()) >= 10


def test_no_answer_has_side_spin():
    assert {shot_of(answer).side for puzzle in PUZZLES for answer in puzzle.answers} == {0}


@pytest.mark.parametrize(
    "some", [PUZZLES[::100], pytest.param(PUZZLES, marks=pytest.mark.slow)], ids=["two", "all"]
)
def test_a_finger_solves_each_and_a_miss_does_not(some):
    for puzzle in some:
        match, answer = puzzle.match(), shot_of(puzzle.answers[0])
        hand, state = SteadyHand(match.view(0)), match.state
        best = best_plans(hand, state, effort())[1]

        assert best.shot == answer, puzzle.id
        assert all(is_as_good(hand, state, shot, best.value) for shot in fingered(answer)), (
            puzzle.id
        )
        assert not is_as_good(hand, state, answer._replace(power=15), best.value), puzzle.id


def test_the_coach_accepts_a_near_stroke():
    puzzle = PUZZLES[100]
    near = list(fingered(shot_of(puzzle.answers[0])))[-1]

    assert PLUGIN.solves(puzzle.match().view(0), str(near), puzzle.answers)
