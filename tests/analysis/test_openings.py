import chess
import pytest

from joodi import Match, locales, read_pgn
from joodi.analysis.chess import PLUGIN, written
from joodi.analysis.openings import LINES
from joodi.locales import has, t
from tests.cases import case


def name(moves):
    match = Match.loads(moves)
    return PLUGIN.opening(match, len(match.steps) - 1)


def test_every_line_is_legal_by_python_chess_has_a_name_and_a_position_of_its_own():
    reached = set()
    for key, *moves in map(str.split, LINES.splitlines()):
        board = chess.Board()
        for move in moves:
            board.push_san(move)
        assert has(f"openings.{key}")
        assert board.epd() not in reached
        reached.add(board.epd())


@pytest.mark.parametrize(
    ("moves", "key"),
    [
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. h3", "ruy_lopez"),
        ("1. c4 e6 2. Nc3 Nf6 3. d4 Bb4", "nimzo_indian"),
        ("1. a3 a6", None),
    ],
)
def test_the_last_named_position_counts_in_any_order_of_moves(moves, key):
    assert name(moves) == key


def test_the_families_agree_with_the_names_in_other_programs_files():
    locales.speak("en")
    games = [
        match
        for path in sorted(case("chess/pgn").glob("lichess*.pgn"))
        for match in read_pgn(path.read_bytes())
        if isinstance(match, Match) and "Opening" in match.record.tags
    ]
    assert games
    for match in games:
        ours = t(f"openings.{PLUGIN.opening(match, len(match.steps))}")
        theirs = match.record.tags["Opening"].replace("Defense", "Defence")
        assert ours.partition(":")[0] == theirs.partition(":")[0]


def test_a_line_is_numbered_from_either_sides_move():
    match = Match.loads("1. f3 e5 2. g4")
    assert written(match.view(1), ["d8h4"]) == ["2…Qh4#"]
    assert written(match.view(1, 1), ["e7e5", "g2g4", "d8h4"]) == ["1…e5", "2.g4", "Qh4#"]
