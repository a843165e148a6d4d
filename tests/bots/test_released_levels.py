"""Levels 1 to 5 keep their moves. The other games' are pinned beside their own tests."""

from hashlib import sha256

import pytest

from joodi.bots import choose
from tests.playouts import play_on, short_match


@pytest.mark.parametrize(
    ("game", "variant", "steps", "digest"),
    [
        ("tawli", "mahbousa", 30, "261af3989357"),
        ("tawli", "thirty_one", 30, "d2dcaf2f8a4c"),
    ],
)
def test_levels_1_to_5_play_as_they_did_before_level_6(game, variant, steps, digest):
    matches = zip(range(steps), play_on(short_match(game, variant)))
    chosen = [choose(game, match.view(match.turn), 1 + at % 5) for at, match in matches]
    assert sha256(repr(chosen).encode()).hexdigest()[:12] == digest
