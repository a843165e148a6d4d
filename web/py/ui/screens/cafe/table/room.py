"""A table that the café hosts: its client, joined to the page's line and to storage."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from .....locales import has, t
from .....online.cafe import messages as c
from .....online.cafe import strangers
from .....online.cafe.pace import is_slow
from .....online.cafe.participant import CafeParticipant
from .....online.cafe.table import UPDATE, CafeTable, Save
from .....online.lobby import Lobby
from .....online.messages import Command, Reply
from .....storage import tables
from .....storage.entries import ONLINE_STATE
from ....platform import device, dom, page, tasks
from ....widgets.markup import Child
from ...online.room import Room
from .. import connection
from .pace import lobby_pace

HIDDEN_MS = 15_000  # then the player counts as away, and is called by a push
HIDDEN_LIVE_MS = 180_000  # at a live table on a desktop, where the tab's title calls instead
ASK_MS = 15_000  # how often a tab that has stopped following asks whose turn it is
CROSSED = ("match_under_way", "seat_taken", "closed")  # a double tap, or one that came too late
NO_PLACE = (c.OUTSIDE, c.EXPIRED)


class CafeRoom(Room):
    protected = ("hands", "draws", "replay")
    unprotected = ("operator_sees", "operator_deals", "link", "clocks", "addresses")
    ends_with_owner = False
    device: CafeTable

    def __init__(self, script: Any, make: Callable[[Save], CafeTable], slot: str = "") -> None:
        super().__init__(script, make(self._save), slot)
        self._line = self.device.line
        self._hidden_since: int | None = None
        self._ask_at: int | None = None  # set while it has stopped following
        self._called = False

    # How things stand.

    @property
    def me(self) -> CafeParticipant:
        return self.device.me

    @property
    def owner_key(self) -> str:
        return self.device.owner

    @property
    def arranged(self) -> bool:
        return self.device.venue.kind in ("cup", strangers.VENUE)

    @property
    def absent(self) -> Sequence[str]:
        return self.me.status.absent if self.me.status else ()

    @property
    def may_start(self) -> bool:
        return self.me.status.may_start if self.me.status else self.is_owner

    def may_replace(self, seat: int) -> bool:
        return bool(self.me.status and self._has_come(self.me.status.replace_at[seat]))

    def may_claim(self, seat: int) -> bool:
        return bool(self.me.status and self._has_come(self.me.status.claim_at[seat]))

    def _has_come(self, time: int | None) -> bool:
        return self.device.online and self.me.ms_until(time) == 0

    def trouble(self) -> str | None:
        table, denied = self.device, self.me.denied_reason
        if denied == c.EXPIRED:
            return connection.refusal(denied)
        if denied in (c.OUTSIDE, "closed") and table.venue.kind == strangers.VENUE:
            return t(f"strangers.door.{denied}")
        if denied == "closed" and table.venue.kind == "cup":
            return t("cafe.shut_out.cup")
        if denied == c.OUTSIDE or (denied == "closed" and not self.me.lobby):
            return t(f"cafe.shut_out.{denied}")
        if denied:
            return t(f"online.door.{denied}")
        if table.outdated or table.problem:
            return connection.refusal(UPDATE if table.outdated else table.problem)
        reached = table.online and self.me.status
        return None if reached else connection.trouble() or t("online.connecting")

    @property
    def outdated(self) -> bool:
        return self.device.outdated

    @property
    def keeps_key(self) -> bool:
        """Until the café has answered, the player may have a match here."""
        return self.outdated or not (self.me.denied_reason or self.me.joining)

    @property
    def asks_name(self) -> bool:
        joinable = self.device.venue.kind != strangers.VENUE
        return joinable and self.me.denied_reason == c.OUTSIDE and not self.me.joining

    @property
    def called(self) -> bool:
        return self._called

    @classmethod
    def words(cls, key: str, **facts: object) -> str:
        own = f"cafe.table.{key}"
        return t(own, **facts) if has(own) else super().words(key, **facts)

    def refusal(self, reason: str) -> str | None:
        if reason in CROSSED:
            return ""
        return connection.refusal(reason) if has(f"cafe.refusal.{reason}") else None

    def leave_note(self) -> str:
        if not self.device.online:
            return t("cafe.told_later", days=tables.DAYS_TOLD)
        others = self.me.lobby and len(self.me.lobby.people) > 1
        return t("cafe.owner_passes") if self.is_owner and others else ""

    def pace(self, lobby: Lobby) -> Child:
        return lobby_pace(self, lobby)

    # What the player does.

    def command(self, command: Command) -> None:
        self.device.command(command)
        self.settle()

    def join(self, name: str) -> None:
        self.device.join(name)
        self._notify()

    # Storage. The café has it all, so it is only for a quick start, and for what is unsent.

    @property
    def _has_place(self) -> bool:
        me = self.me
        return me.leaving or me.joining or bool(me.lobby and me.denied_reason not in NO_PLACE)

    def _save(self, text: str) -> None:
        if self._has_place and not self.displaced:
            device.store.write(ONLINE_STATE.at(self.slot), text)

    def _list_in_menu(self) -> bool:
        if self.me.denied_reason in NO_PLACE and not self._has_place:
            tables.forget_slot(device.store, self.slot)
        return self._has_place and super()._list_in_menu()

    def _notice_other_tab(self, event: Any) -> None:
        """Both tabs hear the café and store what it says, so the later one must be told apart."""
        if event.key == ONLINE_STATE.at(self.slot).browser_key:
            with suppress(ValueError, TypeError, LookupError):
                if json.loads(event.newValue)["loaded"] < self.device.loaded:
                    return
            self.give_way()

    # The line.

    @contextmanager
    def _connected(self) -> Iterator[None]:
        with ExitStack() as cleanup:
            connection.watchers.append(self._notify)
            cleanup.callback(connection.watchers.remove, self._notify)
            cleanup.enter_context(dom.listening("visibilitychange", self._note_visibility))
            cleanup.enter_context(dom.listening("freeze", lambda _: self._step_away()))
            self._follow()
            cleanup.callback(self._line.listeners.remove, self)
            cleanup.callback(self._disconnect)
            self._note_visibility()
            yield

    def _follow(self) -> None:
        self._ask_at, self._called = None, False
        if not self.displaced:
            self.device.follow()
        if self in self._line.listeners:
            self._line.listeners.remove(self)
        self._line.listeners.append(self)  # after the table, so as to hear what it has made of it

    def _disconnect(self) -> None:
        self.device.settle()  # the café is told which results it need keep no longer
        self.device.unfollow()

    def hear(self, reply: Reply) -> None:
        if isinstance(reply, c.MyTables) and self._ask_at is not None:
            turns = (each.table for each in reply.tables if each.standing == "turn")
            self._called = self.device.invitation.room in turns
        tasks.guarded(self._notify)

    def _state(self) -> Iterator[object]:
        yield from super()._state()
        yield self.me.status, self.me.joining, self._called

    def _tick(self) -> None:
        now = tables.now()
        if self._ask_at is None:
            self.device.tick()
            if self._hidden_since and now - self._hidden_since >= self._patience_ms:
                self._step_away()
        elif now >= self._ask_at:
            self._ask_at = now + ASK_MS
            self._line.request(c.ListTables())

    # A page that is out of sight.

    @property
    def _patience_ms(self) -> int:
        slow = self.me.lobby and is_slow(self.me.lobby.timer)
        return HIDDEN_MS if slow or page.matches_media("(pointer: coarse)") else HIDDEN_LIVE_MS

    def _note_visibility(self, _event: object = None) -> None:
        self._hidden_since = tables.now() if page.hidden() else None
        if not page.hidden() and self._ask_at is not None:
            self._follow()

    def _step_away(self) -> None:
        if any(each.attending for each in self.additions):
            return
        if self._ask_at is None and not (self.me.waiting or self.me.joining or self.leaving):
            self._ask_at = tables.now() + ASK_MS
            self.device.unfollow(unseen=True)
