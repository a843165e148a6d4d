"""A match at an online table, as this device is told of it."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol

from ..engines.core import IllegalAction, View
from ..match import Player
from ..match.match import STAND_IN_LEVEL
from ..online import Host
from ..online.journal import UNDO
from ..online.participant import Participant, Refused, Said, Shown
from .local import Bots
from .source import MatchSource

LONGEST_STEP = 12.0  # s; nobody is kept waiting longer by this device's animation or sheet
BOT_POLL = 0.25  # s


class TableLink(Protocol):
    @property
    def room(self) -> str: ...

    def code(self) -> str: ...


class TableDevice(Protocol):
    """What `Host`, `Guest` and `CafeTable` have in common."""

    @property
    def me(self) -> Participant: ...
    @property
    def invitation(self) -> TableLink: ...
    @property
    def online(self) -> bool: ...
    @property
    def elapsed(self) -> int: ...
    @property
    def unsent(self) -> bool: ...
    @property
    def has_left(self) -> bool: ...

    def away(self, key: str) -> bool: ...
    def leave(self) -> None: ...
    def settle(self) -> None: ...


class Connection(Protocol):
    """A device that is kept running."""

    watchers: list[Callable[[], None]]  # called when anything shown has changed

    @property
    def device(self) -> TableDevice: ...

    def settle(self) -> None:
        """Settle the device, and call the watchers."""


class OnlineMatch(MatchSource):
    def __init__(self, connection: Connection, bots: Bots, hidden: Callable[[], bool]) -> None:
        """`hidden` tells whether the screen is out of sight, and so draws no frames."""
        self.device, self.me = connection.device, connection.device.me
        log = self.me.log
        assert log and log.view
        self.log = log
        self.game = log.terms.game
        self.key = log.journal.id[:16]
        # One who can take the seat back keeps their side of the table meanwhile.
        self.watching = log.seat if log.terms.allows_absence else None
        self.notices: deque[Refused | Said] = deque()  # for the screen to take
        self.on_update: Callable[[], None] = lambda: None  # before the table is drawn again
        self.on_idle: Callable[[], None] = lambda: None
        self._connection, self._bots, self._hidden = connection, bots, hidden
        self._views: list[View[Any]] = []
        self._first = 0
        self._begun = ""  # an action that the table is showing ahead of its step
        self._shown = asyncio.Event()
        self._left = asyncio.Event()
        self._take_news()
        self._views = self._views or [log.view]

    # Seats.

    @property
    def players(self) -> Sequence[Player]:
        return [
            player._replace(bot=STAND_IN_LEVEL) if seat in self.log.left else player
            for seat, player in enumerate(self.log.terms.players)
        ]

    @property
    def left(self) -> Sequence[int]:
        return self.log.left

    @property
    def here(self) -> Sequence[int]:
        seat = self.log.seat
        return [] if seat is None or seat in self.log.left else [seat]

    @property
    def away(self) -> list[int]:
        absent = [seat for seat, key in enumerate(self.log.terms.keys) if self.device.away(key)]
        return [seat for seat in absent if seat not in self.log.left]

    # Steps.

    @property
    def first(self) -> int:
        return self._first

    @property
    def last(self) -> int:
        return len(self._views) - 1

    @property
    def newest(self) -> View[Any]:
        return self._views[-1]

    def view(self, seat: int | None, at: int) -> View[Any]:
        """This device has only its own seat's views."""
        return self._views[at]

    @property
    def abandoned(self) -> bool:
        """The table has gone on to something else, and its host never sent this match's end."""
        lobby, journal = self.me.lobby, self.log.journal
        return bool(lobby and lobby.match != journal.id and not journal.ended)

    def over(self, view: View[Any]) -> bool:
        closed = self.me.denied_reason == "closed" and not self.log.journal.ended
        return bool(view.result) or closed or self.abandoned

    def _take_news(self) -> None:
        while self.me.news and self.me.log is self.log:
            news = self.me.news.popleft()
            if isinstance(news, Shown):
                self._shown.clear()
                self._views.append(news.view)
                if not news.follows:
                    self._first, self.epoch = self.last, self.epoch + 1
            else:
                self.notices.append(news)
                self.epoch += isinstance(news, Refused)  # the table puts the piece back

    def _follow(self) -> None:
        if self._begun:
            return
        me = self.me
        # A rematch that cannot start for want of a player leads to the lobby.
        reopened = me.asked_rematch and me.lobby and not me.lobby.match
        if me.log is not self.log or me.denied_reason not in ("", "closed") or reopened:
            self.leave()
            return
        self._take_news()
        self.on_update()
        self.changed()

    def redraw(self) -> None:
        if not self._begun:
            self.changed()

    # Acting.

    @property
    def busy(self) -> bool:
        """A roll that is due waits for the shares, and not for the player."""
        return bool(self.me.waiting or self.newest.chance)

    @property
    def live(self) -> bool:
        return self.log.terms.timer == self.log.terms.live_timer

    @property
    def unsent(self) -> str | None:
        """This player's action, while the network or an absent host holds it up."""
        held = self.device.unsent and not self.me.denied_reason
        return self.me.waiting[0] if held else None

    def begin(self, action: str) -> None:
        """Sent at once, so that the others watch it as it happens."""
        self._begun = action
        self._shown.clear()
        self.me.act(action)
        self._connection.settle()

    def play(self, action: str, seat: int) -> None:
        begun, self._begun = self._begun, ""
        if action not in (begun, *self.me.waiting[-1:]):  # a second tap adds nothing
            self.me.act(action)
        self.device.settle()
        # A hosting phone knows a refusal at once. Raising it keeps what the player has arranged.
        if self.me.news and isinstance(refusal := self.me.news[-1], Refused) and not begun:
            self.me.news.pop()
            raise IllegalAction(refusal.reason, **refusal.facts)
        self._follow()
        self._connection.settle()

    def knows(self, action: str) -> bool:
        return self.me.all_know(action)

    def reading_round(self, reading: bool) -> None:
        if self.me.log is self.log:
            self.me.reading = reading
            self.device.settle()

    def can_undo(self, seat: int) -> bool:
        return self.me.can_undo and not self.busy

    def undo(self, seat: int) -> None:
        self.play(UNDO, seat)

    # Time.

    def clocks(self) -> Sequence[int] | None:
        view = self.newest
        if not view.clocks:
            return None
        running = view.actor is not None and not (self.me.denied_reason or self.abandoned)
        spent = self.device.elapsed if running else 0
        return [max(0, ms - spent * (seat == view.turn)) for seat, ms in enumerate(view.clocks)]

    @property
    def seconds_left(self) -> int:
        """On the turn timer."""
        return max(0, self.log.terms.timer - self.device.elapsed // 1000)

    # Running.

    async def run(self) -> None:
        self._connection.watchers.append(self._follow)
        try:
            self._follow()
            if isinstance(self.device, Host):
                await self._think_for_server(self.device)
            await self.until_left()
        finally:
            self._connection.watchers.remove(self._follow)
            self._shown.set()

    async def _think_for_server(self, host: Host) -> None:
        while not self.log.journal.ended and self.me.log is self.log and not self.me.leaving:
            if not (task := host.bot_task):
                await asyncio.sleep(BOT_POLL)
                continue
            await self.until_shown()  # so that bots play no faster than people can follow
            async with asyncio.TaskGroup() as both:
                thought = both.create_task(self._bots.choose(task.job))
                both.create_task(asyncio.sleep(self._bots.pause))
            host.answer_bot(task.ticket, thought.result())
            self._connection.settle()

    def leave(self) -> None:
        """For the lobby, or the next match."""
        self._left.set()

    async def until_left(self) -> None:
        await self._left.wait()

    def idle(self) -> None:
        self._shown.set()
        self.on_idle()

    async def until_shown(self) -> None:
        """Wait for the table to show the newest step, but not for ever."""
        if not self._hidden():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._shown.wait(), LONGEST_STEP)
