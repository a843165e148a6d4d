from ...play.plugin import GameTable
from .aznif_diagrams import aznif_diagram
from .diagrams import diagram
from .table import DominoesTable

PLUGIN = GameTable(DominoesTable, diagram=diagram, variant_diagrams={"aznif": aznif_diagram})
