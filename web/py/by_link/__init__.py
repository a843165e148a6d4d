"""A match between devices with no server: each takes a turn, and sends a link on."""

from .arrival import Arrival, judge
from .seat import Seat
from .shared import SharedMatch

__all__ = ["Arrival", "Seat", "SharedMatch", "judge"]
