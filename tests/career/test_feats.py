"""Each game's feat where it holds, and in a near case where it does not."""

import json
from dataclasses import replace

import pytest

from joodi import Match
from joodi.career.feats import FEATS, catalogue, feats_in
from joodi.career.story import Story, moments
from joodi.engines.dominoes.state import State as Tiles
from joodi.engines.fifty_one.melds import Melding
from joodi.engines.fifty_one.state import State as Cards
from joodi.locales import has
from joodi.match import Entry
from tests.highlights.test_highlights import (
    FAR,
    HOME,
    OPEN,
    SPARE,
    WALL,
    WHOLE,
    billiards,
    blocked,
    chess,
    dominoes,
    fifty_one,
    from_state,
    play,
    tawli,
    tiles,
)
from tests.playouts import short_match, tables

EIGHT = "8 8>2"
RACK = [*range(1, 16)]
SOLIDS_DOWN = [f"{ball} {ball}>0" for ball in range(1, 8)]


def last_tile(scores, theirs="2-2", target=101):
    state = Tiles(scores, 1, (tiles("6-1"), tiles(theirs)), tiles("1-0"), tiles("6-3"))
    return from_state("dominoes", state, ["6-1"], target=target)


def passes(count):
    """The other holds nothing that ever fits, or else one tile that does at the last."""
    theirs = "5-5 4-4" if count == 3 else "5-5 3-2"
    turns = ["6-6 left", "pass", "6-1 left", "pass", "2-1 left"]
    turns += ["pass", "2-0 left"] if count == 3 else ["3-2 left", "3-0 left"]
    mine = "6-6 6-1 2-1 " + ("2-0" if count == 3 else "3-0")
    return dominoes([mine, theirs], "6-0", *turns, bank="")


def mate_at(move):
    return play("chess", f"7k/8/6K1/8/8/8/8/R7 w - - 0 {move}", ["a1a8"])


def bear_off(theirs, scores=(0, 0), **options):
    position = {"checkers": [{1: 1}, theirs], "phase": "move", "dice": [2, 1], "scores": scores}
    match = Match.new("tawli", 2, "seed", options, json.dumps(position), handed=True)
    match.play("1/off")
    return match


def shots(balls, *log, **more):
    """Each is a seat, and its action or the outcome of its shot."""
    start = billiards(balls, **more)
    entries = [
        Entry(seat, text if text[0].isalpha() else f"shoot 0 300 0 0 = {outcome(text)}")
        for seat, text in log
    ]
    return Match(replace(start.record, log=entries))


def outcome(text):
    return text.replace(" ", " 1 1 ", 1).strip()


def own(*outcomes):
    return [(0, each) for each in outcomes]


FINISH = own("call 2", EIGHT)
MISSES = [(0, "1 "), (1, "9 ")]


def snatched(left):
    mine = range(1, left + 1)
    theirs = [(0, "1 "), (1, "9 9>0"), (1, "call 2"), (1, "8 ")]
    return shots([*mine, 9], *theirs, *own(*SOLIDS_DOWN[:left]), *FINISH)


def swept(*winners):
    """A match whose every round starts with its winner's last card."""
    match = Match.new("fifty_one", 2, "seed", {"rounds": len(winners)}, handed=True)
    melds = tuple(Melding().read(cards.split()) for _, cards in OPEN)
    for seat in winners:
        hands = (("4C",), ("2S", "5S", "9S"))[:: -1 if seat else 1]
        state = Cards(hands=hands, stock=("3D",), melds=melds, owners=(seat,) * 3, phase="play")
        state = replace(state, turn=seat, sheet=match.state.sheet)
        match.steps.append(match.steps[0]._replace(state=state))
        match.play("discard 4C")
    return match


def overtaken(behind):
    """Double sixes win a race from so many pips behind."""
    mine, theirs = {24: 4}, {24: 1, 96 - behind - 24: 1}
    match = tawli(mine, theirs, [6, 6], "24/18(4)")
    while not match.view(None).table["ending"]:
        match.hand("6-6" if match.turn == 0 else "2-1")
        match.play(match.view(match.turn).moves[0])
    return match


def opening(melds):
    return fifty_one(f"{melds.replace(',', '')} {SPARE}", f"meld {melds}")


def hand(*actions):
    return fifty_one(f"{WHOLE.replace(',', '')} 4C", f"meld {WHOLE}", *actions, variant="hand")


