"""Typed talk at a table, as messages on the line. What is said arrives as the table's `Talk`."""

from __future__ import annotations

from dataclasses import dataclass

from ..messages import Reply, Request
from ..wire import REASON, Layout
from .messages import Venue
from .readers import ID, plainly
from .strangers import VENUE
from .typed import read_typed

STRANGERS = "strangers"  # the refusal at their tables


def among_friends(venue: Venue) -> bool:
    return venue.kind != VENUE


@dataclass(frozen=True)
class Write(Request):
    table: str
    id: str  # drawn by the device, so that sending this twice says it once
    text: str


@dataclass(frozen=True)
class Written(Reply):
    id: str
    refusal: str  # blank once it is stored


TALK_LAYOUTS: dict[str, Layout] = {
    "write": (Write, {"table": ID, "id": ID, "text": plainly(read_typed)}),
    "written": (Written, {"id": ID, "refusal": REASON}),
}
