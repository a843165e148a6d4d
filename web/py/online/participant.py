"""The client: one person at a table. A hosting phone has one too, like any guest's."""

from __future__ import annotations

from collections import deque
from typing import Any, NamedTuple, Self, Union

from ..engines.core import RecordError, View
from ..engines.core.reading import check_bool, check_dict, check_int, check_list, check_text
from ..match.match import RESIGN
from ..match.record import MAX_ACTION
from . import messages as m
from .audit import Audit
from .client_log import REDRAWN, REWRITTEN, ClientLog
from .fields import MAX_NUMBER, hexed, hexed_or_blank, read_actions, read_name
from .journal import (
    ACT,
    UNDO,
    Journal,
)
from .lobby import Lobby
from .ports import Ports
from .wire import PHONE_WIRE, Json, Wire, read_signed

MAX_WAITING = 32
MAX_MATCHES = 5_000


class Shown(NamedTuple):
    view: View[Any]
    follows: bool  # False after a take-back or a gap, when there is no step to animate


class Refused(NamedTuple):
    reason: str
    facts: dict[str, Any]


class Said(NamedTuple):
    key: str
    phrase: str
    typed: bool = False  # then `phrase` is the start of the player's own text


News = Union[Shown, Refused, Said]


class Participant:
    wire: Wire = PHONE_WIRE
    log_class = ClientLog

    def __init__(self, ports: Ports, seed: bytes, name: str, game: str) -> None:
        self.game = game
        self.seed = seed
        self.key = ports.crypto.public_key(seed).hex()
        self.name = read_name(name)
        self.lobby: Lobby | None = None
        self.denied_reason = ""  # why the server keeps this person out, if it does
        self.log: ClientLog | None = None
        self.previous: ClientLog | None = None  # an ended match, replaced before it was checked
        self.leaving = False
        self.reading = False  # whether a round's score sheet is open
        self.can_undo = False
        self.news: deque[News] = deque()  # for the screen to take
        self.changed = True  # since it was last stored
        self._ports = ports
        self._since = ports.now()
        self._waiting: list[str] = []  # own actions; the server has yet to answer the first
        self._signed: tuple[int, str] | None = None  # the basis and signature of that one
        self._wants_rematch = ""
        self._resigned = False  # on this line, in order to leave
        self._known: list[str] = []  # the newer actions that all at the table can replay
        self._played: list[str] = []  # the matches of this table
        self._once: list[m.Request] = []
        self._told: dict[type, m.Request] = {}  # the latest of each kind, on this line

    @property
    def elapsed(self) -> int:
        """Milliseconds since the last step, or of a slow table's turn, as the server last said."""
        return self.elapsed_at(self._ports.now())

    def elapsed_at(self, time: int) -> int:
        return max(0, time - self._since)

    def all_know(self, action: str) -> bool:
        return action not in self.wire.newer_actions or action in self._known

    @property
    def waiting(self) -> list[str]:
        return list(self._waiting)

    def audit(self, log: ClientLog) -> Audit:
        return Audit(log, self._ports.crypto)

    def mark_filed(self, log: ClientLog, stored: bool = True) -> None:
        """The ended match has been checked, and kept if sound: in memory only, unless `stored`."""
        log.filed = True
        if self.previous is log:
            self.previous, self.changed = None, True

    # What the person does. Nothing is sent before `requests`.

    def act(self, action: str) -> None:
        if len(action) > MAX_ACTION:
            self.news.append(Refused("unreadable", {}))
        elif self.log and self.log.playing and len(self._waiting) < MAX_WAITING:
            self._waiting.append(" ".join(action.split()))
            self._action()  # signed now, offline too, so that it cannot count in a later turn
            self.changed = True

    def ask_rematch(self) -> None:
        self._wants_rematch = self.log.journal.id if self.log else ""

    @property
    def asked_rematch(self) -> bool:
        return bool(self.log and self._wants_rematch == self.log.journal.id)

    def say(self, phrase: str) -> None:
        self._once.append(m.Say(phrase))

    def say_goodbye(self) -> None:
        self._once.append(m.Bye())

    def leave(self) -> None:
        """Resign if need be, say goodbye, and listen on until the server confirms it."""
        self.leaving = self.changed = True
        del self._waiting[1 if self._signed else 0 :]

    # To the server. All but phrases follow from the stored state, and may safely be sent twice.

    def hello(self) -> m.Hello:
        """The first message on a fresh line."""
        self._told.clear()
        self._resigned = False
        heads = self.log.journal.heads if self.log else [""]
        return m.Hello(self.name, len(heads) - 1, heads[-1], self.wire.newer_actions)

    def requests(self) -> list[m.Request]:
        """What is due, and has not been sent on this line."""
        if self.leaving:
            self._resign()
            due: list[m.Request | None] = [self._action() or m.Bye(listening=True)]
        else:
            due = [self._share(), self._action(), self._rematch(), self._reading()]
        fresh = [each for each in due if each and self._told.get(type(each)) != each]
        self._told.update((type(each), each) for each in fresh)
        once, self._once = self._once, []
        return fresh + once

    def _resign(self) -> None:
        if self.log and self.log.view and not (self._waiting or self._resigned):
            self._resigned = True
            self.act(RESIGN)

    def _reading(self) -> m.Request | None:
        log = self.log
        if not (log and log.playing and (self.reading or m.Reading in self._told)):
            return None
        return m.Reading(log.journal.id, self.reading)

    def _share(self) -> m.Request | None:
        log = self.log
        if not log or log.seat is None or not log.playing:
            return None
        journal, seat, draw = log.journal, log.seat, log.journal.draws
        if not journal.events:
            commitment = journal.commitment(seat, draw, log.share(draw))
            return m.Commit(journal.id, commitment)
        # A roll's share is held back until the move before it is in the journal.
        roll_due = log.current and log.view and log.view.chance
        if not (len(journal.events) == 1 if log.hidden else roll_due):
            return None
        commitment = journal.commitment(seat, draw + 1, log.share(draw + 1))
        return m.Reveal(journal.id, log.share(draw), commitment)

    def _action(self) -> m.Request | None:
        log = self.log
        if not (self._waiting and log and log.seat is not None):
            return None
        journal, action = log.journal, self._waiting[0]
        if not self._signed:
            basis = len(journal.events)
            text = journal.signed_text(ACT, log.seat, action, basis)
            self._signed = basis, self._ports.crypto.sign(self.seed, text).hex()
            self.changed = True
        return m.Act(journal.id, action, self._signed)

    def _rematch(self) -> m.Request | None:
        return m.Rematch(self._wants_rematch) if self._wants_rematch else None

    # From the server.

    def decode(self, plain: Json) -> m.Reply:
        """Raises RecordError."""
        seats = len(self.log.terms.keys) if self.log else 0
        return self.wire.decode_reply(plain, self.game, seats)

    def handle(self, message: m.Reply) -> None:
        """Raises RecordError, and changes nothing, if the message does not fit what came before."""
        match message:
            case m.LobbyUpdate(lobby, knows):
                self.lobby, self.denied_reason, self._known = lobby, "", list(knows)
            case m.Denied(reason):
                self.denied_reason = reason
            case m.NewTerms(terms):
                self._hear_terms(Journal(terms))
            case m.NewEvent():
                self._hear_event(message)
            case m.ActRefused(signature, reason, facts):
                if self._signed and signature == self._signed[1]:
                    self._drop_actions()
                    self.news.append(Refused(reason, facts))
            case m.CommandRefused(reason):
                self.news.append(Refused(reason, {}))
            case m.Time(elapsed):
                self._since = self._ports.now() - elapsed
            case m.PhraseSaid(key, phrase):
                self.news.append(Said(key, phrase))
        self.changed |= not isinstance(message, m.Time | m.PhraseSaid)

    def _doubt(self, journal: Journal) -> str:
        """What new terms give cause to suspect. Raises RecordError if they cannot be played."""
        last, doubt = self.log, ""
        if last and last.journal.id == journal.id:
            doubt = REWRITTEN if last.journal.events else last.doubt
        elif journal.id in self._played or len(self._played) >= MAX_MATCHES:
            # Terms that came before would be dealt from shares that the host already knows.
            raise RecordError("bad_field", field="terms")
        elif last and last.hidden and last.playing:
            doubt = REDRAWN if last.journal.events else last.doubt
        if journal.id not in self._played:
            self._played.append(journal.id)
        return doubt

    def _hear_terms(self, journal: Journal) -> None:
        last, doubt = self.log, self._doubt(journal)
        if last and last.seat is not None and last.journal.ended and not last.filed:
            self.previous = last
        self.log = self.log_class(journal, self.key, self.seed, doubt)
        self.can_undo = self.reading = False
        self._told.clear()
        self._drop_actions()
        self.news = deque(each for each in self.news if not isinstance(each, Shown))

    def _hear_event(self, message: m.NewEvent) -> None:
        log, event, count = self.log, message.event, message.number
        if not log or count != len(log.journal.events):
            raise RecordError("bad_field", field="number")
        follows = (log.current or count == 1) and event.action != UNDO
        for view in log.add(event, message.views):
            self.news.append(Shown(view, follows))
            follows = True
        self.can_undo, self._since = message.can_undo, self._ports.now()
        if self._signed and event.kind == ACT and event.signature == self._signed[1]:
            self._waiting, self._signed = self._waiting[1:], None
        if not self._may_act(log):
            self._drop_actions()

    def _may_act(self, log: ClientLog) -> bool:
        return log.playing

    def _drop_actions(self) -> None:
        self._waiting, self._signed = [], None
        self._told.pop(m.Act, None)

    # As release 1.0.0 offers them, with messages as JSON. Joodi itself uses the names above.

    @property
    def door(self) -> str:
        return self.denied_reason

    @property
    def witness(self) -> ClientLog | None:
        return self.log

    def greet(self) -> Json:
        return self.wire.encode(self.hello())

    def speak(self) -> list[Json]:
        return [self.wire.encode(each) for each in self.requests()]

    def hear(self, message: Json) -> None:
        self.handle(self.decode(message))

    # Storing.

    def plain(self) -> dict[str, Any]:
        return {
            "seed": self.seed.hex(),
            "name": self.name,
            "lobby": self.lobby and self.lobby.plain(),
            "door": self.denied_reason,
            "witness": self.log and self.log.plain(),
            "undo": self.can_undo,
            "waiting": self._waiting,
            "signed": self._signed,
            "rematch": self._wants_rematch,
            "played": self._played,
            "since": self._since,
            "previous": self.previous and self.previous.plain(),
            "leaving": self.leaving,
            "knows": self._known,
        }

    @classmethod
    def restore(cls, plain: object, ports: Ports, game: str) -> Self:
        fields = check_dict(plain, "participant")
        seed = bytes.fromhex(hexed(fields.get("seed"), "seed"))
        person = cls(ports, seed, read_name(fields.get("name")), game)
        person._load(fields)
        return person

    def _read_log(self, plain: object) -> ClientLog:
        return self.log_class.restore(plain, self.game, self.key, self.seed, self.wire.read_terms)

    def _load(self, fields: dict[str, Any]) -> None:
        if fields.get("lobby"):
            self.lobby = self.wire.read_lobby(fields["lobby"], self.game)
        if fields.get("door") in m.DENIED_REASONS:
            self.denied_reason = fields["door"]
        if fields.get("witness"):
            self.log = self._read_log(fields["witness"])
        if fields.get("previous"):
            self.previous = self._read_log(fields["previous"])
        self.leaving = check_bool(fields.get("leaving", False), "leaving")
        self._known = read_actions(fields.get("knows"))
        if fields.get("signed"):
            self._signed = read_signed(fields["signed"])
        self.can_undo = check_bool(fields.get("undo"), "undo")
        waiting = check_list(fields.get("waiting"), 0, MAX_WAITING, "waiting")
        self._waiting = [check_text(action, MAX_ACTION, "waiting") for action in waiting]
        self._wants_rematch = hexed_or_blank(fields.get("rematch"), "rematch")
        played = check_list(fields.get("played"), 0, MAX_MATCHES, "played")
        self._played = [hexed(match, "played") for match in played]
        self._since = check_int(fields.get("since"), 0, MAX_NUMBER, "since")
