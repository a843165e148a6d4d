"""A table that the café itself opens, with its seats reserved. It has no owner, and one match."""

from __future__ import annotations

from typing import Any, NamedTuple

from joodi.online.cafe.messages import OUTSIDE
from joodi.online.lobby import EMPTY, MAX_PEOPLE, Lobby
from joodi.online.server import ServerConfig

from .server import CafeServer
from .state import CafeState


class Reservation(NamedTuple):
    player: str  # the lasting key; blank once it is erased
    name: str


class ArrangedState(CafeState):
    """It starts once all have come. If they have not by `start_by`, it closes."""

    open_to_watchers = True

    def __init__(self, config: ServerConfig, lobby: Lobby) -> None:
        super().__init__(config, lobby)
        self.reserved: list[Reservation] = []  # by seat
        self.came: list[int] = []  # seats
        self.start_by = 0

    @property
    def expected(self) -> dict[str, str]:
        waits = not (self.number or self.closed)
        seats = zip(self.reserved, self.lobby.seats)
        return {r.player: r.name for r, sitter in seats if waits and r.player and sitter == EMPTY}

    @property
    def reserved_for(self) -> list[str]:
        return [each.player for each in self.reserved if each.player]

    def come(self, key: str, player: str, name: str | None) -> str:
        if player not in self.expected or key in self.lobby.people:
            if not (key in self.lobby.people or self.closed):
                if not self.open_to_watchers:
                    return OUTSIDE
                if name is not None and len(self.lobby.people) + len(self.expected) >= MAX_PEOPLE:
                    return "full"  # the places that remain are the players'
            return super().come(key, player, name)
        seat = [each.player for each in self.reserved].index(player)
        if not (reason := super().come(key, player, self.reserved[seat].name)):
            self.lobby.seat(seat, key)
            self.came = sorted({*self.came, seat})
        return reason

    def give_up_on(self, player: str) -> None:
        """If their seat still waits for them, the match is off, and only they are to blame."""
        if player in self.expected:
            self.came = [seat for seat, each in enumerate(self.reserved) if each.player != player]
            self.call_off()

    def forget(self, player: str) -> None:
        self.give_up_on(player)
        super().forget(player)
        blank = Reservation("", "")
        self.reserved = [blank if each.player == player else each for each in self.reserved]

    def _remove(self, key: str, now: int) -> None:
        """Leaving before the start calls the match off, and only the leaver is to blame."""
        seats, closed = list(self.lobby.seats), self.closed
        super()._remove(key, now)
        if self.playing:
            self.closed = closed  # bots finish a match that all have left, so that it counts
        if self.number or closed:
            return
        if key in seats:
            self.came = [seat for seat, sitter in enumerate(seats) if sitter != key]
            self.call_off()
        else:
            self.closed = False  # a watcher has gone, and the players may yet come

    def _fill_seats(self) -> None:
        return

    def _rematch_due(self, now: int) -> bool:
        return False

    def advance(self, now: int) -> None:
        super().advance(now)
        if self.number:
            return
        if EMPTY not in self.lobby.seats and not self.absent:
            self._start(now)
        elif now >= self.start_by:
            self.call_off()

    def call_off(self) -> None:
        self.closed, self.untold = True, [*self.untold, *self.lobby.people]

    def deadlines(self, now: int) -> list[int]:
        return super().deadlines(now) if self.number or self.closed else [self.start_by]

    def extra_fields(self) -> dict[str, Any]:
        arranged = [list(map(list, self.reserved)), list(self.came), self.start_by]
        return {**super().extra_fields(), "arranged": arranged}

    def load_extra_fields(self, fields: dict[str, Any]) -> None:
        super().load_extra_fields(fields)
        reserved, came, self.start_by = fields["arranged"]
        self.reserved, self.came = [Reservation(*each) for each in reserved], list(came)


class ArrangedServer(CafeServer):
    state_class: type[ArrangedState] = ArrangedState
    table: ArrangedState
