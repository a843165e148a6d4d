"""What a game's package in `ui/tables` exports as `PLUGIN`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...engines.core import View
from ...engines.core.registry import plugin
from ...match import Match
from ...render.canvas import Context
from ..widgets.markup import Child
from .table import Table

# Draws a picture of the rules page, given its width, its height and the step, from 0.
Diagram = Callable[[Context, float, float, int], None]


class ReviewWords(NamedTuple):
    """What a game adds to a review. Only one with no coach needs `written` and `occasion`."""

    # Each view is the one from which the move was played.
    written: Callable[[View[Any], str], str] | None = None  # an action, as players write it
    occasion: Callable[[View[Any]], str] | None = None  # when it was played, such as "Move 12"
    statistics: Callable[[Match], Child] | None = None
    # The whole match, in place of the table's panel. The function draws a step's written move.
    moves: Callable[[Match, Callable[[int, str], Child]], Child] | None = None


@dataclass(frozen=True)
class Scene:
    """How a match is shown."""

    table: type[Table[Any]]
    # A function, so that play does not import it.
    review: Callable[[], ReviewWords] | None = None


@dataclass(frozen=True, kw_only=True)
class GameTable(Scene):
    diagram: Diagram
    # For each section of the rules page that has steps of its own, by its first variant.
    variant_diagrams: Mapping[str, Diagram] = field(default_factory=dict)
    variants: Mapping[str, Scene] = field(default_factory=dict)  # those with a scene of their own


def game_table(game: str) -> GameTable:
    return plugin("ui.tables", game, GameTable)


def scene_for(view: View[Any]) -> Scene:
    """The variant's own scene, else its game's."""
    table = game_table(view.game)
    return table.variants.get(view.options["variant"], table)
