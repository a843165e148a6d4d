"""Each kind in a position where it holds, and in a near one where it does not."""

import json
from dataclasses import replace

import pytest

from joodi import Match
from joodi.engines.core.registry import GAMES
from joodi.engines.dominoes.state import State as Tiles
from joodi.engines.dominoes.tiles import BY_NAME
from joodi.engines.fifty_one.melds import Melding
from joodi.engines.fifty_one.state import State as Cards
from joodi.highlights import Highlight, highlights, kinds, of_match, plugin
from joodi.match import Entry
from tests.engines.fifty_one import test_konkan, test_partners
from tests.playouts import played, short_match, tables


def play(game, position, actions, variant="standard", seats=2):
    text = position if position is None or isinstance(position, str) else json.dumps(position)
    match = Match.new(game, seats, "seed", {"variant": variant}, text, handed=True)
    for action in actions:
        match.play(action)
    return match


def from_state(game, state, actions, seats=2, **options):
    """A position's text must be one that play could reach. These show only what matters."""
    match = Match.new(game, seats, "seed", options, handed=True)
    match.steps[0] = match.steps[0]._replace(state=state)
    for action in actions:
        match.play(action)
    return match


def tiles(text):
    return tuple(BY_NAME[word] for word in text.split())


def dominoes(hands, line, *actions, bank="6-0 3-0 1-0", **options):
    state = Tiles((0,) * len(hands), 1, tuple(map(tiles, hands)), tiles(bank), tiles(line))
    return from_state("dominoes", state, actions, len(hands), **options)


def blocked(mine, theirs):
    return dominoes([f"6-5 {mine}", theirs], "6-4 4-5", "6-5 right", bank="")


def partners(next_hand, action):
    hands = ["6-1 6-6", next_hand, "3-3", "1-1"]
    return dominoes(hands, "6-3", "6-1", action, bank="", variant="partners")


def draws(count):
    bank = "0-0 2-2 4-4 5-5 5-4 1-0"
    return dominoes(["6-1 6-6", "2-0"], "6-3", "6-1", *["draw"] * count, bank=bank)


def tawli(mine, theirs, dice, action, **more):
    position = {"checkers": [mine, theirs], "phase": "move", "dice": dice}
    return play("tawli", position, [action], **more)


def chess(fen, moves):
    return play("chess", fen and f"{fen} 0 1", moves.split())


def billiards(balls, *outcomes, **more):
    """Each outcome is the first ball touched, then the pots."""
    lying = {ball: [2000 + 1000 * ball, 5000] for ball in (0, 8, *balls)}
    groups = {} if more.get("breaking") else {"groups": ["solids", "stripes"]}
    match = play("billiards", {"balls": lying, **groups, **more}, [])
    log = [
        Entry(0, f"shoot 0 300 0 0 = {each.replace(' ', ' 1 1 ', 1).strip()}") for each in outcomes
    ]
    return Match(replace(match.record, log=log))


def fifty_one(hand, *actions, melds=(), **options):
    state = Cards(
        hands=(tuple(hand.split()), ("2S", "5S", "9S")),
        stock=("3D",),
        melds=tuple(Melding().read(cards.split()) for _, cards in melds),
        owners=tuple(owner for owner, _ in melds),
        phase="play",
    )
    return from_state("fifty_one", state, actions, **options)


def acted(match, *actions):
    for action in actions:
        match.play(action)
    return match


def konkan(*actions):
    return acted(test_konkan.holding(test_konkan.KONKAN), *actions)


FAR = {6: 15}
WALL = {8: 2, 7: 2, 6: 2, 5: 2, 10: 1, 9: 1}
HOME = {6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 7: 1, 1: 1, 12: 1}
OPEN = [[0, "7H 8H JK"], [0, "KS KD KH KC"], [0, "AS AH AD AC"]]
SPARE = "3C 5C 9C 4S 7S"
WHOLE = "2H 3H 4H 5H 6H 7H 8H, KS KD KH KC, AS AH AD"
EIGHT = {"call": {"ball": 8, "pocket": 2}}

