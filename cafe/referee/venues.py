"""Which server runs the tables of each kind of venue."""

from __future__ import annotations

from .cup_table import CupServer
from .group_table import GroupServer
from .server import CafeServer
from .strangers import StrangersServer

SERVERS: dict[str, type[CafeServer]] = {
    "": CafeServer,
    "group": GroupServer,
    "cup": CupServer,
    "strangers": StrangersServer,
}
