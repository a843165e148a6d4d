"""The pad, told only what lies on a real table, scores as the engines do."""

from dataclasses import replace

import pytest

from joodi import Match
from joodi.engines.core.registry import variants
from joodi.engines.dominoes import tiles
from joodi.engines.fifty_one import cards, hand, konkan
from joodi.engines.tawli.board import CHECKERS, OFF
from joodi.evening.games import VARIANTS, Game
from joodi.score_pad import entering
from joodi.score_pad.games import SCORINGS
from joodi.score_pad.pad import Pad
from joodi.score_pad.scoring import UNOPENED, Line
from support.greedy.fifty_one import greedy
from support.policies import play_out
from tests.playouts import played

WAYS = [(game, variant) for game in SCORINGS for variant in SCORINGS[game]]


@pytest.mark.parametrize("game", SCORINGS)
def test_it_has_every_variant_with_its_goals_and_seats(game):
    assert set(SCORINGS[game]) == set(variants(game))
    for variant, rules in variants(game).items():
        scoring = SCORINGS[game][variant]
        option = rules.choices[scoring.option]
        assert (scoring.goal, scoring.goals) == (option.default, option.choices)
        assert scoring.seat_counts == rules.seat_counts
        assert scoring.pairs == variant.endswith("partners")


@pytest.mark.parametrize("game", VARIANTS)
def test_every_game_of_an_evening_opens_a_table(game):
    assert set(VARIANTS[game]) == {name for name, it in variants(game).items() if not it.solo}
    for variant in VARIANTS[game]:
        usual = Game.usual(game, variant)
        assert Match.new(game, options=usual.options).seats == 2 * usual.size


def rank(card):
    return card if card == cards.JOKER else card[0].replace("T", "10")


def test_tiles_and_cards_count_as_in_the_engines():
    assert SCORINGS["dominoes"]["standard"].pieces == {tiles.name(it): sum(it) for it in tiles.SET}
    assert SCORINGS["fifty_one"]["hand"].pieces == {rank(it): n for it, n in cards.COST.items()}


def test_the_fixed_scores_are_the_engines():
    def points(variant, kind, *figures):
        return SCORINGS["fifty_one"][variant].points(Line(kind, 0, (None, *figures)))

    usual = [hand.GOING_OUT, hand.UNOPENED, 17]
    assert points("hand", "out", UNOPENED, 17) == usual == [-30, 100, 17]
    assert points("hand", "hand", UNOPENED, 17) == [hand.HAND_FACTOR * it for it in usual]
    assert points("hand_partners", "hand", UNOPENED, 40, 17) == [-60, 234]
    for kind in ("konkan", "announced"):
        assert points("konkan", kind, None, 17) == [konkan.KONKAN_WON, *[konkan.KONKAN_PAID] * 2]


def tap_in(pad, pieces):
    pad = entering.set_figure(pad, 0)
    for piece in pieces:
        pad = entering.add_piece(pad, piece)
    return entering.go_on(pad)


def tell_dominoes(pad, before, step):
    state, sides = step.state, pad.sides
    if "aznif" in pad.variant and step.action[0].isdigit() and state.layout.points:
        pad = entering.pick_figure(entering.begin(pad, step.seat % sides), state.layout.points)
    if not state.ending or before.ending:
        return pad
    if state.ending.reason == "tie":
        return entering.begin(pad, None)
    winner = state.ending.winners[0] % sides
    held = [
        [tiles.name(it) for each in state.hands[at::sides] for it in each] for at in range(sides)
    ]
    pad = entering.begin(pad, winner)
    if "aznif" in pad.variant:
        pad = entering.choose_kind(pad, state.ending.reason)
    if pad.draft.line.kind != "blocked":
        held = [[it for at, each in enumerate(held) if at != winner for it in each]]
    for each in held:
        pad = tap_in(pad, each)
    return pad


def tell_cards(pad, before, step):
    state, ending = step.state, step.state.ending
    if not ending or before.ending:
        return pad
    winner = None if ending.winner is None else ending.winner % pad.sides
    pad = entering.choose_kind(entering.begin(pad, winner), ending.reason)
    while pad.draft:
        seat = pad.draft.slot
        if seat in state.owners or pad.variant == "standard":
            pad = tap_in(pad, map(rank, state.hands[seat]))
        else:
            pad = entering.pick_figure(pad, UNOPENED)
    return pad


def tell_tawli(pad, before, step):
    state, ending = step.state, step.state.ending
    if not ending or before.ending:
        return pad
    assert pad.crawford_at(len(pad.lines)) == state.crawford
    pad = entering.begin(pad, ending.winner)
    if ending.reason == "checkers":
        return entering.pick_figure(pad, CHECKERS - state.board.theirs[OFF])
    pad = entering.set_figure(pad, state.cube) if pad.variant == "cube" else pad
    return entering.write(entering.choose_kind(pad, ending.reason.replace("dropped", "single")))


TELL = {"dominoes": tell_dominoes, "fifty_one": tell_cards, "tawli": tell_tawli}


def hold_against_engine(game, variant, seats, goal, seed):
    scoring = SCORINGS[game][variant]
    match = Match.new(game, seats, seed, {"variant": variant, scoring.option: goal})
    match = play_out(match, [greedy] * seats) if game == "fifty_one" else played(match, seed=seed)
    pad = Pad("key", game, variant, goal, ("",) * seats)
    for before, step in zip(match.steps, match.steps[1:]):
        pad = TELL[game](pad, before.state, step)
        assert pad.draft is None
        assert pad.score.totals == list(match.rules.scores(step.state))[: pad.sides]
        assert pad.over == bool(step.result)
    won = {seat % pad.sides for seat in match.result.winners}
    assert (set(pad.score.winners) or set(range(pad.sides))) == (won or set(range(pad.sides)))
    assert replace(pad, lines=pad.lines[:-1]).over is False


@pytest.mark.parametrize(("game", "variant"), WAYS)
def test_a_short_match_scores_the_same_at_every_step(game, variant):
    scoring = SCORINGS[game][variant]
    hold_against_engine(game, variant, scoring.seat_counts[0], scoring.goals[0], "short")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "variant"), WAYS)
def test_whole_matches_score_the_same_at_every_step(game, variant):
    scoring = SCORINGS[game][variant]
    for seats in scoring.seat_counts:
        for seed in range(6 if game == "dominoes" or variant == "cube" else 1):
            hold_against_engine(game, variant, seats, scoring.goal, f"whole {seed}")
