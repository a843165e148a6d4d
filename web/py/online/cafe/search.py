"""A device's search for strangers, from asking until their match has begun."""

from __future__ import annotations

from ..messages import Reply
from . import messages as c
from . import strangers as s
from .invitation import CafeInvitation
from .line import CafeLine
from .table import CafeTable

BOT_AFTER_MS = 20_000
ANSWER_MS = s.START_MS - 5_000  # for someone at a bot's table, leaving time to get there
MISSED = "missed"  # such a player did not answer
STOPPED = "stopped"


class Search:
    """`start` it, and call `tick` a few times a second, until it has `ended` or `begun`."""

    def __init__(self, line: CafeLine, pool: str, name: str) -> None:
        self.line, self.pool, self.name = line, pool, name
        self.since = line.now()
        self.waiting: int | None = None  # how many do, while the café is known to have this search
        self.found: CafeInvitation | None = None
        self.fell_through = False  # whether somebody who was found has not come
        self.begun = False
        self.ended = ""  # why
        self.problem = ""  # why the café refuses for now
        self.stored = ""  # for `CafeTable.resume`
        self._table: CafeTable | None = None
        self._asked = self._found_at = 0

    @property
    def waited_ms(self) -> int:
        return max(0, self.line.now() - self.since)

    @property
    def offers_bot(self) -> bool:
        return self.waited_ms >= BOT_AFTER_MS and not self.found

    @property
    def answer_ms(self) -> int | None:
        """How long is left to `accept`, if that is due."""
        if not self.found or self._table:
            return None
        return max(0, self._found_at + ANSWER_MS - self.line.now())

    def start(self) -> None:
        self.line.listeners.append(self)
        self._ask(repeated=False)

    def accept(self) -> None:
        """Enter the table that was found. If a match was under way, it may be another game's."""
        if self.found and not (self._table or self.ended):
            self._table = CafeTable.visit(self.line, self._save, self.found)
            self._table.follow()

    def stop(self, reason: str = STOPPED) -> None:
        if self in self.line.listeners:
            self.line.request(s.StopSeeking())
            self._end(reason)

    def tick(self) -> None:
        if self.begun or self.ended:
            return
        if self._table:
            self._table.tick()
            self._look_at(self._table)
        elif self.answer_ms == 0:
            self.stop(MISSED)
        elif not (self.found or 0 <= self.line.now() - self._asked < s.REPEAT_MS):
            self._ask(repeated=True)
            self.line.ping()
        if not self.line.online:
            self.waiting = None

    def hear(self, reply: Reply) -> None:
        if self.found:
            return
        if isinstance(reply, c.Welcome):
            self._ask(repeated=False)
        elif isinstance(reply, s.Seeking) and reply.pool == self.pool:
            self.waiting, self.problem = reply.waiting, ""
        elif isinstance(reply, s.Found):
            self.found = CafeInvitation(reply.room, s.POOLS[reply.pool].game)
            self.waiting, self.problem, self._found_at = None, "", self.line.now()
        elif isinstance(reply, s.SeekEnded) or (
            isinstance(reply, c.Problem) and reply.reason == s.BANNED
        ):
            self._end(reply.reason)
        elif isinstance(reply, c.Problem) and not reply.table:
            self.waiting, self.problem = None, reply.reason

    def _ask(self, repeated: bool) -> None:
        self._asked = self.line.now()
        self.line.request(s.Seek(self.pool, self.name, self.waited_ms, repeated))

    def _look_at(self, table: CafeTable) -> None:
        if table.me.denied_reason:
            table.unfollow()
            self._table, self.found, self.fell_through = None, None, True
            self._ask(repeated=False)
        elif table.me.log:
            # With no `Exit`: the table's screen is about to enter, and nobody need seem away.
            self.line.listeners.remove(table)
            self.line.listeners.remove(self)
            self.begun = True
        else:
            self.problem = table.problem

    def _end(self, reason: str) -> None:
        self.ended, self.waiting = reason, None
        self.line.listeners.remove(self)
        if self._table:
            self._table.unfollow()

    def _save(self, text: str) -> None:
        self.stored = text
