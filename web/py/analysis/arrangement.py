"""A position that is being set up by taps. It may break the rules until it is opened."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ..engines.core.registry import STANDARD

MOVE, REMOVE = "move", "remove"


class Arrangement(ABC):
    pieces: ClassVar[Sequence[str]]  # each is a tool, beside MOVE and REMOVE
    variant = STANDARD
    turn = 0
    tool = MOVE
    lifted: str | None = None  # the place whose piece MOVE will put down next

    def choose(self, tool: str) -> None:
        self.tool, self.lifted = tool, None

    def tap(self, place: str) -> None:
        """Raises IllegalAction, and changes nothing, if there is no piece left to put down."""
        if self.tool == REMOVE:
            self.take(place)
        elif self.tool != MOVE:
            self.add(place, self.tool)
        elif self.lifted is None:
            self.lifted = place if self.top(place) else None
        else:
            origin, self.lifted = self.lifted, None
            if origin != place and (piece := self.top(origin)):
                self.take(origin)
                self.put(place, piece)

    def add(self, place: str, piece: str) -> None:
        self.put(place, piece)

    @abstractmethod
    def top(self, place: str) -> str | None: ...

    @abstractmethod
    def put(self, place: str, piece: str) -> None: ...

    @abstractmethod
    def take(self, place: str) -> None: ...

    @abstractmethod
    def clear(self) -> None: ...

    @abstractmethod
    def reset(self) -> None:
        """As at a game's start."""

    @abstractmethod
    def position(self) -> str: ...

    @abstractmethod
    def plain(self) -> list[object]:
        """JSON values for `restore`."""

    @abstractmethod
    def restore(self, plain: object) -> None:
        """Anything but what `plain` gave changes nothing."""
