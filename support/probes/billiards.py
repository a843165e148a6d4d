from itertools import combinations
from math import dist

from joodi.engines.billiards.aim import placement_fault
from joodi.engines.billiards.angles import TURN, bearing
from joodi.engines.billiards.table import DIAMETER, LENGTH, RADIUS, WIDTH

BOUND = 3000
SHORT = {"standard": {}, "tournament": {}, "practice": {}}
ILLEGAL = [
    "place -5000 0",
    "call 6",
    "choose nothing",
    "shoot 0 0 0 0",
    "shoot 0 100 51 0",
    "shoot 0 100 0 0 = 0 0 0",
]


def check_pieces(state):
    lying = [spot for spot in state.balls if spot]
    assert len(state.balls) == 16
    assert all(dist(a, b) >= DIAMETER for a, b in combinations(lying, 2))
    assert all(-RADIUS < x < LENGTH + RADIUS and -RADIUS < y < WIDTH + RADIUS for x, y in lying)
    if state.last:
        down = {ball for ball, _ in state.last.pots}
        # Only the cue ball and the 8 ever come back up.
        for ball in {*range(16)} - {0, 8}:
            assert bool(state.balls[ball]) == (bool(state.last.before[ball]) and ball not in down)


def random_action(view, rng):
    seen = view.table
    if seen["choices"]:
        return f"choose {rng.choice(seen['choices'])}"
    if seen["hand"] and rng.random() < 0.4:
        x, y = rng.randrange(LENGTH), rng.randrange(WIDTH)
        if not placement_fault(seen, x, y):
            return f"place {x} {y}"
    if seen["callable"] and not seen["call"]:
        return f"call {rng.randrange(6)} {rng.choice(seen['callable'])}"
    (x, y), (to_x, to_y) = seen["balls"][0], seen["balls"][rng.choice(seen["targets"])]
    angle = (bearing(to_x - x, to_y - y) + rng.randint(-200, 200)) % TURN
    return f"shoot {angle} {rng.randint(50, 1200)} {rng.randint(-50, 50)} {rng.randint(-50, 50)}"
