"""What the dominoes bot must show."""

from __future__ import annotations

from support.greedy.dominoes import heaviest
from support.policies import bot

from . import Trial, duel, ladder

TRIALS = {
    "heaviest": Trial(
        "level 5 against the heaviest tile, to 101",
        duel("dominoes", bot(5), heaviest),
        count=100,
        target=0.7,
    ),
    "partners": Trial(
        "two of level 5 against two of the heaviest tile, to 151",
        duel("dominoes", bot(5), heaviest, {"variant": "partners"}, seats=4),
        count=100,
        target=0.7,
    ),
    **ladder("dominoes", 0.55),
}
