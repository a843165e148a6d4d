"""The coach of 51, for every variant. Its unit is a point of the score sheet."""

from ..plugin import GameCoach
from .hints import explain
from .judge import judge, solves

PLUGIN = GameCoach(judge, explain, half_loss=3.0, solves=solves)
