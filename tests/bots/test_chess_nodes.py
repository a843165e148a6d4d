"""The bot's own move generator against published counts and the engine."""

import pytest

from joodi.bots.chess.evaluation import Evaluator
from joodi.bots.chess.moves import checking, children, quiets
from joodi.bots.chess.nodes import node_of, play, uci
from joodi.engines.chess import fen
from joodi.engines.chess.moves import after, legal_moves
from tests.engines.chess.test_moves import perft_counts


def perft(node, depth):
    return sum(perft(child, depth - 1) if depth > 1 else 1 for _, child in children(node))


def positions():
    found = [fen.read(text) for text, depth, _ in perft_counts(300) if depth == 1]
    assert len(found) > 100
    return found


def comparable(node):
    """Without the order of its lists, and without en passant, which the engine sets less often."""
    board, own, other, side, check, _, *rest = node
    return board, own[0], {*own}, other[0], {*other}, side, check, rest[:4], rest[5]


@pytest.mark.parametrize("largest", [3_000, pytest.param(10**9, marks=pytest.mark.slow)])
def test_move_counts_match_perft(largest):
    for text, depth, count in perft_counts(largest):
        assert perft(node_of(fen.read(text)), depth) == count, (text, depth)


def test_a_move_leaves_the_node_that_its_position_would_give():
    for position in positions():
        reached = {uci(move): child for move, child in children(node_of(position))}
        for move in legal_moves(position):
            child, fresh = reached.pop(move.uci), node_of(after(position, move))
            assert comparable(child) == comparable(fresh)
            assert child[5] == fresh[5] or child[10] != fresh[10]
        assert not reached


def test_every_quiet_check_but_castling_is_found():
    checks = 0
    for node in map(node_of, positions()):
        found = checking(node, quiets(node))
        for move in quiets(node):
            child = play(node, move)
            if child and child[4] is not None and uci(move) not in ("e1g1", "e1c1", "e8g8", "e8c8"):
                checks += 1
                assert move in found
    assert checks > 30


def test_a_position_is_worth_the_same_with_the_colours_swapped():
    for position in positions():
        board = "".join(position.board[square ^ 56] for square in range(64)).swapcase()
        swapped = position._replace(board=board, turn=1 - position.turn)
        assert Evaluator().evaluate(node_of(position)) == Evaluator().evaluate(node_of(swapped))
