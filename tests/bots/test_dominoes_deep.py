"""Level 6 of dominoes."""

import json
import random
from dataclasses import replace
from hashlib import sha256
from itertools import islice

import pytest

from joodi import Match
from joodi.bots import choose, score
from joodi.bots.dominoes import deep
from joodi.bots.dominoes.bits import INDEX, SUIT, count, mask
from joodi.bots.dominoes.deep.endgame import solved
from joodi.bots.dominoes.deep.outlook import Outlook
from joodi.bots.dominoes.search import OPENERS_EDGE, standing
from joodi.bots.effort import Effort
from joodi.coach.reviewing import judge
from joodi.engines.core import Chance, View
from joodi.engines.dominoes.state import names
from support.probes.dominoes import reshuffled
from tests.playouts import play_on, played, tables

TABLES = [(variant, seats) for game, variant, seats in tables() if game == "dominoes"]
EVERY_TABLE = pytest.mark.parametrize(("variant", "seats"), TABLES)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(deep, "WORK", 500)


def new(variant, seats, seed, **options):
    return Match.new("dominoes", seats, seed, {"variant": variant, **options})


def at_a_choice(match, steps):
    played(match, steps)
    while len((view := match.view(match.turn)).moves) < 2:
        match.play(view.moves[0])
    return view


def true_deal(state):
    return [mask(names(hand)) for hand in state.hands], [
        mask(names((tile,))) for tile in reversed(state.bank)
    ]


@pytest.mark.parametrize(
    ("variant", "seats", "digest"),
    [
        ("standard", 2, "9428eb2a7754"),
        ("partners", 4, "5300aca963e5"),
        ("aznif", 2, "54de4b3c8dd9"),
        ("aznif_partners", 4, "26d60dc31282"),
    ],
)
def test_levels_1_to_5_and_the_ordinary_verdict_keep_their_values(variant, seats, digest):
    found = []
    for steps in (5, 12):
        view = at_a_choice(new(variant, seats, "pinned"), steps)
        for level in range(1, 6):
            found.append([tuple(each) for each in score("dominoes", view, level, "pinned")])
        found.append(judge(view, view.moves[-1], 0))
    assert sha256(repr(found).encode()).hexdigest()[:12] == digest


@EVERY_TABLE
def test_it_scores_every_legal_move_through_a_round_and_into_the_next(variant, seats, hasty):
    match = new(variant, seats, "legal")
    while not match.result and (match.state.round == 1 or len(match.state.events) < 3):
        view = match.view(match.turn)
        actions, values = zip(*score("dominoes", view, 6, "seed"))
        assert sorted(actions) == view.moves
        assert list(values) == sorted(values, reverse=True)
        assert 1 >= values[0] >= values[-1] >= -1
        match.play(actions[0])


@EVERY_TABLE
def test_its_values_depend_on_the_seats_view_and_the_seed_alone(variant, seats, hasty):
    match = new(variant, seats, "no peeking")
    view = at_a_choice(match, 4)
    other = reshuffled(match.state, view.seat, random.Random(1))
    assert other.hands != match.state.hands
    again = View.loads(replace(view, table=match.rules.table(other, view.seat)).dumps())
    assert score("dominoes", again, 6, "seed") == score("dominoes", view, 6, "seed")


def test_with_no_time_left_it_tries_one_deal(monkeypatch):
    view, tried, value = at_a_choice(new("partners", 4, "no time"), 5), [], Outlook.value
    monkeypatch.setattr(Outlook, "value", lambda *given: tried.append(given[1]) or value(*given))
    assert choose("dominoes", view, 6, "seed", time_cap=0) in view.moves
    assert len(set(map(id, tried))) == 1


def engines_value(match, seat):
    """Once a round is over."""
    state, teams = match.steps[-1].state, match.view(seat).table["teams"]
    if match.result:
        winners = match.result.winners
        return (1.0 if seat in winners else -1.0) if winners else 0.0
    state = next(step.state for step in reversed(match.steps) if step.state.ending)
    scores = [s + OPENERS_EDGE * (at in state.ending.winners) for at, s in enumerate(state.scores)]
    theirs = max(each for team, each in zip(teams, scores) if team != teams[seat])
    return standing(scores[seat], theirs, match.view(seat).options["target"])


@pytest.mark.parametrize(
    ("variant", "seats", "options"),
    [
        *((*table, {}) for table in TABLES),
        ("standard", 2, {"early_block": True}),
        ("standard", 3, {"target": 0}),
        ("aznif", 2, {"target": 0}),
    ],
)
def test_a_playout_is_the_round_that_the_engine_plays_with_the_nets_moves(variant, seats, options):
    """In the engine's round each seat has only its view, so a playout cannot be peeking either."""
    for number in range(6):
        match = new(variant, seats, f"playout {number}", **options)
        view = at_a_choice(match, 1)
        outlook, move = Outlook(view), view.moves[0]
        value = outlook.value(true_deal(match.state), outlook.lays[move])
        match.play(move)
        while not match.result and match.state.round == 1:
            seen = match.view(match.turn)
            move = seen.moves[0]
            if len(seen.moves) > 1:
                move = nets_move(seen, outlook.net)
            match.play(move)
        assert value == engines_value(match, view.seat)


