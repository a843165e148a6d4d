"""Level 6: its net, its exchanges and its search."""

import subprocess
import sys

import pytest

from joodi.bots import choose, score
from joodi.bots.chess import deep
from joodi.bots.chess.deep import net
from joodi.bots.chess.deep.exchange import loses, threatened
from joodi.bots.chess.deep.search import is_quiet_move
from joodi.bots.chess.moves import children, quiets
from joodi.bots.chess.nodes import encode, node_of
from joodi.bots.chess.player import game_of, think
from joodi.bots.chess.search import MATE
from joodi.engines.chess import fen
from joodi.engines.chess.moves import read_uci
from joodi.engines.core import Chance

from .test_chess import QUEEN_UP, after, chosen
from .test_chess_nodes import positions

BUSY = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ENDING = "8/5pk1/r5p1/7p/P6P/6P1/5PK1/R7 w - - 0 40"


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(deep, "SKILL", deep.SKILL._replace(nodes=8_000))


def value(position):
    node = node_of(fen.read(position) if isinstance(position, str) else position)
    return net.Net().value(node, net.sums_of(node))


@pytest.mark.parametrize(
    ("level", "busy", "ending"),
    [
        (1, ("e2a6", 356), ("g2h2", 78)),
        (2, ("e2a6", 92), ("a4a5", 137)),
        (3, ("e2a6", 53), ("a4a5", 140)),
        (4, ("e2a6", 28), ("a4a5", 143)),
        pytest.param(5, ("e2a6", -52), ("a4a5", 134), marks=pytest.mark.slow),
    ],
)
def test_the_other_levels_keep_their_moves(level, busy, ending):
    views = [after(position=position).view(0) for position in (BUSY, ENDING)]
    assert [score("chess", view, level, "pin")[0] for view in views] == [busy, ending]


def test_the_other_levels_and_the_coach_do_not_load_it():
    code = "import sys, joodi.bots.chess, joodi.coach.chess; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "joodi.bots.chess.search" in loaded and "chess.deep" not in loaded


def test_sums_kept_move_by_move_are_those_of_the_position():
    remembering = net.Net()
    for node in map(node_of, positions()):
        for move, child in children(node):
            sums = net.moved(net.sums_of(node), node, move, child)
            assert sums == net.sums_of(child)
            assert remembering.value(child, sums) == net.Net().value(child, sums)


def test_the_net_is_the_same_with_the_colours_or_the_wings_swapped():
    for position in positions():
        board = "".join(position.board[square ^ 56] for square in range(64)).swapcase()
        swapped = position._replace(board=board, turn=1 - position.turn)
        mirrored = position._replace(board="".join(position.board[at ^ 7] for at in range(64)))
        assert value(position) == value(swapped) == value(mirrored)


def test_the_net_knows_material_and_what_cannot_win():
    assert abs(value(fen.START)) < 60
    assert value(fen.START.replace("rnbq", "r1bq").replace("KQkq", "-")) > 250
    assert value("8/8/4k3/8/8/2B5/8/4K3 w - - 0 1") == 0
    assert value("3qk3/8/8/8/8/8/QQQQQQQQ/QRR1KBNN b - - 0 1") < -5_000


@pytest.mark.parametrize(
    ("position", "move", "lost"),
    [
        ("3rk3/8/8/3p4/8/8/3R4/4K3 w", "d2d5", True),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", False),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "d2d5", True),
        ("4k3/8/4p3/3n4/8/8/6B1/4K3 w", "g2d5", False),
        ("8/8/4k3/3p4/8/8/3R2B1/4K3 w", "d2d5", False),  # a king takes nothing that is guarded
        ("4k3/8/4p3/8/8/8/3R4/4K3 w", "d2d5", True),
    ],
)
def test_an_exchange_is_played_out(position, move, lost):
    assert loses(node_of(fen.read(position + " - - 0 1"))[0], encode(read_uci(move))) == lost


@pytest.mark.parametrize(
    ("position", "square"),
    [
        ("4k3/8/8/2p5/3N4/4P3/8/4K3 w", 27),  # by a smaller piece
        ("3rk3/8/8/8/3N4/8/8/4K3 w", 27),  # with no guard
        ("3rk3/8/8/8/3N4/4P3/8/4K3 w", -1),
        ("4k3/8/5b2/8/3N4/4P3/8/4K3 w", -1),  # a trade is no threat
        ("8/8/8/3k4/3N4/4P3/8/4K3 w", -1),
    ],
)
def test_a_threat_is_a_capture_that_would_win_material(position, square):
    assert threatened(node_of(fen.read(position + " - - 0 1"))) == square


def test_a_move_from_elsewhere_is_tried_only_where_it_can_be_made():
    for node in map(node_of, positions()[::4]):
        passed = {move for move in range(4096) if is_quiet_move(node[0], node[3], move)}
        missed = {*quiets(node)} - passed
        assert passed <= {*quiets(node)}
        assert all(move > 4095 or abs((move >> 6) - (move & 63)) in (2, 16) for move in missed)


def test_it_gives_its_queen_to_mate_and_underpromotes(hurried):
    match = after(position="r6k/6pp/7N/8/8/1Q6/6PP/6K1 w - - 0 1")
    assert score("chess", match.view(0), 6)[0] == ("b3g8", MATE - 3)
    assert chosen(after(position="8/k1P5/2K5/8/8/8/8/8 w - - 0 1"), 6) == "c7c8r"


def test_it_saves_a_lost_game_by_perpetual_check(hurried):
    match = after(position="6k1/6p1/8/7Q/8/7K/1r6/q7 w - - 0 1")
    assert score("chess", match.view(0), 6)[0] == ("h5e8", 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "position", ["8/8/8/3k4/8/8/8/R3K3 w - - 0 1", "4k3/8/4K3/8/8/8/4P3/8 w - - 0 1"]
)
def test_it_wins_with_a_rook_or_a_pawn(hurried, position):
    match = after(position=position)
    while match.turn is not None:
        match.play(chosen(match, 3 if match.turn else 6))
    assert (match.result.winners, match.result.reason) == ((0,), "checkmate")


def test_it_answers_an_offer(hurried):
    for seat, reply in ((0, "decline_draw"), (1, "accept_draw")):
        match = after(position=QUEEN_UP)
        match.play("offer_draw", seat=1 - seat)
        assert choose("chess", match.view(seat), 6) == reply


def test_its_search_is_the_same_everywhere_and_keeps_to_its_budget():
    game = game_of(after(position=BUSY).view(0).table)
    *_, (found, search) = think(game, deep.SKILL._replace(nodes=8_000), Chance(""), bool)
    assert (*found, search.nodes) == (808, -87, 5, 8000)


@pytest.mark.parametrize("position", [BUSY, "k7/8/1qqqqqqq/1QQQQQQQ/1qq5/1QQ5/8/K7 w - - 0 1"])
def test_out_of_time_it_stops_at_once_with_a_legal_move(position):
    view = after(position=position).view(0)
    *_, (_, search) = think(game_of(view.table), deep.SKILL, Chance(""), lambda: True)
    assert search.nodes <= 512
    assert choose("chess", view, 6, time_cap=0) in view.moves
