"""What a board is worth in mahbousa and 31, by nets that learned from their own play."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import compress
from operator import ne

from .....engines.tawli.board import CHECKERS, Board
from .....resources import read_beside
from ...net import Net, unpacked
from ...worth import MARS, Valuer
from .inputs import TOLD, inputs

FIRST, SECOND, OUTPUTS = 128, 32, 3  # the layers, as in datagen/tawli/variants/rounds.c
MOST = {"mahbousa": 2, "thirty_one": CHECKERS}  # points that a round can score


class VariantNet(Net):
    def __init__(self, variant: str) -> None:
        self.pinning = variant == "mahbousa"
        told = 2 * TOLD[self.pinning]
        weights = unpacked(read_beside(__file__, f"{variant}.bin"))
        super().__init__(weights, told, FIRST, SECOND, OUTPUTS)
        self._last_told = bytes(told), 0

    def prospects(self, outcome: Board) -> Iterable[float]:
        """The mover's chance to win, and its and the other's share of the points past the first."""
        told, (known, total) = inputs(outcome, self.pinning), self._last_told
        for at in compress(range(len(told)), map(ne, known, told)):
            total += self._told[at] * (told[at] - known[at])
        self._last_told = told, total
        return self._outputs(total + self._checkers(outcome.mine + outcome.theirs))


_net = cache(VariantNet)


class NetValuer(Valuer):
    def __init__(self, variant: str, win_only: bool) -> None:
        super().__init__(variant)
        self.net, self.most = _net(variant), MOST[variant]
        # What a round's first point is worth, and all the further ones together.
        self.first = 1.0 if win_only else MARS / self.most
        self.further = 0.0 if win_only else MARS - self.first

    def on_roll(self, board: Board) -> float:
        return -self.after(board.flipped())

    def after(self, outcome: Board) -> float:
        if ending := self.rules.ending(outcome, 0):
            share = (ending.worth - 1) / (self.most - 1)
            return self.first + self.further * share if ending.worth else 0.0
        win, share, lost_share = self.net.prospects(outcome)
        return self.first * (2 * win - 1) + self.further * (share - lost_share)


valuer = cache(NetValuer)