def nets_move(view, net):
    outlook = Outlook(view)
    lays = outlook.now.lays(outlook.hand)
    assert set(lays) == set(outlook.lays.values())
    merits = net.merits(outlook.now, outlook.hand, lays)
    return next(
        move for move, lay in outlook.lays.items() if lay == lays[merits.index(max(merits))]
    )


def minimax(match, seat):
    if match.result:
        return engines_value(match, seat)
    here, values = len(match.steps) - 1, []
    best = max if match.turn == seat else min
    for move in match.view(match.turn).moves:
        match.play(move)
        values.append(minimax(match, seat))
        match.rewind(here)
    return best(values)


def test_with_the_bank_empty_its_values_are_those_of_best_play_through_the_engine():
    tested = 0
    for number in range(60):
        for match in play_on(new("standard", 2, f"ending {number}", target=0)):
            if match.state.bank or sum(map(len, match.state.hands)) > 11:
                continue
            view, here = match.view(match.turn), len(match.steps) - 1
            if len(view.moves) > 1:
                for move, value in score("dominoes", view, 6):
                    match.play(move)
                    assert value == minimax(match, view.seat)
                    match.rewind(here)
                tested += 1
                break
    assert tested >= 3


def test_an_ending_too_long_to_search_is_played_out_instead(monkeypatch):
    hands = [names(tuple((a, b) for a in range(7) for b in range(a + 1))[at:-1:2]) for at in (0, 1)]
    position = json.dumps({"hands": hands, "line": ["6-6"]})
    view = Match.new("dominoes", 2, "long", {}, position).view(0)
    monkeypatch.setattr(deep.endgame, "MOST_POSITIONS", 500)
    assert solved(Outlook(view), Effort(6, Chance(""))) is None
    assert choose("dominoes", view, 6) in view.moves


def after_a_lead(tile, seat):
    hands = [
        ["0-0", "1-0", "1-1", "2-0", "2-1", "2-2", "5-0"],
        ["3-0", "3-1", "3-2", "3-3", "4-0", "4-1", "4-2"],
        ["5-5", "4-4", "4-3", "5-1", "5-2", "5-3", "5-4"],
        ["6-0", "6-1", "6-2", "6-3", "6-4", "6-5", "6-6"],
    ]
    position = json.dumps({"hands": hands, "turn": 2, "round": 2})
    match = Match.new("dominoes", 4, "lead", {"variant": "partners"}, position)
    match.play(f"{tile} left")
    return match.view(seat)


def mean_held(view, seat, tiles):
    dealt = list(islice(Outlook(replace(view, moves=[])).deals(Chance("read")), 200))
    held = sum(times * count(hands[seat] & tiles) for times, (hands, _) in dealt)
    return held / sum(times for times, _ in dealt)


def test_a_partner_who_leads_a_double_is_likely_to_hold_its_suit():
    # Five fives among twenty unseen tiles: six tiles taken blindly would hold 1.5.
    assert mean_held(after_a_lead("5-5", 0), 2, SUIT[5]) > 1.7


def test_a_light_lead_does_not_rule_out_heavy_tiles():
    heavy = sum(1 << INDEX[tile] for tile in ("6-5", "6-4", "5-4", "6-3"))
    # Six tiles taken blindly would hold 1.2 of these.
    assert mean_held(after_a_lead("5-1", 0), 2, heavy) > 0.9


@pytest.mark.parametrize("variant", ["standard", "aznif"])
def test_a_history_that_cannot_be_still_gets_a_legal_move(variant, hasty):
    luck = random.Random(variant)
    hands = [["6-0", "4-3", "5-5", "3-1", "0-0", "1-0"], ["2-2", "4-1", "4-2", "5-1", "5-2"]]
    line = ["6-6", "6-2", "2-3", "3-3"]
    lays = ["6-6 left", "6-2 left", "6-2 right", "3-2 right", "3-3 right", "6-6 right", "5-0 left"]
    for _ in range(40):
        actions = luck.choices([*lays, "draw", "draw", "pass"], k=luck.randrange(1, 9))
        events = [[luck.randrange(2), action, luck.sample(range(7), 2)] for action in actions]
        position = json.dumps({"hands": hands, "line": line, "events": events})
        view = Match.new("dominoes", 2, "odd", {"variant": variant}, position).view(0)
        assert choose("dominoes", view, 6) in view.moves
