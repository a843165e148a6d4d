"""A group's table: whoever chose to watch is not seated, and the group sees who sits where."""

from __future__ import annotations

from typing import Any, NamedTuple

from joodi.online.lobby import EMPTY, MAX_PEOPLE, Lobby
from joodi.online.server import ServerConfig

from .server import CafeServer
from .state import CafeState


class Shown(NamedTuple):
    """People go by their lasting keys."""

    stage: str
    seats: list[str | int]
    watchers: list[str]  # who are here
    attended: bool
    locked: bool
    after: str


class GroupState(CafeState):
    def __init__(self, config: ServerConfig, lobby: Lobby) -> None:
        super().__init__(config, lobby)
        self.onlookers: list[str] = []  # keys
        self.after = ""  # the table whose people this one is offered to

    def choose(self, key: str, watching: bool) -> None:
        others = [each for each in self.onlookers if each != key]
        self.onlookers = [*others, key] if watching and key not in self.lobby.seats else others

    def come(self, key: str, player: str, name: str | None) -> str:
        """At a full table, the watcher who has been away longest makes room."""
        reason = super().come(key, player, name)
        away = [e for e in self.lobby.watchers if e in self.away_since and e != self.owner]
        if reason == "full" and away and len(self.lobby.people) >= MAX_PEOPLE:
            first = min(away, key=self.away_since.__getitem__)
            self.let_go(first, False, self.away_since[first])
            return super().come(key, player, name)
        return reason

    def _remove(self, key: str, now: int) -> None:
        super()._remove(key, now)
        self.choose(key, False)

    def _fill_seats(self) -> None:
        lobby = self.lobby
        for key in lobby.watchers:
            if EMPTY in lobby.seats and lobby.people[key].here and key not in self.onlookers:
                lobby.seat(lobby.seats.index(EMPTY), key)

    def _unseat_absent(self) -> None:
        super()._unseat_absent()
        seats = self.lobby.seats
        for key in [each for each in self.onlookers if each in seats]:
            self.lobby.seat(seats.index(key), EMPTY)
        self._fill_seats()
        for key in self.absent:
            self.lobby.seat(seats.index(key), EMPTY)

    @property
    def shown(self) -> list[Any]:
        if self.closed:
            return []
        lobby, keys = self.lobby, self.players
        seats = [keys[each] if isinstance(each, str) else each for each in lobby.seats]
        watchers = [keys[each] for each in lobby.watchers if lobby.people[each].here]
        stage = "playing" if self.playing else "over" if self.live else "lobby"
        return list(Shown(stage, seats, watchers, bool(self.workers), lobby.locked, self.after))

    def extra_fields(self) -> dict[str, Any]:
        return {**super().extra_fields(), "group": [list(self.onlookers), self.after]}

    def load_extra_fields(self, fields: dict[str, Any]) -> None:
        super().load_extra_fields(fields)
        onlookers, self.after = fields["group"]
        self.onlookers = list(onlookers)


class GroupServer(CafeServer):
    state_class: type[GroupState] = GroupState
    table: GroupState
