"""Which server runs the tables of each kind of venue."""

from __future__ import annotations

from .arranged import ArrangedServer
from .server import CafeServer
from .strangers import StrangersServer

SERVERS: dict[str, type[CafeServer]] = {
    "": CafeServer,
    "group": CafeServer,
    "cup": ArrangedServer,
    "strangers": StrangersServer,
}
