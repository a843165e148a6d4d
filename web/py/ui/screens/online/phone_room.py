"""A table that a phone hosts, this one or another: the protocol, joined to the broker."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from .... import __version__
from ....engines.core import IllegalAction, RecordError
from ....locales import notation, number, t
from ....online import Guest, Host, Ports
from ....online.messages import Command
from ....storage import tables
from ....storage.entries import ONLINE_STATE
from ...platform import device, dom, page, tasks
from ...platform.online_libraries import BrokerClient, Noble
from .relay import reachable
from .room import TICK, Room

RECONNECT = 8.0  # s for which a connection may stay open and carry nothing


class PhoneRoom(Room):
    protected = ("sealed", "hands", "draws", "replay")
    unprotected = ("host_sees", "link", "clocks", "broker", "sleep")
    ends_with_owner = True
    device: Host | Guest

    def __init__(
        self, scripts: tuple[Any, Any], make: Callable[[Ports], Host | Guest], slot: str = ""
    ) -> None:
        """Raises RecordError if the table or its broker cannot be used."""
        script, self._mqtt = scripts
        self._broker: BrokerClient | None = None
        self._stored = False
        self._silent = 0.0
        made = make(Ports(Noble(script), tables.now, self._publish, self._save))
        super().__init__(script, made, slot)
        self._host = made if isinstance(made, Host) else None
        self._guest = made if isinstance(made, Guest) else None
        self._relay = reachable(made.invitation.relay)

    # How things stand.

    @property
    def owner_key(self) -> str:
        return self.device.invitation.host.hex()

    @property
    def absent(self) -> Sequence[str]:
        lobby = self.me.lobby
        people = lobby.people.items() if lobby else ()
        return [key for key, each in people if lobby and key in lobby.seats and not each.here]

    def may_replace(self, seat: int) -> bool:
        log = self.me.log
        if not (self._host and self.playing and log) or seat in log.left:
            return False
        return self.device.away(log.terms.keys[seat])

    def trouble(self) -> str | None:
        guest = self._guest
        if self.me.denied_reason:
            return t(f"online.door.{self.me.denied_reason}")
        if guest and guest.other_version:
            theirs, ours = notation(guest.other_version), notation(__version__)
            return t("online.other_version", theirs=theirs, ours=ours)
        if self.outdated:
            return t("online.error.newer_version")
        if guest and guest.host_away:
            return t("online.host_gone" if guest.host_gone else "online.host_away")
        reached = self.device.online and (not guest or guest.host_here)
        return None if reached else t("online.connecting")

    @property
    def outdated(self) -> bool:
        return bool(self._guest and (self._guest.other_version or self._guest.outdated))

    @property
    def knocking(self) -> bool:
        return self.device.online and not (self.me.denied_reason or self.outdated or self.stranded)

    @property
    def stranded(self) -> bool:
        return bool(self._guest and self._guest.host_gone and not self.me.denied_reason)

    @property
    def keeps_key(self) -> bool:
        # One who was removed keeps its key, or the same link would let it straight back in.
        # One who must update first keeps it too, for the host may have given it a seat.
        return self.me.denied_reason == "removed" or self.outdated

    def leave_note(self) -> str:
        keys = self.me.lobby.people if self.me.lobby and self._host else [self.owner_key]
        unreachable = not self.device.online or any(map(self.device.away, keys))
        if len(keys) > self.is_owner and unreachable:
            return t("online.told_later", days=number(tables.DAYS_TOLD))
        return ""

    # What the player does.

    def command(self, command: Command) -> None:
        if self._host:
            # A double tap, or a tap that crossed with a guest's message. The screen shows the rest.
            with suppress(IllegalAction):
                self._host.command(command)
            self.settle()

    def give_up_seat(self) -> None:
        # A match that goes on without its host has no result, and only the host has its record.
        live = self._host.server.table.live if self._host and not self._host.closed else None
        super().give_up_seat()
        if live and (match := live.referee.match) and not match.result:
            device.library.receive(match, archived=True)

    # Storage.

    def _save(self, text: str) -> None:
        if not self.displaced:
            self._stored = device.store.write(ONLINE_STATE.at(self.slot), text)

    def store_keys(self) -> None:
        """For a new seat. Raises RecordError if a reload would lose it."""
        self.device.settle()
        if not (self._stored and self._list_in_menu()):
            tables.forget_slot(device.store, self.slot)
            raise RecordError("storage_full")

    # The broker.

    @contextmanager
    def _connected(self) -> Iterator[None]:
        with ExitStack() as cleanup:
            self._broker = BrokerClient(self._mqtt, self._hear, self._set_connected)
            cleanup.callback(self._broker.close)
            cleanup.callback(self._disconnect)
            cleanup.enter_context(dom.listening("online", self._connect))
            cleanup.enter_context(dom.listening("visibilitychange", self._woke))
            self._connect()
            yield

    def _connect(self, _event: object = None) -> None:
        self._disconnect()
        if self._broker:
            self._broker.connect(self._relay, self.device.invitation.room, self.device.topic)

    def _woke(self, _event: object) -> None:
        # After sleep or a change of network, a dead connection looks open for a long time.
        if not page.hidden() and not any(line.alive for line in self.device.lines()):
            self._connect()

    def _tick(self) -> None:
        self.device.tick()
        mute = self.device.connected and not self.device.online
        self._silent = self._silent + TICK if mute else 0
        if self._silent >= RECONNECT:
            self._connect()

    def _disconnect(self) -> None:
        if self._broker:
            self._broker.disconnect()
        self.device.connected = False

    def _state(self) -> Iterator[object]:
        yield from super()._state()
        yield self.stranded

    def _publish(self, topic: str, data: bytes) -> None:
        if self._broker:
            self._broker.publish(topic, data)

    def _hear(self, data: bytes) -> None:
        tasks.guarded(self.device.receive, data)
        tasks.guarded(self._notify)

    def _set_connected(self, connected: bool) -> None:
        tasks.guarded(self.device.set_connected, connected)
        tasks.guarded(self._notify)
