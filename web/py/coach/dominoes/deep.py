"""The deeper look: the same judge, on level 6's deals and playouts, and more of them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import repeat

from ...bots.dominoes.deep.endgame import solved
from ...bots.dominoes.deep.outlook import Outlook
from ...engines.core import View
from ...engines.dominoes.state import Seen
from ..plugin import DeeperLook
from .judge import judge
from .weighing import Weighing


class DeepWeighing(Weighing):
    DEALS, AZNIF_DEALS = (600, 1200), (300, 600)

    def _tried(self, view: View[Seen], careful: bool) -> Iterator[list[float]]:
        outlook = Outlook(view)
        lays = [outlook.lays[move] for move in view.moves]
        if exact := solved(outlook, self._effort):
            yield [exact[lay] for lay in lays]
            return
        for times, deal in outlook.deals(self._effort.chance):
            values = {lay: outlook.value(deal, lay) for lay in outlook.first_sight}
            yield from repeat([values[lay] for lay in lays], times)


DEEPER_LOOK = DeeperLook(partial(judge, weigh=DeepWeighing))