# A match, and every highlight of its last action as "kind" for seat 0, or "kind:seat".
CASES = {
    "dominoes": [
        (lambda: dominoes(["6-1", "2-2"], "6-3", "6-1"), "out"),
        (lambda: dominoes(["6-1 0-0", "2-2"], "6-3", "6-1"), ""),
        (lambda: dominoes(["6-1", "6-6 5-5 6-5 4-3"], "6-3", "6-1"), "big_round out"),
        (lambda: dominoes(["6-1", "6-6 5-5 6-5 4-2"], "6-3", "6-1"), "out"),
        (lambda: dominoes(["6-1", "2-2"], "6-3 3-1", "6-1 left"), "both_ends out"),
        (lambda: dominoes(["3-3", "2-2"], "6-3", "3-3"), "double_out out"),
        (lambda: dominoes(["6-6 0-0", "2-2"], "6-3", "6-6"), "double_six"),
        (lambda: dominoes(["6-6 0-0", "2-2"], "", "6-6"), ""),
        (lambda: draws(3), ""),
        (lambda: draws(4), "long_draw:1"),
        (lambda: draws(5), ""),
        (lambda: blocked("1-1", "5-5"), "block"),
        (lambda: blocked("5-5", "1-1"), "bad_block"),
        (lambda: blocked("2-2", "3-1"), "tie"),
        (lambda: partners("5-5 4-2", "pass"), "forced_pass"),
        (lambda: partners("5-5 3-0", "3-0"), ""),
    ],
    "tawli": [
        (lambda: tawli({1: 1}, FAR, [2, 1], "1/off"), "mars"),
        (lambda: tawli({1: 1}, {6: 14}, [2, 1], "1/off"), "round"),
        (lambda: tawli({13: 2}, {15: 1}, [3, 1], "13/10 13/12"), "hit"),
        (lambda: tawli({13: 2}, {16: 1}, [3, 1], "13/10 13/12"), ""),
        (lambda: tawli({13: 2}, {15: 1, 13: 1}, [3, 1], "13/10 13/12"), "double_hit"),
        (lambda: tawli({13: 4}, {15: 1}, [3, 3], "13/10(4)"), "lucky_double hit"),
        (lambda: tawli({13: 4}, {10: 4}, [6, 6], "13/7(4)"), "lucky_double"),
        (lambda: tawli({13: 4}, {10: 4}, [1, 1], "13/12(4)"), ""),
        (lambda: tawli({13: 4}, {10: 6}, [6, 6], "13/7(4)"), ""),
        (lambda: tawli(WALL, {24: 1}, [6, 5], "10/4 9/4"), "prime"),
        (lambda: tawli(WALL, FAR, [6, 5], "10/4 9/4"), ""),
        (lambda: tawli(HOME, {"bar": 1}, [6, 1], "7/1 12/11"), "closed_home prime"),
        (lambda: tawli(HOME, FAR, [6, 1], "7/1 12/11"), ""),
        (lambda: tawli({"bar": 1}, {6: 2, 5: 2}, [6, 5], "pass"), "shut_out"),
        (lambda: tawli({24: 1}, {7: 2, 6: 2}, [6, 5], "pass"), ""),
        (lambda: tawli({13: 15}, {15: 1, 6: 14}, [3, 1], "13/10 13/12", variant="mahbousa"), "pin"),
        (
            lambda: tawli({4: 15}, {24: 1, 6: 14}, [3, 1], "4/1 4/3", variant="mahbousa"),
            "mother pin",
        ),
    ],
    "chess": [
        (lambda: chess(None, "f2f3 e7e5 g2g4 d8h4"), "mate:1"),
        (lambda: chess(None, "f2f3 e7e5 a2a3 d8h4"), "check:1"),
        (lambda: chess("6rk/6pp/8/6N1/8/8/8/K7 w - -", "g5f7"), "smothered_mate mate"),
        (lambda: chess("7k/8/8/6Q1/8/8/8/K7 w - -", "g5g6"), "stalemate"),
        (lambda: chess("r3k3/8/8/3N4/8/8/8/7K w - -", "d5c7"), "fork check"),
        (lambda: chess("r2bk3/8/8/3N4/8/8/8/7K w - -", "d5c7"), "check"),
        (lambda: chess("8/P7/7k/8/8/8/8/1K6 w - -", "a7a8q"), "promotion"),
        (lambda: chess("4k3/8/8/8/8/8/8/4K2R w K -", "e1g1"), "castle"),
        (lambda: chess("4k3/8/8/8/8/8/8/4K2R w K -", "e1f1"), ""),
        (lambda: chess(None, "e2e4 a7a6 e4e5 d7d5 e5d6"), "en_passant"),
        (lambda: chess(None, "e2e4 d7d5 e4d5"), ""),
        (lambda: chess("4k3/8/8/8/4N3/8/8/K3R3 w - -", "e4f6"), "double_check check"),
        (lambda: chess("7k/8/8/3q4/8/8/8/1K1Q4 w - -", "d1d5"), "queen_won"),
        (lambda: chess("7k/8/4p3/3q4/8/8/8/1K1Q4 w - -", "d1d5"), ""),
        (lambda: chess("7k/8/8/3q4/8/8/8/1K1R4 w - -", "d1d5"), ""),
    ],
    "billiards": [
        (lambda: billiards([1, 2, 9], "1 1>0"), "pot"),
        (lambda: billiards([1, 2, 9], "1 9>0"), ""),
        (lambda: billiards([1, 2, 3, 9], "1 1>0 2>0"), "double_pot"),
        (lambda: billiards([1, 2, 9], "1 1>0 9>0"), "pot"),
        (lambda: billiards([1, 2, 3, 9], "1 1>0", "2 2>0"), "run pot"),
        (lambda: billiards([1, 9], "1 1>0"), "on_the_eight pot"),
        (lambda: billiards([1, 2, 9], "1 1>0 0>0"), "scratch"),
        (lambda: billiards([1, 2, 9], "9 1>0"), "foul"),
        (lambda: billiards([9], "8 8>2", **EIGHT), "eight"),
        (lambda: billiards([9], "8 8>3", **EIGHT), "eight_lost"),
        (lambda: billiards([*range(1, 16)], "1 1>0", breaking=True), "break_pot"),
        (lambda: billiards([*range(1, 16)], "1 ", breaking=True), ""),
    ],
    "fifty_one": [
        (lambda: fifty_one(f"KS KD KH QS QH QC {SPARE}", "meld KS KD KH, QS QH QC"), "opening"),
        (
            lambda: fifty_one(
                f"9H TH JH QH KH AH KS KD KC {SPARE}", "meld 9H TH JH QH KH AH, KS KD KC"
            ),
            "big_opening long_run",
        ),
        (lambda: fifty_one(f"2H 3H 4H 5H 6H {SPARE}", "meld 2H 3H 4H 5H 6H", melds=OPEN), ""),
        (lambda: fifty_one("9H 4C 5C", "swap 0 9H", melds=OPEN), "joker_taken"),
        (lambda: fifty_one("TH 4C 5C", "add 0 TH", melds=OPEN), ""),
        (lambda: fifty_one("JK 4C 5C", "discard JK", melds=OPEN), "joker_thrown"),
        (lambda: fifty_one("4C 5C", "discard 4C", melds=OPEN), "last_card"),
        (lambda: fifty_one("4C", "discard 4C", melds=OPEN), "out unopened:1"),
        (lambda: fifty_one("4C", "discard 4C", melds=[*OPEN, [1, "3H 4H 5H"]]), "out"),
        (
            lambda: fifty_one(
                f"{WHOLE.replace(',', '')} 4C", f"meld {WHOLE}", "discard 4C", variant="hand"
            ),
            "hand unopened:1",
        ),
        (lambda: konkan(f"meld {test_konkan.KONKAN}", "discard 4C"), "konkan unopened:1"),
        (test_konkan.announced, "announced"),
        (lambda: acted(test_partners.table("4C", other="2D"), "discard 4C"), "out unopened:3"),
    ],
}


