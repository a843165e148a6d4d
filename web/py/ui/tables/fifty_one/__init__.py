from ...play.plugin import GameTable
from .diagrams import VARIANT_DIAGRAMS, diagram
from .table import FiftyOneTable

PLUGIN = GameTable(FiftyOneTable, diagram=diagram, variant_diagrams=VARIANT_DIAGRAMS)
