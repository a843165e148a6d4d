"""Levels 1 to 5 keep their moves. The other games' are pinned beside their own tests."""

from hashlib import sha256

import pytest

from joodi import Match
from joodi.bots import choose


def digest_of_play(game, variant):
    match = Match.new(game, 2, "levels", {"variant": variant})
    for at in range(60):
        match.play(choose(game, match.view(match.turn), 1 + at % 5))
    return sha256(repr([step.action for step in match.steps]).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("game", "variant", "digest"),
    [
        ("tawli", "mahbousa", "491518422b3f"),
        ("tawli", "thirty_one", "4c6e0097b501"),
        ("fifty_one", "standard", "0d39d5fd8879"),
        ("fifty_one", "hand", "45ead33069ba"),
    ],
)
def test_levels_1_to_5_play_as_they_did_before_level_6(game, variant, digest):
    assert digest_of_play(game, variant) == digest
