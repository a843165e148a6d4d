"""Levels as data, and their goals.

`levels/<game>.json` lists a game's levels, easiest first, and `goals/<game>.py` judges them.
"""

from .attempt import judge, reply, start
from .level import LOST, PLAYING, WON, Level, Standing, levels

__all__ = ["LOST", "PLAYING", "WON", "Level", "Standing", "judge", "levels", "reply", "start"]
