"""The move generator against published counts and python-chess."""

import random

import chess
import pytest

from joodi import Match
from joodi.engines.chess import fen, san
from joodi.engines.chess.board import cannot_mate
from joodi.engines.chess.moves import after, legal_moves, read_uci
from tests.cases import case

ENDINGS = {
    chess.Termination.CHECKMATE: "checkmate",
    chess.Termination.STALEMATE: "stalemate",
    chess.Termination.INSUFFICIENT_MATERIAL: "insufficient_material",
    chess.Termination.SEVENTYFIVE_MOVES: "seventy_five_moves",
    chess.Termination.FIVEFOLD_REPETITION: "fivefold_repetition",
}


def perft(position, depth):
    if depth == 1:
        return sum(1 for _ in legal_moves(position))
    return sum(perft(after(position, move), depth - 1) for move in legal_moves(position))


def perft_counts(largest):
    """(FEN, depth, count) for each published count up to `largest`."""
    for line in case("chess/perft.epd").read_text().splitlines():
        text, *counts = line.split(";")
        for depth, count in map(str.split, counts):
            if int(count) <= largest:
                yield text, int(depth[1:]), int(count)


@pytest.mark.parametrize("largest", [3_000, pytest.param(10**9, marks=pytest.mark.slow)])
def test_move_counts_match_perft(largest):
    counts = list(perft_counts(largest))
    assert len({text for text, _, _ in counts}) == 145
    for text, depth, count in counts:
        assert perft(fen.read(text), depth) == count, (text, depth)


def agree_to_the_end(seed):
    rng, match, board = random.Random(seed), Match.new("chess"), chess.Board()
    while not (outcome := board.outcome()):
        view = match.view(match.turn)
        assert view.moves == sorted(move.uci() for move in board.legal_moves)
        assert (view.table["check"] is not None) == board.is_check()
        claimable = board.is_repetition(3) or board.is_fifty_moves()
        assert (view.table["claim"] is not None) == claimable
        for side, colour in enumerate(chess.COLORS):
            assert cannot_mate(view.table["board"], side) == board.has_insufficient_material(colour)
        # Every other game likes to take its last move back, which brings repetitions about.
        back = board.move_stack[-2].uci() if board.ply() > 1 else ""
        back = back[2:4] + back[:2]
        repeats = seed % 2 and back in view.moves and rng.random() < 0.7
        move = chess.Move.from_uci(back if repeats else rng.choice(view.moves))
        written = board.san(move)
        assert san.read(match.state.position, written).uci == move.uci()
        match.play(move.uci())
        board.push(move)
        assert (match.position(), match.state.san) == (board.fen(), written)
        assert fen.read(board.fen(en_passant="fen")) == match.state.position
    winners = () if outcome.winner is None else (int(outcome.winner == chess.BLACK),)
    assert match.result.winners == winners
    # A stalemate with too little to mate is both.
    assert match.result.reason == (
        "stalemate" if board.is_stalemate() else ENDINGS[outcome.termination]
    )
    return match.result.reason


@pytest.mark.parametrize("games", [16, pytest.param(200, marks=pytest.mark.slow)])
def test_random_games_agree_with_python_chess_move_for_move(games):
    reasons = {agree_to_the_end(seed) for seed in range(games)}
    assert {"checkmate", "fivefold_repetition", "insufficient_material"} <= reasons


@pytest.mark.parametrize(("pinner", "expected"), [("4r3", "Nd4"), ("r7", "Nbd4")])
def test_a_pinned_piece_is_no_rival_in_a_moves_name(pinner, expected):
    text = f"7k/{pinner}/8/8/8/1N6/4N3/4K3 w - - 0 1"
    ours = san.write(fen.read(text), read_uci("b3d4"))
    assert ours == chess.Board(text).san(chess.Move.from_uci("b3d4")) == expected
