"""What each sentence says of its position is true. A new step needs a claim here."""

import chess
import pytest

from joodi import IllegalAction, Match
from joodi.engines.billiards.angles import bearing
from joodi.engines.billiards.shot import read_shot
from joodi.engines.fifty_one import melding_for
from joodi.engines.fifty_one.solver import arrange
from joodi.guide.script import script_of

from .walking import at_step, do_step

MELDING = melding_for({"variant": "standard"})


class Moment:
    """The player's view when a sentence shows, and after they have done what it asks."""

    def __init__(self, game, name):
        self.game, self.name, walk = game, name, at_step(game, name)
        self.step, self.view, match = walk.step, walk.match.view(0), walk.match
        self.seen, self.said = self.view.table, [step.action for step in match.steps]
        do_step(walk)
        self.after = match.view(0)

    def default(self, option):
        return Match.new(self.game).rules.options[option]


def best(m):
    """What Arrange finds."""
    found, _ = arrange(m.seen["hand"], MELDING, m.seen["opened"][0])
    return sorted(sorted(meld.cards) for meld in found.melds)


def worth(cards):
    return MELDING.value(MELDING.read(cards.split()))


def useless(m, card):
    others = [each for each in m.seen["hand"] if each != card]
    fits = any(move.startswith(("add", "swap")) and card in move for move in m.view.moves)
    return m.after.action == f"discard {card}" and not fits and card[0] not in "".join(others)


def tiles(m):
    return {move.split()[0] for move in m.view.moves}


def ends(view):
    return view.table["line"][0][0], view.table["line"][-1][-1]


def board(view):
    return chess.Board(view.table["fen"])


def san(m):
    return board(m.view).san(chess.Move.from_uci(m.step.do[0]))


def white(view, point):
    return view.table["points"][0][point - 1]


def black(view, point):
    """By White's numbers."""
    return view.table["points"][1][24 - point]


def potted(m):
    """The script's own shot sends the ringed ball to the ringed pocket."""
    ringed = [int(key.partition(":")[2]) for key in m.step.show]
    return m.after.table["last"]["pots"] == [ringed]


def towards(m, ball):
    (x, y), (to_x, to_y) = m.seen["balls"][0], m.seen["balls"][ball]
    return bearing(to_x - x, to_y - y)


def must_call(m):
    with pytest.raises(IllegalAction) as refusal:
        at_step(m.game, m.name).play("shoot 15000 200 0 0")
    return refusal.value.reason == "must_call"


