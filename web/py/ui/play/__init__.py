"""The table screen. A game's `Table` shows what a `MatchSource` holds, inside a `Decoration`."""

from .table import Spot, Table, TableContext

__all__ = ["Spot", "Table", "TableContext"]
