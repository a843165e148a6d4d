"""The tiles on the table: a line, and in Aznif the spinner's two arms."""

from __future__ import annotations

from typing import NamedTuple

from .tiles import ARMS, ENDS, Tile, upright

FIVE = 5


class Layout(NamedTuple):
    line: tuple[Tile, ...] = ()
    spinner: Tile | None = None  # only Aznif has one
    up: tuple[Tile, ...] = ()  # an arm runs outward, each tile with its inner end first
    down: tuple[Tile, ...] = ()

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(map(upright, (*self.line, *self.up, *self.down)))

    @property
    def arms_open(self) -> bool:
        return self.spinner in self.line[1:-1]

    @property
    def last_tiles(self) -> dict[str, Tile]:
        """The tile at each open end, with its open half second. A bare arm has the spinner."""
        if not self.line:
            return {}
        lasts = [self.line[0][::-1], self.line[-1]]
        if self.spinner and self.arms_open:
            lasts += [(self.spinner, *arm)[-1] for arm in (self.up, self.down)]
        return dict(zip(ENDS, lasts))

    @property
    def ends(self) -> dict[str, int]:
        return {side: tile[1] for side, tile in self.last_tiles.items()}

    @property
    def terms(self) -> list[int]:
        """What Aznif adds up. A double counts both halves, and a bare arm nothing."""
        if len(self.line) == 1:
            return list(self.line[0])
        return [
            outer * (2 if inner == outer else 1)
            for side, (inner, outer) in self.last_tiles.items()
            if side not in ARMS or getattr(self, side)
        ]

    @property
    def points(self) -> int:
        """What the tile that left it so has scored in Aznif."""
        total = sum(self.terms)
        return 0 if total % FIVE else total

    def with_tile(self, tile: Tile, side: str, spins: bool) -> Layout:
        """The tile must fit. With `spins`, the first double becomes the spinner."""
        spinner = self.spinner or (tile if spins and tile[0] == tile[1] else None)
        if not self.line:
            return Layout((tile,), spinner)
        inner = self.ends[side]
        outer = tile[0] + tile[1] - inner
        if side == "up":
            return self._replace(up=(*self.up, (inner, outer)))
        if side == "down":
            return self._replace(down=(*self.down, (inner, outer)))
        line = ((outer, inner), *self.line) if side == "left" else (*self.line, (inner, outer))
        return self._replace(line=line, spinner=spinner)

    def without_last(self, side: str) -> Layout | None:
        """As it was before the last tile at this end. None if it cannot have been laid last."""
        if side in ARMS:
            arm = getattr(self, side)
            return self._replace(**{side: arm[:-1]}) if arm else None
        line = self.line[1:] if side == "left" else self.line[:-1]
        before = self._replace(line=line, spinner=self.spinner if self.spinner in line else None)
        return before if self.line and (before.arms_open or not (self.up or self.down)) else None
