"""Every move's worth over the same deals, and how sure a difference between two is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import fsum, inf, sqrt

from ...bots.dominoes import budget
from ...bots.dominoes.sampling import trials
from ...bots.effort import Effort
from ...engines.core import View
from ...engines.dominoes.state import Seen, as_aznif

LEVEL = 5  # of the bot whose playouts are used
BATCH = 10  # deals. Each is much like the one before it, so noise is measured between batches
FEWEST_BATCHES = 5  # from which noise can be told
ENDLESS = 10**9


class Weighing:
    """Worths run from -1 to 1: how the match stands for the seat, once the round is over."""

    # Deals for every move; and for one that looks bad, while that might still be noise.
    DEALS, AZNIF_DEALS = (200, 800), (100, 400)

    def __init__(self, view: View[Seen], effort: Effort, careful: bool = True) -> None:
        self._moves, self._effort = view.moves, effort
        self._trials = self._tried(view, careful)
        self.counts = self.AZNIF_DEALS if as_aznif(view.table) else self.DEALS
        self._batches: list[dict[str, float]] = []
        self._exact = False

    def _tried(self, view: View[Seen], careful: bool) -> Iterator[list[float]]:
        """Each move's value, deal after deal. It ends after one, if that one is exact."""
        settings = budget(view, LEVEL)._replace(deals=ENDLESS, careful=careful)
        return trials(view, view.moves, settings, self._effort.chance)

    def deal(self, count: int) -> Weighing:
        """Go on until so many deals have been tried in all."""
        while len(self._batches) * BATCH < count and not self._exact:
            batch = list(islice(self._trials, BATCH))
            self._exact = len(batch) < BATCH
            means = (fsum(values) / len(batch) for values in zip(*batch))
            self._batches.append(dict(zip(self._moves, means)))
            if self._spent():
                break
        return self

    def _spent(self) -> bool:
        return self._effort.out_of_time()

    def worth(self, move: str) -> float:
        return fsum(batch[move] for batch in self._batches) / len(self._batches)

    @property
    def best(self) -> str:
        return max(self._moves, key=self.worth)

    def gap(self, better: str, worse: str) -> float:
        return self.worth(better) - self.worth(worse)

    def noise(self, better: str, worse: str) -> float:
        """The standard error of `gap`."""
        count, mean = len(self._batches), self.gap(better, worse)
        if self._exact or count < FEWEST_BATCHES:
            return 0.0 if self._exact else inf
        offs = (batch[better] - batch[worse] - mean for batch in self._batches)
        return sqrt(fsum(off * off for off in offs) / (count - 1) / count)
