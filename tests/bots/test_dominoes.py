import json
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import or_

import pytest

from joodi import Match
from joodi.bots import choose, score
from joodi.bots.dominoes.aznif import AznifRound
from joodi.bots.dominoes.bits import INDEX, SUIT, count, mask
from joodi.bots.dominoes.ends import ends_of
from joodi.bots.dominoes.guess import deals, places
from joodi.bots.dominoes.search import OPENERS_EDGE, standing
from joodi.engines.core import Chance
from joodi.engines.dominoes.state import names
from support.greedy.dominoes import heaviest, highest_score
from support.policies import bot
from tests.playouts import play_on, played

TABLES = [
    (2, "standard"),
    (3, "standard"),
    (4, "standard"),
    (4, "partners"),
    (2, "aznif"),
    (3, "aznif"),
    (4, "aznif_partners"),
]


def one_round(seats, variant, seed):
    return Match.new("dominoes", seats, seed, {"variant": variant, "target": 0})


def sample(view, number):
    return list(islice(deals(view, places(view, True), Chance("sample")), number))


@pytest.mark.parametrize(("seats", "variant"), TABLES)
def test_the_true_hands_are_never_ruled_out(seats, variant):
    for number in range(8):
        for match in play_on(one_round(seats, variant, f"truth {number}")):
            spots = places(match.view(0), True)
            for seat in range(1, seats):
                odds = [spot.odds for spot in spots if spot.seat == seat]
                oldest_first = [INDEX[name] for name in names(match.state.hands[seat])]
                assert len(odds) == len(oldest_first)
                assert all(each[tile] for each, tile in zip(odds, oldest_first))


@pytest.mark.parametrize(("seats", "variant"), TABLES)
def test_every_sampled_deal_is_whole_and_respects_the_last_draw_or_pass(seats, variant):
    checked = 0
    for number in range(4):
        for match in play_on(one_round(seats, variant, f"sample {number}")):
            view = match.view(0)
            last = view.table["events"][-1:]
            if not last or not last[0]["seat"] or last[0]["action"] not in ("draw", "pass"):
                continue
            lacking = reduce(or_, (SUIT[end] for end in last[0]["ends"]))
            for hands, bank in sample(view, 10):
                assert [count(hand) for hand in hands] == view.table["held"]
                assert sum(hands) + sum(bank) + mask(names(match.state.layout.tiles)) == 2**28 - 1
                assert count(hands[last[0]["seat"]] & lacking) <= (last[0]["action"] == "draw")
                checked += 1
    assert checked


def test_nobody_is_dealt_a_double_above_the_one_that_opened_round_one():
    openings = (played(one_round(2, "standard", f"lead {n}"), 1) for n in range(99))
    match = next(each for each in openings if names(each.state.line) == ["3-3"])
    higher = mask(["4-4", "5-5", "6-6"])
    assert not any(sum(hands) & higher for hands, _ in sample(match.view(match.turn), 100))


def test_a_partners_lead_makes_its_suit_likelier_in_that_hand():
    hands = [
        ["0-0", "1-0", "1-1", "2-0", "2-1", "2-2", "3-0"],
        ["3-1", "3-2", "3-3", "4-0", "4-1", "4-2", "4-3"],
        ["5-5", "4-4", "5-0", "5-1", "5-2", "5-3", "5-4"],
        ["6-0", "6-1", "6-2", "6-3", "6-4", "6-5", "6-6"],
    ]
    position = json.dumps({"hands": hands, "turn": 2, "round": 2})
    match = Match.new("dominoes", 4, "lead", {"variant": "partners"}, position)
    match.play("5-5 left")

    fives = sum(count(dealt[2] & SUIT[5]) for dealt, _ in sample(match.view(0), 400)) / 400

    # Six fives among twenty unseen tiles: six tiles taken blindly would hold 1.8.
    assert fives > 2.1


def wins_by_force(match, seat):
    """Minimax through the engine itself."""
    if match.result:
        return seat in match.result.winners
    here, ours, results = len(match.steps) - 1, match.turn == seat, []
    for move in match.view(match.turn).moves:
        match.play(move)
        results.append(wins_by_force(match, seat))
        match.rewind(here)
    return any(results) if ours else all(results)


