"""Seeded random play of any game, through its probe."""

import random

from joodi import Match
from joodi.engines.core.registry import GAMES, variants
from support.probes import probe


def tables():
    """Every (game, variant, seats)."""
    return [
        (game, variant, seats)
        for game in GAMES
        for variant, rules in variants(game).items()
        for seats in rules.seat_counts
    ]


def short_match(game, variant="standard", seats=None, seed="seed", **more):
    return Match.new(game, seats, seed, {"variant": variant, **probe(game).SHORT[variant]}, **more)


def play_on(match, seed="play"):
    """Play to the end, yielding before each action."""
    rng, game = random.Random(seed), probe(match.game)
    for _ in range(game.BOUND):
        if match.result:
            return
        yield match
        match.play(game.random_action(match.view(match.turn), rng))
    assert match.result, "the match did not end within its bound"


def played(match, actions=None, seed="play"):
    """The match after so many random actions, or at its end."""
    for count, _ in enumerate(play_on(match, seed)):
        if count == actions:
            break
    return match
