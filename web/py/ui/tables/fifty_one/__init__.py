from ...play.plugin import GameTable
from .diagrams import diagram
from .table import FiftyOneTable

PLUGIN = GameTable(FiftyOneTable, diagram=diagram)
