from itertools import combinations, pairwise

import pytest

from joodi import Match
from joodi.render.dominoes.snake import snake
from tests.playouts import played


def halves(place):
    """Each half's centre and number."""
    across, down = (0, 0.5) if place.upright else (0.5, 0)
    return [(place.x + s * across, place.y + s * down, n) for s, n in zip((-1, 1), place.faces)]


def gap(a, b):
    across = abs(a.x - b.x) - (a.size[0] + b.size[0]) / 2
    return max(across, abs(a.y - b.y) - (a.size[1] + b.size[1]) / 2)


@pytest.mark.parametrize("reach", [4.5, 5, 5.5, 8])
def test_tiles_touch_only_their_neighbours_number_to_number(reach):
    for seed in range(30):
        state = played(Match.new("dominoes", 4, str(seed), {"target": 0})).state
        places = snake(state.line, state.origin, reach)
        assert all(gap(a, b) >= 0 for a, b in combinations(places, 2))
        assert all(abs(place.x) + place.size[0] / 2 <= reach for place in places)
        for a, b in pairwise(places):
            assert gap(a, b) == 0
            pairs = [(p, q) for p in halves(a) for q in halves(b)]
            p, q = min(pairs, key=lambda pq: abs(pq[0][0] - pq[1][0]) + abs(pq[0][1] - pq[1][1]))
            assert p[2] == q[2]
