import subprocess
import sys

import chess
import chess.engine
import pytest

from joodi_tools import uci

COMMAND = [sys.executable, "-m", "joodi_tools", "uci"]
MATE_IN_TWO = "r6k/6pp/7N/8/8/1Q6/6PP/6K1 w - - 0 1"


@pytest.fixture(scope="module")
def engine():
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=60) as started:
        yield started


def piped(text):
    done = subprocess.run(COMMAND, input=text, capture_output=True, timeout=60, check=True)
    assert done.stderr == b""
    return done.stdout.decode().splitlines()


def test_python_chess_plays_a_whole_game_with_it(engine):
    board = chess.Board()
    while not board.is_game_over():
        options = {"Level": 2 if board.turn else 1, "Seed": f"game {board.ply()}"}
        board.push(engine.play(board, chess.engine.Limit(), options=options).move)
    assert engine.id["name"].startswith("Joodi")
    assert board.result() == "1-0"


def test_it_reports_a_mate_and_its_line(engine):
    info = engine.analyse(chess.Board(MATE_IN_TWO), chess.engine.Limit(depth=4))
    assert info["score"].white() == chess.engine.Mate(2)
    assert [move.uci() for move in info["pv"][:2]] == ["b3g8", "a8g8"]


def test_it_offers_level_six_and_begins_at_five(engine):
    level, board = engine.options["Level"], chess.Board()
    assert (level.min, level.default, level.max) == (1, 5, 6)
    five, six = (
        engine.analyse(board, chess.engine.Limit(depth=4), options={"Level": n, "OwnBook": False})
        for n in (5, 6)
    )
    assert six["depth"] == 4 and six["nodes"] != five["nodes"]


@pytest.mark.parametrize("position", [chess.STARTING_FEN, "8/8/8/3k4/8/8/8/R3K3 w - - 0 1"])
def test_it_keeps_to_a_limit_on_depth_or_nodes(engine, position):
    def analysed(**limit):
        limit = chess.engine.Limit(**limit)
        return engine.analyse(chess.Board(position), limit, options={"OwnBook": False})

    assert analysed(depth=3)["depth"] == 3
    assert 0 < analysed(nodes=900)["nodes"] <= 900


@pytest.mark.parametrize("limit", [{"time": 0.05}, {"white_clock": 1, "black_clock": 1}])
def test_it_moves_under_a_clock(engine, limit):
    board = chess.Board("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1")
    assert engine.play(board, chess.engine.Limit(**limit)).move in board.legal_moves


def test_it_answers_while_it_thinks_and_moves_when_stopped():
    lines = piped(b"position startpos moves e2e4\ngo infinite\nisready\nstop\nquit\n")
    said = [line.split()[0] for line in lines if not line.startswith("info")]
    assert said == ["readyok", "bestmove"]


def test_bad_input_is_reported_and_it_carries_on():
    lines = piped(
        b"\xff\xfe nonsense\n\nsetoption name Level value 9\nposition fen 8/8 w\ngo\n"
        b"position startpos moves e2e5\ngo\nposition startpos moves f2f3 e7e5 g2g4 d8h4\ngo\n"
        + f"position fen {MATE_IN_TWO}\r\ngo depth x nodes\r\n".encode()
    )
    assert sum(line.startswith("info string") for line in lines) == 3
    moves = [line.split()[1] for line in lines if line.startswith("bestmove")]
    assert moves == ["0000", "0000", "0000", "b3g8"]


@pytest.mark.parametrize("level", [1, 5, 6])
@pytest.mark.parametrize("position", [chess.STARTING_FEN, MATE_IN_TWO])
def test_it_searches_only_the_moves_that_it_is_given(engine, position, level):
    among = [chess.Move.from_uci(move) for move in ("h2h3", "g2g4")]
    limit, options = chess.engine.Limit(depth=3), {"Level": level}
    played = engine.play(chess.Board(position), limit, root_moves=among, options=options)
    assert played.move in among


@pytest.mark.parametrize("release", ["ponderhit", "stop"])
@pytest.mark.parametrize(
    ("position", "limit"), [("startpos", "movetime 1"), (f"fen {MATE_IN_TWO}", "depth 3")]
)
def test_while_it_ponders_it_holds_its_move(capsys, position, limit, release):
    engine = uci.Engine()
    engine.obey("position", position.split())
    engine.obey("go", f"ponder {limit}".split())
    engine._thread.join(0.3)
    assert "bestmove" not in capsys.readouterr().out
    engine.obey(release, [])
    engine._thread.join(30)
    assert capsys.readouterr().out.count("bestmove") == 1


def test_its_clock_starts_at_ponderhit(capsys):
    engine = uci.Engine()
    engine.obey("position", ["fen", "8/8/8/3k4/8/8/8/R3K3", "w"])
    engine.obey("go", ["ponder", "movetime", "0"])
    said = ""
    for _ in range(1500):
        if "info depth 5" in said:
            break
        engine._thread.join(0.02)
        said += capsys.readouterr().out
    assert "info depth 5" in said
    engine.obey("ponderhit", [])
    engine._thread.join(30)
    assert capsys.readouterr().out.splitlines()[-1].split()[::2] == ["bestmove", "ponder"]


def test_unknown_words_are_skipped():
    lines = piped(
        b"joho isready\njoho setoption joho name Ponder value true\n"
        b"joho position joho startpos joho moves f2f3 e7e5 joho g2g4\njoho go joho depth joho 2\n"
        + f"position fen {MATE_IN_TWO} joho\ngo searchmoves joho b3g8 depth 4\n".encode()
    )
    said = [line for line in lines if not line.startswith("info depth")]
    assert said == ["readyok", "bestmove d8h4", "bestmove b3g8 ponder a8g8"]
