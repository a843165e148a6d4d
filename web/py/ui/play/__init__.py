"""The table screen. A game's `Table` shows what a `MatchSource` holds, inside a `Decoration`."""

from .table import Desk, Spot, Table

__all__ = ["Desk", "Spot", "Table"]
