"""Each general feat one match before it is reached, and at that match."""

import pytest

from joodi.career.milestones import MILESTONES, milestones
from joodi.engines.core.registry import GAMES
from joodi.match.record import LEVELS
from joodi.storage.played import HELPED, RATED, SHARED, TYPED, Played


def win(against=1, game="chess", kind=RATED, outcomes="wl"):
    return Played(0, game, "standard", kind, ["Ali", against], outcomes, False)


def loss(against=1, game="chess"):
    return win(against, game, outcomes="lw")


def reached(results):
    return milestones([(str(n), it._replace(at=n), 0) for n, it in enumerate(results)])


# The last of each reaches it.
CASES = {
    "first_win": [loss(), win("Sara", kind=SHARED), win(kind=TYPED), win(outcomes="dd"), win()],
    "streak_3": [win(), win(), loss(), win(), win(game="tawli"), win(kind=HELPED), win(), win()],
    "streak_10": [*[win()] * 9, win(outcomes="dd"), *[win()] * 10],
    "revenge": [loss(), loss(), loss(2), loss(game="tawli"), win(), *[loss()] * 3, win(2), win()],
    "master": [win(4), loss(5), win(5)],
    "whole_cafe": [win(1, "tawli"), *map(win, (2, 3, 4, 5)), loss(1), win(1)],
    "legend": [win(5), loss(6), win(6)],
    "every_game": [loss(game=GAMES[0]), *(win(game=game) for game in reversed(GAMES))],
    "rating_1200": [win(5)] * 6,
    "rating_1500": [win(5)] * 15,
    "hundred": [loss(), win("Sara", kind=SHARED)] * 50,
    "company": [win(name, kind=SHARED) for name in ("A", "B", "b", None, "C", "D", "E")],
    "old_rivals": [*[win("Sara", kind=SHARED)] * 24, *[win()] * 25, win("sara", kind=SHARED)],
}


@pytest.mark.parametrize("feat", MILESTONES)
def test_it_is_dated_by_the_match_that_reached_it(feat):
    results = CASES[feat]
    assert feat not in reached(results[:-1])
    last = len(results) - 1
    assert reached([*results, win()])[feat] == (last, str(last))


def test_wins_with_help_reach_nothing_that_asks_for_a_win():
    wins = [win(level, game, HELPED) for game in GAMES for level in LEVELS]
    assert set(reached([*[loss()] * 3, *wins * 6])) == {"hundred"}


def test_a_partner_or_a_visitor_is_not_a_regular_beaten():
    partnered = Played(0, "dominoes", "partners", RATED, ["Ali", 1, 5, 1], "wlwl", False)
    assert set(reached([partnered])) == {"first_win"}
