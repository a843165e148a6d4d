"""The coach of dominoes, for every variant. It deals the unseen tiles as the bot does."""

from ..plugin import GameCoach
from .judge import HALF_LOSS, judge, solves
from .reasons import explain

PLUGIN = GameCoach(judge, explain, HALF_LOSS, solves)
