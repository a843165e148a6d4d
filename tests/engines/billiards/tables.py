"""Tables to test on, and outcomes written by hand so that rules are tested without physics."""

import json

from joodi import Match
from joodi.engines.billiards.angles import TURN, direction
from joodi.engines.billiards.rack import draw_rack, read_rack
from joodi.engines.billiards.shot import SOME_RAIL, Outcome, Shot, write_logged
from joodi.engines.billiards.table import LENGTH, fits
from joodi.engines.core import Chance
from joodi.match.record import Entry

SOLIDS_FIRST = ["solids", "stripes"]
# The 1 lies on the foot cushion between two stripes, so no pocket takes it.
WALLED = {1: (19_500, 4953), 9: (19_500, 4370), 10: (19_500, 5536)}
# Potting the 2 in pocket 2 can send the cue ball into them.
BREAK_OUT = {0: (14_500, 2700), 2: (17_500, 2300), 8: (12_000, 8000), **WALLED}


def lying(spots):
    return tuple(spots.get(ball) for ball in range(16))


def racked(seed):
    return read_rack(draw_rack(Chance(str(seed)), 0))[1]


def crowded(rng):
    """Balls that touch one another, in a corner, at a side pocket or along a cushion."""
    spots = [rng.choice([(286, 900), (600, 600), (LENGTH // 2, 100), (5000, 286)])]
    while len(spots) < 8:
        (x, y), (dx, dy) = rng.choice(spots), direction(rng.choice((0, 9000, rng.randrange(TURN))))
        spot = (x + round(572 * dx), y + round(572 * dy))
        if fits(spots, len(spots), *spot):
            spots.append(spot)
    rng.shuffle(spots)
    return lying(dict(enumerate(spots)))


def table(balls=range(1, 16), options=None, **fields):
    """Seat 0 to shoot. Balls given only by number lie in a row."""
    if not isinstance(balls, dict):
        balls = {0: (2000, 2000), **{ball: (3000 + 1000 * ball, 7000) for ball in balls}}
    position = json.dumps({"balls": balls, **fields})
    return Match.new("billiards", seed="seed", options=options, position=position)


def at_the_break(**options):
    return table(dict(enumerate(racked(0))), options, breaking=True)


def logged(match, action):
    """The match after an action as a record holds it."""
    match.record.log.append(Entry(match.turn, action))
    try:
        return Match.loads(match.dumps())
    finally:
        match.record.log.pop()


def shot(match, first, *pots, rails=SOME_RAIL, crossed=True):
    """A pot is a ball, which drops in pocket 0, or (ball, pocket)."""
    pots = tuple(pot if isinstance(pot, tuple) else (pot, 0) for pot in pots)
    outcome = Outcome(first, rails if first else 0, crossed, pots, ())
    return logged(match, write_logged(Shot(0, 100), outcome))


def seen(match):
    return match.view(None).table
