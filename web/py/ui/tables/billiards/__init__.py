from ...play.plugin import GameTable
from .diagrams import diagram
from .table import BilliardsTable

PLUGIN = GameTable(BilliardsTable, diagram=diagram)