@pytest.mark.parametrize(
    ("variant", "rounds", "most"),
    [("standard", 150, 9), pytest.param("aznif", 900, 7, marks=pytest.mark.slow)],
)
def test_with_the_bank_empty_level_5_never_lets_a_forced_win_go(variant, rounds, most):
    tested = 0
    for number in range(rounds):
        for match in play_on(one_round(2, variant, f"ending {number}")):
            view = match.view(match.turn)
            if view.table["bank"] or sum(view.table["held"]) > most or len(view.moves) < 2:
                continue
            if wins_by_force(match, view.seat):
                match.play(choose("dominoes", view, 5))
                assert wins_by_force(match, view.seat)
                tested += 1
            break
    assert tested >= 5


def facing_6_3(**more):
    hands = [
        ["6-0", "4-3", "5-5", "3-1", "0-0", "1-0", "2-0"],
        ["2-2", "4-1", "4-2", "4-4", "5-1", "5-2"],
    ]
    position = json.dumps({"hands": hands, "line": ["6-3"], **more})
    return Match.new("dominoes", 2, "facing", {}, position).view(0)


def test_a_history_that_cannot_be_still_gets_a_legal_move():
    view = facing_6_3(events=[[1, "pass", [a, a + 1]] for a in range(6)])
    assert choose("dominoes", view, 5) in view.moves


@pytest.mark.parametrize("policy", [heaviest, bot(2)])
def test_the_heaviest_tile_is_the_one_with_most_pips(policy):
    assert policy(facing_6_3(), "seed") == "4-3 right"


def test_every_legal_move_is_scored_best_first():
    actions, values = zip(*score("dominoes", facing_6_3(), 4))
    assert sorted(actions) == ["3-1 right", "4-3 right", "6-0 left"]
    assert list(values) == sorted(values, reverse=True)


def test_the_bots_ends_of_aznif_follow_the_engines():
    for number in range(6):
        for match in play_on(one_round(2, "aznif", f"ends {number}")):
            view, layout = match.view(match.turn), match.state.layout
            if layout.line and " " in view.moves[0]:
                outcomes = {AznifRound(view, False).outcome(move) for move in view.moves}
                after = ends_of(layout).after
                hand = [INDEX[tile] for tile in view.table["hand"]]
                assert outcomes == {(tile, ends) for tile in hand for ends in after.get(tile, ())}
                assert ends_of(layout).points == layout.points


def aznif_table(hand, other, line, **more):
    position = json.dumps({"hands": [hand.split(), other.split()], "line": line.split(), **more})
    return Match.new("dominoes", 2, "aznif", {"variant": "aznif"}, position)


@pytest.mark.parametrize("policy", [highest_score, bot(2)])
def test_the_greedy_player_of_aznif_takes_points_before_weight(policy):
    other = "0-0 1-0 1-1 2-0 2-1 2-2 4-4 5-5 4-0 5-0 4-1"
    assert policy(aznif_table("6-5 6-2", other, "6-3").view(0), "a") == "6-2 left"
    assert policy(aznif_table("6-5 6-1", other, "6-3").view(0), "a") == "6-5 left"


def test_in_aznif_a_score_not_taken_makes_its_tile_unlikely():
    match = aznif_table("0-0 1-0 1-1 2-0 2-1 2-2 4-4", "6-5 5-5 4-0 5-0 4-1 5-1", "6-3", turn=1)
    match.play("6-5 left")
    hands = [dealt[1] for dealt, _ in sample(match.view(0), 400)]
    scoring, plain = (sum(hand >> INDEX[tile] & 1 for hand in hands) for tile in ("6-2", "6-1"))
    assert 2 * scoring < plain


@pytest.mark.parametrize(("seats", "variant"), TABLES[4:])
def test_the_bot_counts_a_round_of_aznif_as_the_engine_does(seats, variant):
    """From the last choice of a round on, a playout has only forced moves to follow."""
    for number in range(8):
        match = played(one_round(seats, variant, f"count {number}"))
        steps = range(len(match.steps) - 1, 1, -1)
        views = ((at, match.view(match.steps[at].seat, at - 1)) for at in steps)
        at, view = next((at, view) for at, view in views if len(view.moves) > 1)
        rest = AznifRound(replace(view, options={"target": 999}), careful=False)
        state, scores = match.steps[at].state, list(match.result.scores)
        hands = [mask(names(hand)) for hand in state.hands]
        bank = [mask(names((tile,))) for tile in state.bank]
        for seat in match.state.ending.winners:
            scores[seat] += OPENERS_EDGE
        theirs = max(score for team, score in zip(rest.teams, scores) if team != rest.team)
        value = rest.play_out(hands, bank, ends_of(state.layout), view.seat)
        assert value == standing(scores[view.seat], theirs, 999)
