"""Shots are held against the books, and against every play that the engine allows."""

import random
from collections import Counter
from itertools import product

import pytest

from joodi.coach.tawli.shots import shots
from joodi.engines.tawli import VARIANTS, Tawli
from joodi.engines.tawli.board import BAR, Board, side
from tests.playouts import played, short_match


def brute_force(movement, outcome):
    rolls, at = 0, Counter()
    for roll in product(range(1, 7), repeat=2):
        points = {
            point
            for after in movement.plays(outcome.flipped(), roll)
            for point in range(1, BAR)
            if after.theirs[point] < outcome.mine[point]
            or (after.their_pinned & ~outcome.my_pinned) >> point & 1
        }
        rolls += bool(points)
        at.update(points)
    return rolls, dict(at)


def cramped(rng):
    """Few checkers to shoot with, among walls: where the rule to play both dice tells."""
    points = rng.sample(range(1, 15), 10)
    mine = {point: rng.choice((1, 2, 2)) for point in points[:7]}
    theirs = {BAR - point: 1 for point in points[7 : rng.randint(8, 10)]}
    return Board(side(mine), side({**theirs, BAR: rng.choice((0, 0, 0, 1, 2))}))


@pytest.mark.parametrize(
    ("distance", "rolls"),
    [(1, 11), (2, 12), (3, 14), (4, 15), (5, 15), (6, 17), (7, 6), (9, 5), (11, 2), (13, 0)],
)
def test_a_lone_blot_is_hit_as_often_as_the_books_say(distance, rolls):
    board = Board(side({1 + distance: 1}), side({24: 1, 10: 5}))
    assert shots(Tawli.movement, board).rolls == rolls


def test_a_hit_that_would_leave_a_die_unplayed_is_no_shot():
    # With 6-1, the 1 that hits leaves no 6. The other checker can play the 1 and then the 6.
    board = Board(side({2: 1, 7: 2, 8: 2, 16: 2}), side({24: 1, 15: 1}))
    found = shots(Tawli.movement, board)
    assert found == brute_force(Tawli.movement, board)
    assert found.rolls == 9


@pytest.mark.parametrize("count", [20, pytest.param(600, marks=pytest.mark.slow)])
def test_shots_among_walls_and_from_the_bar_are_those_of_the_legal_plays(count):
    rng = random.Random(count)
    for board in (cramped(rng) for _ in range(count)):
        assert shots(Tawli.movement, board) == brute_force(Tawli.movement, board), board


@pytest.mark.parametrize("every", [25, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variant", ["standard", "mahbousa"])
def test_shots_in_play_are_those_of_the_legal_plays(variant, every):
    movement = VARIANTS[variant].movement
    boards = [step.state.board for step in played(short_match("tawli", variant), 120).steps]
    counts = []
    for board in list(dict.fromkeys(boards))[::every]:
        counts.append(shots(movement, board.flipped()))
        assert counts[-1] == brute_force(movement, board.flipped()), board
    assert any(found.rolls for found in counts)


def test_31_has_no_shots():
    board = Board(side({7: 1, 24: 14}), side({24: 14, 3: 1}))
    assert shots(VARIANTS["thirty_one"].movement, board) == (0, {})
