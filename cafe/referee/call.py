"""Who is in a table's voice call. It is part of the table's state, so all workers agree on it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from joodi.online.cafe.messages import Caller
from joodi.online.cafe.voice import FULL, MAX_CALLERS, MOVED, JoinCall


class Place(NamedTuple):
    caller: Caller
    worker: str
    connection: str


class CallList:
    def __init__(self) -> None:
        self.places: list[Place] = []
        self._numbered = 0

    def callers(self, people: Collection[str]) -> tuple[Caller, ...]:
        return tuple(each.caller for each in self.places if each.caller.key in people)

    def numbered(self, number: int) -> Place | None:
        return next((each for each in self.places if each.caller.number == number), None)

    def join(self, key: str, request: JoinCall, worker: str, connection: str) -> str:
        """Blank, or why not. A device that is in keeps its number, and so its connections."""
        before = next((each.caller for each in self.places if each.caller.key == key), None)
        others = [each for each in self.places if each.caller.key != key]
        if len(others) >= MAX_CALLERS:
            return FULL
        if before and before.device == request.device:
            number = before.number
        elif before and request.again:
            return MOVED
        else:
            number = self._numbered = self._numbered + 1
        place = Place(Caller(key, request.device, number, request.muted), worker, connection)
        self.places = sorted([*others, place], key=lambda each: each.caller.number)
        return ""

    def leave(self, key: str, device: str) -> None:
        self.places = [each for each in self.places if each.caller[:2] != (key, device)]

    def keep_connected(
        self, workers: Mapping[str, list[str]], worker: str, connections: Collection[str]
    ) -> None:
        """`workers` has those at the table by key; `connections` are this worker's own."""
        self.places = [
            each
            for each in self.places
            if each.worker in workers.get(each.caller.key, ())
            and (each.worker != worker or each.connection in connections)
        ]

    def fields(self) -> dict[str, Any]:
        """None at a table that never had a call."""
        places = [[*each.caller, each.worker, each.connection] for each in self.places]
        return {"call": [self._numbered, places]} if self._numbered else {}

    def load_fields(self, fields: dict[str, Any]) -> None:
        self._numbered, places = fields.get("call", (0, []))
        self.places = [Place(Caller(*caller), worker, at) for *caller, worker, at in places]
