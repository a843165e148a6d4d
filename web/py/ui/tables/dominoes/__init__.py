from ...play.plugin import GameTable
from .diagrams import diagram
from .table import DominoesTable

PLUGIN = GameTable(DominoesTable, diagram=diagram)
