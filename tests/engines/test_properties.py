"""What holds for every game, variant and number of seats."""

import random

import pytest

from joodi import IllegalAction, Match
from joodi.engines.core import View
from joodi.match.link import ROUTE, write_link
from support.probes import probe
from tests.playouts import play_on, played, short_match, tables

GARBAGE = ["", " ", "?", "draw draw", "a1a1", "9-9 left", "25/30", "meld", "shoot", "٣", "x" * 5000]
SEEDS = ["a", *(pytest.param(f"s{n}", marks=pytest.mark.slow) for n in range(6))]


@pytest.fixture(params=SEEDS)
def seed(request):
    return request.param


@pytest.fixture(params=tables(), ids=lambda table: "-".join(map(str, table)))
def match(request, seed):
    return short_match(*request.param, seed=seed)


def some_moments(match, every=7):
    return (now for count, now in enumerate(play_on(match)) if count % every == 0)


def test_pieces_are_conserved_and_play_ends_within_a_bound(match):
    played(match)

    for step in match.steps[1:]:
        probe(match.game).check_pieces(step.state)
    assert match.turn is None
    assert len(match.result.scores) == match.seats
    assert set(match.result.winners) <= set(range(match.seats))
    with pytest.raises(IllegalAction, match="match_over"):
        match.play("resign", seat=0)


def test_an_illegal_action_changes_nothing(match):
    game, rng = probe(match.game), random.Random(1)
    for _ in some_moments(match):
        before = (match.dumps(), match.position(), match.view(match.turn))
        for action in [*GARBAGE, *(a for a in game.ILLEGAL if a not in before[2].moves)]:
            with pytest.raises(IllegalAction):
                match.play(action)
        with pytest.raises(IllegalAction, match="not_your_turn"):
            match.play(game.random_action(before[2], rng), seat=(match.turn + 1) % match.seats)
        assert (match.dumps(), match.position(), match.view(match.turn)) == before


def test_listed_moves_are_sorted_legal_and_only_for_the_seat_to_act(match):
    for _ in some_moments(match):
        moves, here = match.view(match.turn).moves, len(match.steps) - 1
        assert moves == sorted(set(moves))
        others = [seat for seat in (None, *range(match.seats)) if seat != match.turn]
        assert all(match.view(seat).moves == [] for seat in others)
        for move in moves[:20]:
            match.play(move)
            match.rewind(here)


def test_a_record_and_a_link_replay_to_the_same_states(match):
    played(match)

    for text in (match.dumps(), ROUTE + write_link(match.record)):
        again = Match.loads(text)
        assert again.steps == match.steps
        assert again.dumps() == match.dumps()


def test_a_position_plays_on_as_it_stood(match):
    for _ in some_moments(match):
        again = Match.new(match.game, match.seats, "other", match.record.options, match.position())
        assert again.position() == match.position()
        assert again.turn == match.turn
        assert again.view(again.turn).moves == match.view(match.turn).moves


def test_views_round_trip_through_json_and_hold_no_seed(match):
    played(match)

    for at in [*range(0, len(match.steps), 5), -1]:
        for seat in (None, *range(match.seats)):
            view = match.view(seat, at)
            assert View.loads(view.dumps()) == view
            assert '"seed"' not in view.dumps()


def test_a_seat_cannot_tell_apart_states_that_differ_in_what_it_cannot_see(match):
    rules, rng = match.rules, random.Random(2)
    for _ in some_moments(match):
        for seat in (None, *range(match.seats)):
            if rules.hidden:
                other = probe(match.game).reshuffled(match.state, seat, rng)
                assert rules.table(other, seat) == match.view(seat).table
            else:
                assert match.view(seat).table == match.view(None).table


def test_rewinding_cannot_change_a_deal_or_a_roll(match):
    steps = list(played(match, 60).steps)
    log = list(match.record.log)

    match.rewind(0)
    for entry in log:
        match.play(entry.action.partition(" = ")[0], entry.seat)

    assert match.steps == steps
