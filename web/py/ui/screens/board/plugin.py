"""What a game's module here gives the page that sets up a position."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, Generic, TypeVar

from ....analysis.arrangement import Arrangement
from ....render.canvas import Context
from ...play import Spot
from ...widgets.markup import Child

A = TypeVar("A", bound=Arrangement)


class Editor(ABC, Generic[A]):
    def __init__(self, arrangement: A) -> None:
        self.arrangement = arrangement

    @abstractmethod
    def layout(self, width: float, height: float) -> None: ...

    @abstractmethod
    def draw(self, ctx: Context) -> None: ...

    @abstractmethod
    def spots(self) -> Sequence[Spot]:
        """One for each place of the arrangement."""

    @abstractmethod
    def piece(self, piece: str) -> tuple[Child, str]:
        """A tool's picture, and its name."""

    @abstractmethod
    def options(self, changed: Callable[[], None]) -> Child:
        """The controls for what the board does not show."""


def editor_for(game: str, arrangement: Arrangement) -> Editor[Any]:
    editor: Editor[Any] = import_module(f".{game}", __package__).EDITOR(arrangement)
    return editor
