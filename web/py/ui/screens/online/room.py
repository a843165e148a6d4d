"""This device at a table: the protocol, joined to the broker, the clock and storage."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from ....engines.core import RecordError
from ....online import Guest, Host, Ports
from ....online.invitation import ROUTE
from ....online.participant import Participant
from ....storage import tables
from ....storage.entries import ONLINE_STATE
from ... import router
from ...platform import device, dom, page, tasks
from ...platform.online_libraries import BrokerClient, Noble
from .. import pending_leaves
from .relay import reachable
from .verification import Verifier

TICK = 0.25  # s
POLL = 0.05  # s
LEAVE_WAIT = 2.0  # s to wait for the others to hear of a leaving, before going to the menu
RECONNECT = 8.0  # s for which a connection may stay open and carry nothing


class Room:
    def __init__(self, script: Any, make: Callable[[Ports], Host | Guest], slot: str = "") -> None:
        """Raises RecordError if the table or its broker cannot be used."""
        self.script = script
        self.watchers: list[Callable[[], None]] = []  # called when anything shown has changed
        self.displaced = False  # another tab has taken this seat
        self._broker: BrokerClient | None = None
        self._stored = False
        self._shown_state: tuple[object, ...] | None = None
        self.device = make(Ports(Noble(script), tables.now, self._publish, self._save))
        self.slot = slot or self.device.invitation.room
        self.verifier = Verifier(self.me)
        self.relay = reachable(self.device.invitation.relay)

    @property
    def me(self) -> Participant:
        return self.device.me

    @property
    def host(self) -> Host | None:
        """This device, if it is the host's."""
        return self.device if isinstance(self.device, Host) else None

    @property
    def host_key(self) -> str:
        return self.device.invitation.host.hex()

    @property
    def host_here(self) -> bool:
        return isinstance(self.device, Host) or self.device.host_here

    @property
    def guest(self) -> Guest | None:
        return self.device if isinstance(self.device, Guest) else None

    @property
    def leaving(self) -> bool:
        return self.me.leaving

    @property
    def has_left(self) -> bool:
        return self.device.has_left and not self.verifier.due

    @property
    def other_version(self) -> str:
        return self.device.other_version if isinstance(self.device, Guest) else ""

    def _publish(self, topic: str, data: bytes) -> None:
        if self._broker:
            self._broker.publish(topic, data)

    def _save(self, text: str) -> None:
        if not self.displaced:
            self._stored = device.store.write(ONLINE_STATE.at(self.slot), text)

    def store_keys(self) -> None:
        """For a new seat. Raises RecordError if a reload would lose it."""
        self.device.settle()
        if not (self._stored and self._list_in_menu()):
            tables.forget_slot(device.store, self.slot)
            raise RecordError("storage_full")

    def _list_in_menu(self) -> bool:
        me, invitation, lobby = self.me, self.device.invitation, self.me.lobby
        names = [person.name for person in lobby.people.values()] if lobby else []
        table = tables.OnlineTable(self.slot, me.game, ROUTE + invitation.code(), names)
        variant = str(lobby.options["variant"]) if lobby else "standard"
        inside = bool(lobby and not me.denied_reason)
        ended = bool(me.log and me.log.journal.ended and lobby and lobby.match)
        live, company = inside and not ended, inside and len(names) > 1
        return tables.list_table(device.store, table, variant, live, company)

    def settle(self) -> None:
        """After anything that the player does."""
        self.device.settle()
        self._notify()

    def _notify(self) -> None:
        me, guest = self.me, self.guest
        self.verifier.check()
        journal = me.log and (me.log.journal.id, me.log.journal.ended)
        table = me.lobby and me.lobby.plain(), me.denied_reason, journal
        line = self.device.online, self.host_here, self.other_version, self.displaced
        trouble = guest and (guest.host_away, guest.host_gone, guest.unsent, guest.outdated)
        state = table, line, trouble, me.waiting, len(self.verifier.checked)
        if self.leaving or (state == self._shown_state and not me.news):
            return
        if not self.displaced and (self._shown_state is None or self._shown_state[0] != table):
            self._list_in_menu()
        self._shown_state = state
        for watcher in list(self.watchers):
            watcher()

    async def until(self, done: Callable[[], object]) -> None:
        changed = asyncio.Event()
        self.watchers.append(changed.set)
        try:
            while not done():
                changed.clear()
                await changed.wait()
        finally:
            self.watchers.remove(changed.set)

    async def run(self, until: Callable[[], bool] = lambda: False) -> None:
        """Stay connected until then, until cancelled, or until another tab opens the same seat."""
        with ExitStack() as cleanup:
            broker = self._broker = BrokerClient(self.script, self._hear, self._set_connected)
            cleanup.callback(broker.close)
            cleanup.callback(self._disconnect)

            def connect(_event: object = None) -> None:
                self._disconnect()
                broker.connect(self.relay, self.device.invitation.room, self.device.topic)

            def woke(_event: object) -> None:
                # After sleep or a change of network, a dead connection looks open for a long time.
                if not page.hidden() and not any(line.alive for line in self.device.lines()):
                    connect()

            cleanup.enter_context(dom.listening("online", connect))
            cleanup.enter_context(dom.listening("visibilitychange", woke))
            cleanup.enter_context(dom.listening("storage", self._notice_other_tab))
            connect()
            silent = 0.0
            while not (self.displaced or until()):
                self.device.tick()
                self._notify()
                silent = silent + TICK if self.device.connected and not self.device.online else 0
                if silent >= RECONNECT:
                    connect()
                await asyncio.sleep(TICK)

    def _disconnect(self) -> None:
        if self._broker:
            self._broker.disconnect()
        self.device.connected = False

    def _hear(self, data: bytes) -> None:
        tasks.guarded(self.device.receive, data)
        tasks.guarded(self._notify)

    def _set_connected(self, connected: bool) -> None:
        tasks.guarded(self.device.set_connected, connected)
        tasks.guarded(self._notify)

    def _notice_other_tab(self, event: Any) -> None:
        if event.key == ONLINE_STATE.at(self.slot).browser_key:
            self.displaced = True
            self._disconnect()

    def give_up_seat(self) -> None:
        """For good. A host's leaving closes the table."""
        # A match that goes on without its host has no result, and only the host has its record.
        live = self.host.server.table.live if self.host and not self.host.closed else None
        self.device.leave()
        if live and (match := live.referee.match) and not match.result:
            device.library.receive(match, archived=True)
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
        router.go("#/", replace=True)

    async def _until_left(self) -> None:
        while self.device.online and not self.has_left:
            await asyncio.sleep(POLL)

    def _leave_in_background(self) -> None:
        if self.displaced:
            return
        self.displaced = True  # so that nothing more is stored
        self._disconnect()
        if self.has_left:
            tables.forget_slot(device.store, self.slot)
        else:
            tables.begin_leaving(device.store, self.slot, self.me.game)
            pending_leaves.resume()
