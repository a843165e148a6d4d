"""This device at a table, as the screens see it. A phone may host the table, or the café."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any

from ....locales import t
from ....online.invitation import ROUTE
from ....online.lobby import Lobby
from ....online.messages import Command
from ....online.participant import Participant
from ....playback.online import OnlineMatch, TableDevice
from ....storage import fair_play, tables
from ....storage.entries import ONLINE_STATE
from ... import router
from ...platform import device, dom
from ...play.decoration import Ending
from ...widgets.markup import Child
from .. import pending_leaves
from .verification import Verifier
from .watching import watch_until

TICK = 0.25  # s
RELIST_MS = 600_000  # in play, so that the coach can tell a match from one that was given up
POLL = 0.05  # s
LEAVE_WAIT = 2.0  # s to wait for the others to hear of a leaving, before going to the menu


class Addition:
    """What a feature adds to a table's screens. Every part is optional."""

    @property
    def attending(self) -> bool:
        """Whether the player is at the table even while its page is hidden."""
        return False

    def state(self) -> object:
        """Asked several times a second. The screen is drawn again when it differs."""
        return None

    async def run(self) -> None:
        """Runs beside the lobby and the matches, and is cancelled when the player goes."""

    def lobby(self, lobby: Lobby) -> Child:
        """Above the seats."""
        return None

    def banner(self, source: OnlineMatch) -> Child:
        """The first addition that has one gets the strip, unless the table is out of reach."""
        return None

    def footer(self, source: OnlineMatch) -> Child:
        return None

    def tools(self, source: OnlineMatch) -> Child:
        return None

    def say_tool(self, phrases: Child) -> Child:
        """In place of the tool that offers these set phrases."""
        return None

    def badge(self, source: OnlineMatch, seat: int) -> Child:
        return None

    def menu(self, source: OnlineMatch) -> Child:
        return None

    def resign_question(self, source: OnlineMatch, seat: int) -> str | None:
        return None

    def result(self, source: OnlineMatch) -> Child:
        """Lines of the result sheet, above its buttons."""
        return None

    def people(self, source: OnlineMatch) -> tuple[str, Child] | None:
        """A title and a body, in place of the sheet of the people and the invitation."""
        return None

    def leave_question(self) -> str:
        """In place of the usual one."""
        return ""

    def ending(self, source: OnlineMatch, people: Child) -> Ending | None:
        """In place of all that the result sheet has online. `people` opens that sheet."""
        return None


