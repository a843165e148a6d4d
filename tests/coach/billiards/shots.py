"""Tables and strokes to judge."""

from joodi import Match
from joodi.bots.billiards.strokes import aimed
from joodi.coach import review
from joodi.engines.billiards.angles import TURN, bearing
from joodi.engines.billiards.intent import straight_line
from joodi.engines.billiards.shot import Shot
from tests.engines.billiards.tables import SOLIDS_FIRST, table

# The 1 is a slight cut into the side pocket 1, and the 8 and a stripe lie out of the way.
SIDE_CUT = {0: (9000, 5000), 1: (9906, 1800), 8: (16000, 1500), 9: (3000, 8000)}
# Dead straight, so that follow takes the cue ball in after it.
STRAIGHT = {**SIDE_CUT, 0: (9906, 5000)}
TOURNAMENT, PRACTICE = {"variant": "tournament"}, {"variant": "practice"}


def solids(balls, options=None, **fields):
    return table(balls, options, groups=SOLIDS_FIRST, **fields)


def pot(match, ball, pocket, power, top=0, off=0):
    """The stroke that sends a ball at a pocket, with the aim off by so much."""
    balls = match.state.balls
    shot = aimed(balls[0], straight_line(balls, ball, pocket), power, 0, top)
    return str(shot._replace(angle=(shot.angle + off) % TURN))


def full(match, ball, power):
    (x, y), (to_x, to_y) = match.state.balls[0], match.state.balls[ball]
    return str(Shot(bearing(to_x - x, to_y - y), power))


def after(match, *actions):
    played = Match.loads(match.dumps())
    for action in actions:
        played.play(action)
    return played


def verdict(match, *actions):
    [found] = review(after(match, *actions))
    return found


def pots(match, *actions):
    return dict(after(match, *actions).state.last.pots)
