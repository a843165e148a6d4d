"""What the dominoes bot must show."""

from __future__ import annotations

from joodi.engines.core import View
from joodi.engines.dominoes.state import Seen
from support.greedy.dominoes import heaviest, highest_score
from support.policies import bot

from . import Trial, duel, ladder


def peer(view: View[Seen], seed: str) -> str:
    from ..dominoes.peer import alphabeta  # only this trial needs the package

    return alphabeta(view, seed)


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
    "peer": Trial(
        "two of level 6 against two of PyPI dominoes' probabilistic_alphabeta, in single rounds",
        duel("dominoes", bot(6), peer, {"variant": "partners", "target": 0}, seats=4),
        count=600,
        target=0.62,
    ),
    "level6": Trial(
        "level 6 against level 5, to 101", duel("dominoes", bot(6), bot(5)), count=200, target=0.58
    ),
    "aznif_level6": Trial(
        "level 6 against level 5, in Aznif to 150",
        duel("dominoes", bot(6), bot(5), {"variant": "aznif"}),
        count=100,
        target=0.5,
    ),
}