MAHBOUSA = {"variant": "mahbousa"}
# For seat 0: a match in which the feat holds, and one in which it does not.
CASES = {
    "dominoes.block": (lambda: blocked("1-1", "5-5"), lambda: blocked("5-5", "1-1")),
    "dominoes.double_out": (
        lambda: dominoes(["3-3", "2-2"], "6-3", "3-3"),
        lambda: dominoes(["3-3 6-1", "2-2"], "6-3", "3-3"),
    ),
    "dominoes.both_ends": (
        lambda: dominoes(["6-1", "2-2"], "6-3 3-1", "6-1 left"),
        lambda: dominoes(["6-1", "2-2"], "6-3", "6-1"),
    ),
    "dominoes.six_out": (
        lambda: dominoes(["6-6", "2-2"], "6-3", "6-6"),
        lambda: dominoes(["3-3", "2-2"], "6-3", "3-3"),
    ),
    "dominoes.big_round": (
        lambda: last_tile((0, 0), "6-6 5-5 6-5 4-3"),
        lambda: last_tile((0, 0), "6-6 5-5 6-5 4-2"),
    ),
    "dominoes.three_passes": (lambda: passes(3), lambda: passes(2)),
    "dominoes.comeback": (
        lambda: last_tile((50, 100), "6-6 5-5 6-5 5-4 6-4"),
        lambda: last_tile((51, 100), "6-6 5-5 6-5 5-4 6-4"),
    ),
    "dominoes.to_nil": (
        lambda: last_tile((100, 0)),
        lambda: last_tile((100, 1)),
        lambda: last_tile((50, 0), target=51),
        lambda: last_tile((90, 0)),
    ),
    "chess.mate": (lambda: mate_at(40), lambda: chess(None, "e2e4 resign")),
    "chess.quick_mate": (lambda: mate_at(15), lambda: mate_at(16)),
    "chess.pawn_mate": (lambda: chess("6bk/7p/5KP1/8/8/8/8/8 w - -", "g6g7"), lambda: mate_at(9)),
    "chess.smothered_mate": (
        lambda: chess("6rk/6pp/8/6N1/8/8/8/K7 w - -", "g5f7"),
        lambda: chess("7k/7p/8/6N1/8/8/8/K5R1 w - -", "g5f7"),
    ),
    "chess.knight_fork": (
        lambda: chess("r3k3/8/8/3N4/8/8/8/7K w - -", "d5c7"),
        lambda: chess("r2bk3/8/8/3N4/8/8/8/7K w - -", "d5c7"),
        lambda: chess("r3k3/8/8/8/8/8/8/2Q4K w - -", "c1c6"),
    ),
    "chess.double_check": (
        lambda: chess("4k3/8/8/8/4N3/8/8/K3R3 w - -", "e4f6"),
        lambda: chess("4k3/8/8/8/4N3/8/8/K3R3 w - -", "e4c3"),
    ),
    "chess.en_passant": (
        lambda: chess(None, "e2e4 a7a6 e4e5 d7d5 e5d6"),
        lambda: chess(None, "e2e4 d7d5 e4d5"),
    ),
    "chess.promotion": (
        lambda: chess("8/P7/7k/8/8/8/8/1K6 w - -", "a7a8q resign"),
        lambda: chess("8/P6p/7k/8/8/8/8/1K6 w - -", "a7a8q h6h5 resign"),
    ),
    "tawli.mars": (lambda: bear_off(FAR), lambda: bear_off({6: 14})),
    "tawli.triple": (
        lambda: bear_off({6: 14, 20: 1}, variant="cube"),
        lambda: bear_off(FAR, variant="cube"),
    ),
    "tawli.double_hit": (
        lambda: tawli({13: 2}, {15: 1, 13: 1}, [3, 1], "13/10 13/12"),
        lambda: tawli({13: 2}, {15: 1}, [3, 1], "13/10 13/12"),
    ),
    "tawli.full_prime": (
        lambda: tawli(WALL | {3: 2}, {24: 1}, [6, 5], "10/4 9/4"),
        lambda: tawli(WALL, {24: 1}, [6, 5], "10/4 9/4"),
    ),
    "tawli.closed_home": (
        lambda: tawli(HOME, {"bar": 1}, [6, 1], "7/1 12/11"),
        lambda: tawli(HOME, FAR, [6, 1], "7/1 12/11"),
    ),
    "tawli.mother": (
        lambda: tawli({4: 15}, {24: 1, 6: 14}, [3, 1], "4/1 4/3", **MAHBOUSA),
        lambda: tawli({13: 15}, {15: 1, 6: 14}, [3, 1], "13/10 13/12", **MAHBOUSA),
    ),
    "tawli.comeback": (lambda: overtaken(50), lambda: overtaken(49)),
    "tawli.to_nil": (
        lambda: bear_off(FAR, (4, 0), target=5),
        lambda: bear_off(FAR, (4, 1), target=5),
        lambda: bear_off(FAR, (2, 0), target=3),
    ),
    "billiards.double_pot": (
        lambda: billiards([1, 2, 3, 9], "1 1>0 2>0"),
        lambda: billiards([1, 2, 9], "1 1>0 9>0"),
    ),
    "billiards.big_break": (
        lambda: billiards(RACK, "1 1>0 9>1", breaking=True),
        lambda: billiards(RACK, "1 1>0", breaking=True),
        lambda: billiards(RACK, "1 1>0 9>1 0>2", breaking=True),
    ),
    "billiards.run": (
        lambda: shots([1, 2, 3, 9], *own(*SOLIDS_DOWN[:3]), *FINISH),
        lambda: shots([1, 2, 3, 9], *own("2 2>0"), *MISSES, *own("1 1>0", "3 3>0"), *FINISH),
    ),
    "billiards.clean": (
        lambda: shots([1, 9], *MISSES, *own("1 1>0"), *FINISH),
        lambda: shots([1, 9], (0, "9 "), (1, "9 "), *own("1 1>0"), *FINISH),
    ),
    "billiards.comeback": (lambda: snatched(3), lambda: snatched(2)),
    "billiards.seven_left": (
        lambda: shots(RACK[8:], *FINISH),
        lambda: shots(RACK[9:], *FINISH),
    ),
    "billiards.break_and_run": (
        lambda: shots(RACK, *own(*SOLIDS_DOWN), *FINISH, breaking=True),
        lambda: shots([1, 9], *MISSES, *own("1 1>0"), *FINISH),
    ),
    "fifty_one.joker_taken": (
        lambda: fifty_one("9H 4C 5C", "swap 0 9H", melds=OPEN),
        lambda: fifty_one("TH 4C 5C", "add 0 TH", melds=OPEN),
    ),
    "fifty_one.big_opening": (
        lambda: opening("KS KD KH KC, QS QH QC QD"),
        lambda: opening("KS KD KH KC, 9S 9H 9D, 4H 4C 4D"),
    ),
    "fifty_one.long_run": (
        lambda: opening("8H 9H TH JH QH KH"),
        lambda: opening("9H TH JH QH KH, KS KD KC"),
    ),
    "fifty_one.caught_all": (
        lambda: fifty_one("4C", "discard 4C", melds=OPEN),
        lambda: fifty_one("4C", "discard 4C", melds=[*OPEN, [1, "3H 4H 5H"]]),
    ),
    "fifty_one.hand": (
        lambda: hand("discard 4C"),
        lambda: fifty_one("4C", "discard 4C", melds=OPEN, variant="hand"),
    ),
    "fifty_one.every_round": (lambda: swept(0, 0, 0), lambda: swept(0, 1, 0), lambda: swept(0)),
}


def earned(match, seat):
    return feats_in(Story(list(moments(match)), seat))


@pytest.mark.parametrize("feat", CASES)
def test_a_feat_goes_to_who_did_it_and_not_for_a_near_miss(feat):
    done, *missed = (build() for build in CASES[feat])
    assert feat in earned(done, 0)
    assert feat not in earned(done, 1)
    assert missed and [feat in earned(each, 0) for each in missed] == [False] * len(missed)


def test_every_feat_has_its_cases_and_its_words():
    assert set(CASES) == {f"{game}.{feat}" for game, feats in FEATS.items() for feat in feats}
    feats = [feat for group in catalogue().values() for feat in group]
    assert len(feats) == len(set(feats)) == 50
    assert all(has(f"feats.{feat}.{part}") for feat in feats for part in ("name", "about"))


@pytest.mark.parametrize(("game", "variant", "seats"), tables())
def test_a_match_resigned_at_its_start_earns_nothing_in_any_variant(game, variant, seats):
    match = short_match(game, variant, seats)
    match.play("resign", 0)
    assert [earned(match, seat) for seat in range(seats)] == [[]] * seats
