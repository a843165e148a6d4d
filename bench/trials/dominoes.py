"""What the dominoes bot must show."""

from __future__ import annotations

from support.greedy.dominoes import heaviest, highest_score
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
    "aznif": Trial(
        "level 5 against the highest score at once, in Aznif to 150",
        duel("dominoes", bot(5), highest_score, {"variant": "aznif"}),
        count=200,
        target=0.65,
    ),
    "aznif_partners": Trial(
        "two of level 5 against two that take the highest score, in Aznif to 150",
        duel("dominoes", bot(5), highest_score, {"variant": "aznif_partners"}, seats=4),
        count=200,
        target=0.65,
    ),
    **ladder("dominoes", 0.55),
    **{
        f"aznif_{name}": trial
        for name, trial in ladder("dominoes", 0.55, {"variant": "aznif"}).items()
    },
}