def last_highlights(match):
    last = max(at for at, step in enumerate(match.steps) if step.seat in range(match.seats))
    return [each for at, each in of_match(match) if at == last]


@pytest.mark.parametrize(("build", "told"), [case for game in CASES.values() for case in game])
def test_a_step_has_just_its_highlights(build, told):
    found = last_highlights(build())
    assert " ".join(f"{kind}:{seat}" if seat else kind for kind, seat, _ in found) == told


@pytest.mark.parametrize("game", CASES)
def test_every_kind_has_a_case(game):
    told = {word.partition(":")[0] for _, words in CASES[game] for word in words.split()}
    assert told == set(kinds(game))


def test_the_facts_are_those_of_the_step():
    assert last_highlights(chess(None, "f2f3 e7e5 g2g4 d8h4")) == [
        Highlight("mate", 1, {"piece": "q", "moves": 2})
    ]
    assert last_highlights(blocked("1-1", "5-5")) == [Highlight("block", 0, {"points": 10})]
    assert last_highlights(billiards([9, 10], "8 8>2", **EIGHT)) == [
        Highlight("eight", 0, {"left": 2})
    ]


@pytest.mark.parametrize(("game", "variant", "seats"), tables())
def test_a_spectator_sees_the_highlights_that_a_seat_sees(game, variant, seats):
    match = played(short_match(game, variant, seats), 8 if game == "billiards" else 60)
    seen = [
        (at, each)
        for at in range(1, len(match.steps))
        for each in highlights(match.view(0, at - 1), match.view(0, at))
    ]
    assert seen == list(of_match(match))


def test_a_resignation_does_not_tell_the_move_before_it_again():
    assert last_highlights(chess(None, "f2f3 e7e5 a2a3 d8h4 resign")) == []


def test_a_game_may_have_none(monkeypatch):
    monkeypatch.setattr("joodi.engines.core.registry.GAMES", (*GAMES, "sticks"))
    assert plugin.kinds("sticks") == ()
