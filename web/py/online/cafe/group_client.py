"""A device in a group, over a `CafeLine`: what it knows of it, and what it has yet to send."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from ...engines.core import RecordError
from ...match.link import from_digits, pieces, to_digits
from ..invitation import CHECK_SIZE, MAX_TEXT
from ..messages import Reply
from . import groups as g
from . import messages as c
from .line import CafeLine
from .table import RETRY_MS, table_seed
from .typed import MAX_PASTED, read_typed
from .wire import proof_text

ROUTE = "#/group/join/"
PATIENCE_MS = 10_000  # for an answer
MAX_UNSENT = 20
OFFLINE = "offline"

Then = Callable[[g.Answer], None]


def link_code(link: str) -> str:
    """What follows `ROUTE`."""
    body = bytes.fromhex(link)
    return to_digits(body + sha256(body).digest()[:CHECK_SIZE])


def read_link_code(text: str) -> str:
    """From a link, with or without words around it, or its code alone. Raises RecordError."""
    text = text[:MAX_TEXT]
    for code in accumulate(pieces(text, ROUTE) or pieces(ROUTE + text, ROUTE)):
        try:
            link = from_digits(code)[: g.ID_SIZE].hex()
        except (ValueError, OverflowError):
            continue
        if link_code(link) == code and len(link) == 2 * g.ID_SIZE:
            return link
    raise RecordError("damaged_link")


@dataclass
class _Asked:
    request: g.Ticketed
    then: Then
    since: int


class Asker:
    """Gets each request answered, across connections. `listen`, and `tick` every so often."""

    def __init__(self, line: CafeLine) -> None:
        self.line = line
        self._asked: dict[int, _Asked] = {}

    def listen(self) -> None:
        self.line.listeners.append(self)

    def close(self) -> None:
        self.line.listeners.remove(self)
        self._asked.clear()

    def ask(self, request: g.Ticketed, then: Then = lambda _: None) -> None:
        """Its ticket is filled in. With no answer in time it is `Declined`, as `OFFLINE`."""
        request = replace(request, ticket=next(self.line.tickets))
        self._asked[request.ticket] = _Asked(request, then, self.line.now())
        self.line.request(request)
        self.line.ping()

    def tick(self) -> None:
        for ticket, asked in list(self._asked.items()):
            if not 0 <= self.line.now() - asked.since < PATIENCE_MS:
                self.hear(g.Declined(ticket, OFFLINE))

    def hear(self, reply: Reply) -> None:
        if isinstance(reply, c.Welcome):
            for each in self._asked.values():
                self.line.request(each.request)
        elif isinstance(reply, c.Problem) and not reply.table:  # refused before it was read
            for ticket in list(self._asked):
                self.hear(g.Declined(ticket, reply.reason))
        elif isinstance(reply, g.Answer) and (asked := self._asked.pop(reply.ticket, None)):
            asked.then(reply)


class Unsent(NamedTuple):
    token: str
    text: str


class CafeGroup(Asker):
    """`changed` is called whenever anything that it holds has."""

    def __init__(
        self,
        line: CafeLine,
        group: str,
        changed: Callable[[], None] = lambda: None,
        unsent: Iterable[Unsent] = (),
    ) -> None:
        super().__init__(line)
        self.id = group
        self.snapshot: g.Snapshot | None = None
        self.lines: list[g.Line] = []
        self.unsent = list(unsent)  # until the café shows them
        self.out = False  # not a member, or no longer
        self.problem = ""  # why the group cannot be followed, or a line be sent, for now
        self._changed = changed
        self._following = False
        self._followed = True  # nothing more need be asked for it
        self._sending = False
        self._accepted: set[str] = set()
        self._marked = 0
        self._retry_at = 0

    def member(self, number: int) -> g.Member | None:
        members = self.snapshot.members if self.snapshot else ()
        return next((each for each in members if each.number == number), None)

    @property
    def unread(self) -> int:
        read = max(self._marked, self.snapshot.read if self.snapshot else 0)
        return sum(each.number > read for each in self.lines)

    def follow(self) -> None:
        self._following, self._followed = True, False
        self.tick()

    def unfollow(self) -> None:
        self._following = False
        self.line.request(g.Unfollow(0, self.id))

    def close(self) -> None:
        self.unfollow()
        super().close()

    def say(self, typed: str) -> bool:
        """False if too many wait already."""
        if len(self.unsent) >= MAX_UNSENT:
            return False
        if text := read_typed(typed[:MAX_PASTED]):
            self.unsent.append(Unsent(self.line.crypto.random(g.ID_SIZE).hex(), text))
            self._changed()
            self.tick()
        return True

    def mark_read(self) -> None:
        if self.unread:
            self._marked = self.lines[-1].number
            self.ask(g.MarkRead(0, self.id, self._marked))

    def go_to(self, room: str, watching: bool) -> g.GoToTable:
        """Once that is accepted, `CafeTable.visit` finds the player at the table."""
        crypto, seed = self.line.crypto, table_seed(self.line.seed, room)
        proof = crypto.sign(seed, proof_text(room, self.line.player)).hex()
        return g.GoToTable(0, self.id, room, crypto.public_key(seed).hex(), proof, watching)

    def tick(self) -> None:
        super().tick()
        if self.out or not self.line.welcome or 0 < self._retry_at - self.line.now() <= RETRY_MS:
            return
        if self._following and not self._followed:
            self._followed = True
            self.ask(g.Follow(0, self.id), self._follow_answered)
        due = next((each for each in self.unsent if each.token not in self._accepted), None)
        if due and not self._sending:  # one at a time, so that they keep their order
            self._sending = True
            self.ask(g.SendLine(0, self.id, *due), lambda answer: self._line_answered(due, answer))

    def hear(self, reply: Reply) -> None:
        super().hear(reply)
        if isinstance(reply, c.Welcome):
            self._followed, self._retry_at = False, 0
            self.tick()
        elif getattr(reply, "group", None) != self.id:
            return
        elif isinstance(reply, g.Snapshot):
            self.snapshot = reply
            self._changed()
        elif isinstance(reply, g.Lines):
            self._hear_lines(reply)
        elif isinstance(reply, g.OutOfGroup):
            self._put_out()

    def _hear_lines(self, heard: g.Lines) -> None:
        self.lines = [*([] if heard.whole else self.lines), *heard.lines][-g.KEPT_LINES :]
        shown = {each.token for each in heard.lines}
        self.unsent = [each for each in self.unsent if each.token not in shown]
        self._accepted -= self._accepted if heard.whole else shown
        self._changed()

    def _follow_answered(self, answer: g.Answer) -> None:
        self._followed = self._went_well(answer)

    def _line_answered(self, line: Unsent, answer: g.Answer) -> None:
        self._sending = False
        if self._went_well(answer):
            self._accepted.add(line.token)
            self.tick()

    def _went_well(self, answer: g.Answer) -> bool:
        before, self.problem = self.problem, answer.reason if isinstance(answer, g.Declined) else ""
        if self.problem == g.NOT_MEMBER:
            self._put_out()
        elif self.problem != before:
            self._changed()
        if self.problem:
            self._retry_at = self.line.now() + RETRY_MS
        return not self.problem

    def _put_out(self) -> None:
        self.out, self.snapshot, self.lines, self.unsent = True, None, [], []
        self._changed()
