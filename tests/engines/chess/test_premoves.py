import chess
import pytest

from joodi.engines.chess import fen
from joodi.engines.chess.premoves import premoves


@pytest.mark.parametrize(
    "position",
    [
        fen.START,
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq - 0 1",
        "7k/3p1P2/8/4P3/8/8/8/K7 b - - 0 1",
    ],
)
def test_a_premove_is_what_some_reply_makes_legal(position):
    board, expected = chess.Board(position), set()
    for reply in list(board.legal_moves):
        board.push(reply)
        expected |= {move.uci() for move in board.legal_moves}
        board.pop()

    assert premoves(fen.read(position)) == sorted(expected)


def test_taking_back_is_offered_only_where_a_capture_can_come():
    found = premoves(fen.read("3qk3/8/8/8/3P4/8/4P3/3QK3 b - - 0 1"))

    assert ("d1d4" in found, "d1e2" in found) == (True, False)
