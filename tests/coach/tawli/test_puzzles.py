from collections import Counter

import pytest

from joodi.coach.puzzle import puzzles
from joodi.coach.reviewing import judge
from joodi.engines.tawli.board import Board
from joodi.engines.tawli.turn import Turn
from support.tawli.oracle import find_gnubg, oracle


def decision(puzzle):
    match = puzzle.match()
    return match.view(match.turn)


def test_there_are_500_with_ids_of_their_own_and_ratings_from_easy_to_hard():
    listed = puzzles("tawli")
    assert len({each.id for each in listed}) == len({each.position for each in listed}) == 500
    bands = Counter(min((each.rating - 600) // 450, 3) for each in listed)
    assert set(bands) == {0, 1, 2, 3} and min(bands.values()) >= 20


@pytest.mark.parametrize("every", [50, pytest.param(1, marks=pytest.mark.slow)])
def test_each_is_a_choice_whose_answer_the_coach_finds_best(every):
    for puzzle in puzzles("tawli")[::every]:
        view, (answer,) = decision(puzzle), puzzle.answers
        assert answer in view.moves and judge(view, answer, 1).best == answer, puzzle.id


@pytest.mark.slow
def test_by_gnubg_an_answer_beats_every_other_play_clearly():
    if find_gnubg() is None:
        pytest.skip("gnubg is not installed")
    for puzzle in [each for each in puzzles("tawli") if not each.options][::15]:
        turn = Turn.of(decision(puzzle))
        found = oracle().chances(map(Board.flipped, turn.plays), 2)
        worths = [1 - 2 * win - mars + lost for win, mars, _, lost, _, _ in found]
        (top, best), (second, _), *_ = sorted(zip(worths, turn.plays), reverse=True)
        assert [turn.spelled(best)] == puzzle.answers and top - second >= 0.04, puzzle.id
