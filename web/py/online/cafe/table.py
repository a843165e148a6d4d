"""A device at one of the café's tables. It offers what `Device` does, over a `CafeLine`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...engines.core import RecordError, Value
from ...engines.core.reading import check_dict, check_int, check_text, read_json
from .. import messages as m
from ..device import MAX_STORED
from ..fields import MAX_NUMBER, compact, digest, hexed, hexed_or_blank, read_name
from ..invitation import MAX_TEXT
from ..participant import Refused
from ..ports import Ports
from . import messages as c
from .invitation import CafeInvitation, read_cafe_invitation
from .line import CafeLine
from .participant import CafeParticipant
from .wire import ID_SIZE, LINE, VIEWS_VERSION, proof_text, table_wire

FORMAT = 1
RETRY_MS = 3_000  # after the café has refused something for now
UPDATE = "update"  # the café or the table needs another release

Save = Callable[[str], None]  # must have stored the text when it returns


def table_seed(player_seed: bytes, room: str) -> bytes:
    """Each table has a key of its own. It is derived, so every device of a player has it."""
    return bytes.fromhex(digest("table key", player_seed.hex(), room))


class CafeTable:
    """`follow` it, and call `tick` a few times a second. After anything `me` does, `settle`."""

    def __init__(
        self, line: CafeLine, save: Save, invitation: CafeInvitation, me: CafeParticipant
    ) -> None:
        self.line, self.invitation, self.me = line, invitation, me
        me.room = invitation.room
        self.problem = ""  # why the café has refused something, until it is tried with success
        self.venue = c.Venue()
        self.loaded = line.now()  # stored, so that of two tabs the later one is known
        self._save = save
        self._owner = ""  # as last stored
        self._opening: c.Open | None = None  # until the café has the table
        self._entered = False  # on this connection
        self._ticket = 0
        self._too_new = False
        self._retry_at: int | None = None

    @classmethod
    def visit(cls, line: CafeLine, save: Save, invitation: CafeInvitation) -> CafeTable:
        """With nothing stored. Unless the player is at the table, `me` is denied as `OUTSIDE`."""
        seed = table_seed(line.seed, invitation.room)
        return cls(line, save, invitation, CafeParticipant(_ports(line), seed, "", invitation.game))

    @classmethod
    def open(
        cls,
        line: CafeLine,
        save: Save,
        name: str,
        game: str,
        seats: int,
        options: dict[str, Value],
        timer: int = 0,
        group: str = "",
    ) -> CafeTable:
        table = cls.visit(line, save, CafeInvitation(line.crypto.random(ID_SIZE).hex(), game))
        table.me.name = read_name(name)
        proven = table.invitation.room, table.me.key, table._proof()
        table._opening = c.Open(*proven, table.me.name, game, seats, options, timer, group)
        return table

    @classmethod
    def resume(cls, line: CafeLine, save: Save, text: str) -> CafeTable:
        """From what it saved. Raises RecordError, `other_player` if that was under another key."""
        fields = check_dict(read_json(text, MAX_STORED), "table")
        if check_int(fields.get("format"), 1, MAX_NUMBER, "format") > FORMAT:
            raise RecordError("newer_version")
        invitation = read_cafe_invitation(check_text(fields.get("cafe"), MAX_TEXT, "cafe"))
        if hexed(fields.get("player"), "player") != line.player:
            raise RecordError("other_player")
        me = CafeParticipant.restore(fields.get("me"), _ports(line), invitation.game)
        table = cls(line, save, invitation, me)
        table.venue = c.Venue.read(check_text(fields.get("venue"), 64, "venue"))
        table._owner = hexed_or_blank(fields.get("owner", ""), "owner")
        if fields.get("opening"):
            opening = LINE.decode_request(check_dict(fields["opening"], "opening"), "")
            table._opening = opening if isinstance(opening, c.Open) else None
        return table

    # How things stand.

    @property
    def online(self) -> bool:
        return self.line.online and self._entered

    @property
    def outdated(self) -> bool:
        return self._too_new or UPDATE in (self.problem, self.line.refusal)

    @property
    def owner(self) -> str:
        return self.me.status.owner if self.me.status else self._owner

    @property
    def elapsed(self) -> int:
        return self.me.elapsed

    @property
    def unsent(self) -> bool:
        return bool(self.me.waiting) and not self.online

    def away(self, key: str) -> bool:
        """Whether this person is known to be absent. A device that is cut off blames nobody."""
        person = self.me.lobby.people.get(key) if self.me.lobby else None
        return self.online and key != self.me.key and person is not None and not person.here

    @property
    def has_left(self) -> bool:
        return self.me.leaving and bool(self.me.denied_reason or self._never_opened)

    @property
    def _never_opened(self) -> bool:
        return bool(self._opening and self.problem)

    # What the player does.

    def follow(self) -> None:
        self.line.listeners.append(self)
        self._enter()

    def unfollow(self, unseen: bool = False) -> None:
        """The seat stays, and the others see its player as away."""
        if self in self.line.listeners:
            self.line.listeners.remove(self)
            self.line.request(c.Exit(self.invitation.room, unseen))
        self._entered = False

    def join(self, name: str) -> None:
        """Ask to be let in, under this name."""
        me = self.me
        me.name, me.joining, me.leaving, me.changed = read_name(name), True, False, True
        if me.denied_reason:
            me.denied_reason, me.lobby = "", None
        self.settle()
        if self in self.line.listeners:
            self._enter()

    def command(self, command: m.Command) -> None:
        """It is not kept for later: the table may be another by then."""
        if self.online:
            self._send(command)
            self.line.ping()
        else:
            self.me.news.append(Refused("offline", {}))

    def leave(self) -> None:
        """Give up the seat for good. Keep running, after a reload too, until `has_left`."""
        self.me.leave()
        self.settle()

    # Running.

    def tick(self) -> None:
        if self._retry_at is not None and self.line.now() >= self._retry_at:
            self._retry_at = None
            if self._entered:
                self.problem = ""
                self.me.send_again()
            else:
                self._enter()
        self.settle()

    def settle(self) -> None:
        """Store what has changed, and only then send what is due."""
        due = self.me.requests() if self._entered and self.line.welcome else []
        if self.me.changed:
            self._store()
        for request in due:
            self._send(request)
        if any(isinstance(each, m.Act) for each in due):
            self.line.ping()

    def hear(self, reply: m.Reply) -> None:
        if isinstance(reply, c.Welcome):
            self._enter()
        elif getattr(reply, "table", None) != self.invitation.room:
            return
        elif isinstance(reply, c.Entered) and reply.ticket == self._ticket:
            self.me.wire, self.me.changed = table_wire(reply.rules), True
            self.venue = c.Venue.read(reply.venue)
            self._entered, self._opening, self.problem = True, None, ""
        elif isinstance(reply, c.FromTable) and self._entered:
            self._hear_table(reply.messages)
            self.settle()
        elif isinstance(reply, c.Problem):
            self._hear_problem(reply.reason)

    def _hear_table(self, messages: list[Any]) -> None:
        for plain in messages:
            try:
                self.me.handle(self.me.decode(check_dict(plain, "message")))
            except RecordError as error:
                self._too_new |= error.reason == "newer_version"

    def _hear_problem(self, reason: str) -> None:
        if reason == c.EXPIRED:
            if not self._opening:  # else it follows from the refusal to open
                self.me.handle(m.Denied(reason))
            return
        self.problem, self._retry_at = reason, self.line.now() + RETRY_MS

    def _enter(self) -> None:
        self._entered = False
        if not self.line.welcome:
            return
        if self._opening:
            self.line.request(self._opening)
        hello = self.me.wire.encode(self.me.hello())
        proven = self.invitation.room, self.me.key, self._proof()
        self._ticket = next(self.line.tickets)
        self.line.request(c.Enter(*proven, self._ticket, VIEWS_VERSION, hello))

    def _proof(self) -> str:
        text = proof_text(self.invitation.room, self.line.player)
        return self.line.crypto.sign(self.me.seed, text).hex()

    def _send(self, message: m.Request | m.Command) -> None:
        self.line.request(c.ToTable(self.invitation.room, self.me.wire.encode(message)))

    def _store(self) -> None:
        opening = self._opening and LINE.encode(self._opening)
        own = {"cafe": self.invitation.code(), "player": self.line.player, "opening": opening}
        noted = {"venue": self.venue.text, "loaded": self.loaded, "owner": self.owner}
        self._save(compact({"format": FORMAT, **own, **noted, "me": self.me.plain()}))
        self.me.changed = False


def _ports(line: CafeLine) -> Ports:
    """A participant uses only the crypto and the clock."""
    return Ports(line.crypto, line.now, lambda *_: None, lambda _: None)