CLAIMS = {
    "fifty_one": {
        "aim": lambda m: len(m.seen["hand"]) == 14,
        "run": lambda m: best(m) in ([], [["6D", "7D", "8D"]]) and worth("6D 7D 8D"),
        "draw": lambda m: m.view.moves == ["draw"],
        "set": lambda m: m.seen["hand"][-1] == "KC" and ["KC", "KH", "KS"] in best(m),
        "worth": lambda m: (worth("KS KH KC"), worth("6D 7D 8D")) == (30, 21),
        "open": lambda m: (
            best(m) == [["6D", "7D", "8D"], ["KC", "KH", "KS"]]
            and sum(meld["value"] for meld in m.after.table["melds"]) == 51
        ),
        "discard": lambda m: useless(m, "2S") and m.after.turn == 1,
        "take": lambda m: m.seen["discards"][-1] == "4S" and {"4H", "4C"} <= {*m.seen["hand"]},
        "lay": lambda m: m.seen["opened"][0] and best(m) == [["4C", "4H", "4S"]],
        "add": lambda m: (
            m.seen["melds"][2]["owner"] == 1
            and [card[0] for card in m.after.table["melds"][2]["cards"]] == ["A"] * 4
        ),
        "discard_again": lambda m: useless(m, "7H"),
        "draw_again": lambda m: len(m.seen["hand"]) == 4,
        "joker": lambda m: "9S" in str(m.seen["melds"][3]["jokers"]),
        "swap": lambda m: m.seen["hand"][-1] == "9S" and "JK" in m.after.table["hand"],
        "use_joker": lambda m: (
            best(m) == [["9C", "JK", "QC", "TC"]]
            and "JC" in str(m.after.table["melds"][-1]["jokers"])
        ),
        "go_out": lambda m: len(m.seen["hand"]) == 1 and m.default("rounds") == 5,
    },
    "dominoes": {
        "aim": lambda m: len(m.seen["hand"]) == 7,
        "lead": lambda m: tiles(m) == {"6-6"},
        "match": lambda m: (ends(m.view), ends(m.after)) == (("6", "3"), ("6", "2")),
        "both_ends": lambda m: (
            {"5-2 left", "5-2 right"} <= {*m.view.moves} and "2" not in ends(m.after)
        ),
        "they_drew": lambda m: m.said[-3:] == ["draw", "draw", "5-4 right"],
        "raised": lambda m: m.after.action.startswith("5-1"),
        "stuck": lambda m: m.view.moves == ["draw"] and ends(m.view) == ("0", "4"),
        "drawn": lambda m: m.said[-1] == "draw" and tiles(m) == {"4-1"},
        "double": lambda m: m.after.action.startswith("3-3"),
        "plan": lambda m: tiles(m) == {"6-2", "5-3"} == {*m.seen["hand"]} and "3" in ends(m.after),
        "go_out": lambda m: m.seen["hand"] == ["5-3"] and m.default("target") == 101,
    },
    "chess": {
        "aim": lambda m: board(m.view) == chess.Board() and m.step.show == ("e8",),
        "pawn": lambda m: san(m) == "e4",
        "knight": lambda m: san(m) == "Nf3",
        "pawn_takes": lambda m: san(m) == "exd5" and board(m.view).piece_type_at(chess.D5) == 1,
        "bishop": lambda m: san(m) == "Bc4",
        "check": lambda m: (
            [board(m.view).piece_at(at).symbol() for at in board(m.view).checkers()] == ["b"]
        ),
        "king": lambda m: san(m) == "Kxf2" and not board(m.view).attackers(chess.BLACK, chess.F2),
        "rook": lambda m: san(m) == "Re1",
        "takes": lambda m: san(m) == "Nxe5" and board(m.view).piece_type_at(chess.E5) == 1,
        "queen": lambda m: san(m) == "Qf3",
        "mate": lambda m: (
            san(m) == "Qxf7#"
            and list(board(m.after).attackers(chess.WHITE, chess.F7)) == [chess.E5]
        ),
    },
    "tawli": {
        "way": lambda m: white(m.view, 24) == 2 and m.seen["pips"] == [167, 167],
        "home": lambda m: {*m.step.show} == {f"point:{n}" for n in (1, 2, 3, 4, 5, 6)},
        "move": lambda m: (
            m.seen["dice"] == [3, 1] and (white(m.view, 5), white(m.after, 5)) == (0, 2)
        ),
        "closed": lambda m: white(m.view, 5) == 2,
        "hit": lambda m: (
            (m.seen["dice"], black(m.view, 7)) == ([6, 1], 1)
            and (m.after.table["bar"], white(m.after, 7)) == ([0, 1], 2)
        ),
        "enter": lambda m: (
            (m.seen["dice"], m.seen["bar"]) == ([6, 5], [0, 1])
            and min(white(m.view, 6), white(m.view, 5)) >= 2
        ),
        "bear_off": lambda m: (
            (m.seen["dice"], sum(m.seen["points"][0][6:])) == ([6, 4], 1)
            and (m.seen["off"][0], m.after.table["off"][0]) == (0, 1)
        ),
        "double": lambda m: (
            len({*m.seen["dice"]}) == 1 and m.seen["off"][0] == 11 and m.default("target") == 3
        ),
    },
    "billiards": {
        "break": lambda m: m.seen["breaking"] and all(m.seen["balls"]),
        "groups": lambda m: m.seen["groups"] == ["solids", "stripes"],
        "power": lambda m: potted(m) and read_shot(m.step.do[0][6:]).angle == towards(m, 1),
        "aim": lambda m: potted(m) and m.step.show[0] == "ball:2",
        "in_hand": lambda m: (
            potted(m)
            and (m.seen["last"]["seat"], m.seen["last"]["foul"]) == (1, "scratch")
            and (m.seen["hand"], m.seen["targets"]) == ("anywhere", [3])
        ),
        "eight": lambda m: potted(m) and must_call(m),
    },
}


@pytest.mark.parametrize("game", CLAIMS)
def test_each_sentence_is_true_of_its_position(game):
    names = [step.name for step in script_of(game).steps]
    assert names == list(CLAIMS[game])
    assert [name for name in names if not CLAIMS[game][name](Moment(game, name))] == []
