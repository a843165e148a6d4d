"""`host.table`, as release 1.0.0 offers it. Joodi itself sends the server messages instead."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import messages as m
from .journal import Event
from .lobby import Lobby
from .server import Outcome, TableServer
from .server.live_match import LiveMatch

Send = Callable[[str | None, m.ToServer], Outcome]


class ReleasedTable:
    """A command that is refused raises IllegalAction."""

    def __init__(
        self,
        server: TableServer,
        command: Callable[[m.Command], None],
        send: Send,
        now: Callable[[], int],
    ) -> None:
        self.server = server
        self._command, self._send, self._now = command, send, now

    @property
    def lobby(self) -> Lobby:
        return self.server.table.lobby

    @property
    def gone(self) -> list[str]:
        return self.server.table.gone

    @property
    def playing(self) -> bool:
        return self.server.table.playing

    @property
    def dealer(self) -> ReleasedDealer | None:
        live = self.server.table.live
        return ReleasedDealer(live, self.advance, self._now) if live else None

    def lock(self, locked: bool) -> None:
        self._command(m.Lock(bool(locked)))

    def set_timer(self, seconds: int) -> None:
        self._command(m.SetTimer(seconds))

    def set_bot(self, seat: int, level: int) -> None:
        self._command(m.SetBot(seat, level))

    def swap(self, one: int, other: int) -> None:
        self._command(m.Swap(one, other))

    def start(self) -> None:
        self._command(m.Start())

    def reopen(self) -> None:
        self._command(m.Reopen())

    def hand_to_bot(self, seat: int) -> None:
        if seat in range(len(self.lobby.seats)):
            self._command(m.HandToBot(seat))

    def remove(self, key: str) -> None:
        if key in self.lobby.people:
            self._command(m.Remove(key))

    def admit(self, key: str, name: str) -> str:
        reason = self.server.table.admit(key, name)
        self.advance()
        return reason

    def hear(self, key: str, message: dict[str, Any]) -> dict[str, Any] | None:
        """Returns a refusal, if any."""
        config = self.server.config
        outcome = self._send(key, config.wire.decode_request(message, config.game))
        refusals = (each for _, each in outcome.messages if isinstance(each, m.ActRefused))
        return next(map(config.wire.encode, refusals), None)

    def advance(self) -> None:
        live = self.server.table.live
        self._send(None, m.Tick(live.reached if live else None))

    def plain(self) -> list[Any]:
        return list(self.server.snapshot()["table"])


class ReleasedDealer:
    def __init__(self, live: LiveMatch, tick: Callable[[], None], now: Callable[[], int]) -> None:
        self.referee, self.journal = live.referee, live.journal
        self._live, self._tick, self._now = live, tick, now

    @property
    def since(self) -> int:
        return self._live.since

    @property
    def elapsed(self) -> int:
        return self._live.elapsed(self._now())

    def bot_due(self) -> tuple[int, int] | None:
        return self._live.bot_due(self._now(), answers=False)

    def commit(self, seat: int, commitment: str) -> None:
        self._live.contribute(seat, m.Commit(self.journal.id, commitment), self._now())
        self._tick()

    def reveal(self, seat: int, share: str, commitment: str) -> None:
        self._live.contribute(seat, m.Reveal(self.journal.id, share, commitment), self._now())
        self._tick()

    def act(self, event: Event) -> None:
        self._live.act(event, self._now())
        self._tick()

    def stand_in(self, seat: int, action: str) -> None:
        self._live.stand_in(seat, action, self._now())
        self._tick()

    def pause(self, ms: int) -> None:
        self._live.pause(ms, self._now())
        self._tick()

    def watch_flag(self) -> None:
        self._tick()
