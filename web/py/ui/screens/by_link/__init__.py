"""`#/link/<key>`: a match by link that this device has a seat in. Its links open at `#/m/`."""

from .arriving import receive
from .table import show, start

__all__ = ["receive", "show", "start"]
