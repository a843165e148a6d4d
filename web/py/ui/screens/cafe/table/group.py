"""Loads what a group adds to a table, once the table proves to be a group's."""

from __future__ import annotations

from importlib import import_module

from ....platform import bundles
from ...online.room import Addition
from .room import CafeRoom


class GroupLoader(Addition):
    def __init__(self, room: CafeRoom) -> None:
        self._room = room

    def state(self) -> object:
        return self._room.device.venue

    async def run(self) -> None:
        await self._room.until(lambda: self._room.device.venue.kind in ("group", "cup"))
        await bundles.load("groups")
        await import_module("...groups.at_table", __package__).attend(self._room)