class Room(ABC):
    protected: Sequence[str]  # the lines of the fair-play sheet
    unprotected: Sequence[str]
    ends_with_owner: bool  # whether the owner's leaving closes the table
    way_out = "#/"  # where leaving leads
    way_out_text = "common.to_menu"  # the key of its name

    def __init__(self, script: Any, table: TableDevice, slot: str) -> None:
        self.script, self.device = script, table
        self.slot = slot or table.invitation.room
        self.watchers: list[Callable[[], None]] = []  # called when anything shown has changed
        self.additions: list[Addition] = []
        self.displaced = False  # another tab has taken this seat
        self.verifier = Verifier(self.me)
        self._shown_state: tuple[object, ...] | None = None
        self._listed_at = 0

    # How things stand.

    @property
    def me(self) -> Participant:
        return self.device.me

    @property
    @abstractmethod
    def owner_key(self) -> str: ...

    @property
    def arranged(self) -> bool:
        """Whether its seats were given out beforehand, so that nobody invites or starts."""
        return False

    @property
    def is_owner(self) -> bool:
        return self.owner_key == self.me.key

    @property
    def playing(self) -> bool:
        """Whether a match is under way at the table."""
        lobby, log = self.me.lobby, self.me.log
        return bool(lobby and lobby.match and log and log.view and not log.journal.ended)

    @property
    @abstractmethod
    def absent(self) -> Sequence[str]:
        """The keys of the seated for whom a start would have to wait."""

    @property
    def may_start(self) -> bool:
        return self.is_owner

    @abstractmethod
    def may_replace(self, seat: int) -> bool:
        """Whether this player may give that seat to a bot now."""

    @abstractmethod
    def trouble(self) -> str | None:
        """In words, why the table is out of reach."""

    @property
    @abstractmethod
    def outdated(self) -> bool:
        """Whether this device and the table need the same release first."""

    @property
    def knocking(self) -> bool:
        """Whether all is well with this device, and only a host's answer is missing."""
        return False

    @property
    def stranded(self) -> bool:
        """Whether the table may never come back, so that a way out is offered."""
        return False

    @property
    def keeps_key(self) -> bool:
        """Whether going from the door to the menu must give up nothing."""
        return self.outdated

    @property
    def asks_name(self) -> bool:
        """Whether the player is not at the table, and may `join` it."""
        return False

    @property
    def called(self) -> bool:
        """Whether it is the player's turn at a table that the page has stopped following."""
        return False

    @property
    def leaving(self) -> bool:
        return self.me.leaving

    @property
    def has_left(self) -> bool:
        return self.device.has_left and not self.verifier.due

    # Words and controls that depend on who hosts.

    @classmethod
    def words(cls, key: str, **facts: object) -> str:
        return t(f"online.{key}", **facts)

    def refusal(self, reason: str) -> str | None:
        """For a reason that is not the game's. Blank if the screen shows enough."""
        return None

    def leave_note(self) -> str:
        return ""

    def pace(self, lobby: Lobby) -> Child:
        """For the lobby, where tables can also be slow."""
        return None

    # What the player does.

    @abstractmethod
    def command(self, command: Command) -> None: ...

    def join(self, name: str) -> None:
        raise NotImplementedError

    def settle(self) -> None:
        """After anything that the player does."""
        self.device.settle()
        self._notify()

    # Running.

    async def run(self, until: Callable[[], bool] = lambda: False) -> None:
        """Stay connected until then, until cancelled, or until another tab opens the same seat."""
        with self._connected(), dom.listening("storage", self._notice_other_tab):
            while not (self.displaced or until()):
                self._tick()
                self._notify()
                await asyncio.sleep(TICK)

    @abstractmethod
    def _connected(self) -> AbstractContextManager[object]: ...

    @abstractmethod
    def _disconnect(self) -> None: ...

    @abstractmethod
    def _tick(self) -> None: ...

    def _state(self) -> Iterator[object]:
        """All that is shown, besides the lobby and the match's steps."""
        yield self.device.online, self.trouble(), self.owner_key, self.displaced
        yield self.device.unsent, self.me.waiting, len(self.verifier.checked)
        yield from (each.state() for each in self.additions)

    def _notify(self) -> None:
        me = self.me
        self.verifier.check()
        journal = me.log and (me.log.journal.id, me.log.journal.ended)
        table = me.lobby and me.lobby.plain(), me.denied_reason, journal
        state = table, *self._state()
        if self.leaving or (state == self._shown_state and not me.news):
            return
        changed = self._shown_state is None or self._shown_state[0] != table
        if not self.displaced and (changed or tables.now() - self._listed_at > RELIST_MS):
            self._list_in_menu()
        self._shown_state = state
        for watcher in list(self.watchers):
            watcher()

    async def until(self, done: Callable[[], object]) -> None:
        await watch_until(self.watchers, done)

    # Storage.

    def _list_in_menu(self) -> bool:
        me, invitation, lobby = self.me, self.device.invitation, self.me.lobby
        names = [person.name for person in lobby.people.values()] if lobby else []
        table = tables.OnlineTable(self.slot, me.game, ROUTE + invitation.code(), names)
        variant = str(lobby.options["variant"]) if lobby else "standard"
        inside = bool(lobby and not me.denied_reason)
        ended = bool(me.log and me.log.journal.ended and lobby and lobby.match)
        live, company = inside and not ended, inside and len(names) > 1
        self._listed_at, until = tables.now(), 0
        if live and lobby and lobby.match:
            watching = me.log is not None and me.log.seat is None
            until = self._listed_at + fair_play.patience(0 if watching else lobby.timer)
        return tables.list_table(device.store, table, variant, live, company, until)

    def _notice_other_tab(self, event: Any) -> None:
        if event.key == ONLINE_STATE.at(self.slot).browser_key:
            self.give_way()

    def give_way(self) -> None:
        """Store and send nothing more."""
        self.displaced = True
        self._disconnect()

    # Leaving.

    def give_up_seat(self) -> None:
        """For good."""
        self.device.leave()
        self._notify()

    async def leave(self) -> None:
        if self.displaced:
            return  # a second tap
        self.give_up_seat()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._until_left(), LEAVE_WAIT)
        finally:
            self._leave_in_background()
        router.go(self.way_out, replace=True)

    async def _until_left(self) -> None:
        while self.device.online and not self.has_left:
            await asyncio.sleep(POLL)

    def _leave_in_background(self) -> None:
        if self.displaced:
            return
        self.give_way()
        if self.has_left:
            tables.forget_slot(device.store, self.slot)
        else:
            tables.begin_leaving(device.store, self.slot, self.me.game)
            pending_leaves.resume()
