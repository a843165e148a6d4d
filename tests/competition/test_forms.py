import math
import random
from collections import Counter
from itertools import combinations

import pytest

from joodi.competition import BYE, FORMS, Knockout, Outcome, RoundRobin

COUNTS = range(3, 17)


def play_out(form, entrants, decide):
    outcomes, rng = {}, random.Random(entrants)
    while not (now := form(entrants, outcomes)).over:
        due = [each for each in now.fixtures if each.due]
        sides = [side for each in due for side in each.sides]
        assert len(sides) == len(set(sides)), "somebody has two matches at once"
        assert not now.champions
        fixture = rng.choice(due)
        outcomes[fixture.number] = decide(fixture)
    return now, outcomes


@pytest.mark.parametrize("entrants", COUNTS)
def test_a_knockout_puts_out_one_a_match_with_byes_only_at_the_start(entrants):
    cup, outcomes = play_out(Knockout, entrants, lambda each: Outcome(min(each.sides)))
    assert len(outcomes) == entrants - 1
    assert cup.champions == [0]
    assert set(cup.fixtures[-1].sides) == {0, 1}
    assert cup.fixtures[-1].round + 1 == math.ceil(math.log2(entrants))
    byes = [each for each in cup.fixtures if BYE in each.sides]
    assert len(byes) == 2 ** math.ceil(math.log2(entrants)) - entrants
    assert {(each.round, each.sides.count(BYE)) for each in byes} <= {(0, 1)}


def test_when_neither_comes_the_next_opponent_has_a_bye():
    cup = Knockout(4, {0: Outcome(None, played=False), 1: Outcome(2)})
    assert (cup.fixtures[-1].sides, cup.over, cup.champions) == ((BYE, 2), True, [2])


@pytest.mark.parametrize("form", FORMS.values())
@pytest.mark.parametrize("entrants", [3, 5, 16])
def test_a_cup_that_nobody_plays_ends_with_no_champion(form, entrants):
    cup, _ = play_out(form, entrants, lambda _: Outcome(None, played=False))
    assert cup.champions == []


@pytest.mark.parametrize("entrants", COUNTS)
def test_in_a_round_robin_all_meet_once_and_sides_are_shared_fairly(entrants):
    cup, _ = play_out(RoundRobin, entrants, lambda each: Outcome(max(each.sides)))
    met = sorted(tuple(sorted(each.sides)) for each in cup.fixtures)
    assert met == list(combinations(range(entrants), 2))
    in_round = Counter((each.round, side) for each in cup.fixtures for side in each.sides)
    assert set(in_round.values()) == {1}
    first = Counter(each.sides[0] for each in cup.fixtures)
    assert all(abs(2 * first[each] - (entrants - 1)) <= 1 for each in range(entrants))
    assert [each.entrant for each in cup.standings] == list(reversed(range(entrants)))
    assert cup.champions == [entrants - 1]


def results(entrants, wins):
    """`wins` has (winner, loser). All other matches are drawn."""
    winners = {frozenset(pair): pair[0] for pair in wins}
    return play_out(RoundRobin, entrants, lambda each: Outcome(winners.get(frozenset(each.sides))))[
        0
    ]


def test_level_points_are_split_by_the_match_between_them():
    cup = results(4, [(3, 0), (3, 1), (2, 3), (2, 1), (0, 2), (1, 0)])
    assert [(each.entrant, each.points) for each in cup.standings] == [
        (2, 4),
        (3, 4),
        (1, 2),
        (0, 2),
    ]
    assert cup.champions == [2]


def test_those_who_cannot_be_split_share_the_cup():
    assert results(3, [(0, 1), (1, 2), (2, 0)]).champions == [0, 1, 2]
    assert results(3, [(0, 2), (1, 2)]).champions == [0, 1]
