"""The ways of playing that the pad can score. Each game's first is the one it offers first."""

from __future__ import annotations

from . import cards, checkers, tiles
from .scoring import Scoring

SCORINGS: dict[str, dict[str, Scoring]] = {
    "dominoes": {
        "partners": tiles.Partners(),
        "standard": tiles.Draw(),
        "aznif": tiles.Aznif(),
        "aznif_partners": tiles.AznifPartners(),
    },
    "fifty_one": {
        "standard": cards.FiftyOne(),
        "hand": cards.Hand(),
        "hand_partners": cards.HandPartners(),
        "konkan": cards.Konkan(),
    },
    "tawli": {
        "standard": checkers.Tawli(),
        "mahbousa": checkers.Mahbousa(),
        "thirty_one": checkers.ThirtyOne(),
        "cube": checkers.Cube(),
    },
}
