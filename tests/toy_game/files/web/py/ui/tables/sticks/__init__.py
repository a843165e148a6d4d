from ...play.plugin import GameTable, Scene
from .table import HeapTable, RowsTable, diagram

PLUGIN = GameTable(HeapTable, diagram=diagram, variants={"rows": Scene(RowsTable)})
