from ...play.plugin import GameTable
from .diagrams import diagram
from .table import ChessTable

PLUGIN = GameTable(ChessTable, diagram=diagram)
