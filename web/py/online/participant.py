"""One person at a table. The host is one too, and hears and says the same as any guest."""

from __future__ import annotations

from collections import deque
from typing import Any, NamedTuple, Union

from ..engines.core import RecordError, View
from ..engines.core.reading import check_bool, check_dict, check_int, check_list, check_text
from ..match.match import RESIGN
from ..match.record import MAX_ACTION, MAX_MS
from .fields import MAX_NUMBER, hexed, hexed_or_blank, read_actions, read_name
from .journal import (
    ACT,
    MAX_EVENTS,
    NEWER_ACTIONS,
    SIGNATURE_SIZE,
    UNDO,
    Journal,
    read_event,
    read_terms,
)
from .line import Message
from .lobby import Lobby, read_lobby
from .ports import Ports
from .witness import REDRAWN, REWRITTEN, Witness

PHRASES = ("hello", "hurry", "good_move", "lucky", "oops", "thanks", "good_game", "back_soon")
EMOJI = ("👍", "😂", "😮", "😢", "😡", "☕")
DOORS = ("locked", "full", "removed", "closed")  # why the host shuts someone out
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


News = Union[Shown, Refused, Said]


class Participant:
    def __init__(self, ports: Ports, seed: bytes, name: str, game: str) -> None:
        self.game = game
        self.seed = seed
        self.key = ports.crypto.public_key(seed).hex()
        self.name = read_name(name)
        self.lobby: Lobby | None = None
        self.door = ""
        self.witness: Witness | None = None
        self.previous: Witness | None = None  # an ended match that was replaced before it was filed
        self.leaving = False
        self.reading = False  # a round's score sheet
        self.can_undo = False
        self.news: deque[News] = deque()  # for the screen to take
        self.changed = True  # since it was last stored
        self._ports = ports
        self._since = ports.now()
        self._waiting: list[str] = []  # own actions; the host has yet to answer the first
        self._signed: tuple[int, str] | None = None  # the basis and signature of that one
        self._wants_rematch = ""
        self._resigned = False  # on this line, in order to leave
        self._known: list[str] = []  # the newer actions that all at the table can replay
        self._played: list[str] = []  # the matches of this table
        self._once: list[Message] = []
        self._told: dict[str, Message] = {}

    @property
    def elapsed(self) -> int:
        """Milliseconds since the last step, by the host's word."""
        return self.elapsed_at(self._ports.now())

    def elapsed_at(self, time: int) -> int:
        return max(0, time - self._since)

    def all_know(self, action: str) -> bool:
        return action not in NEWER_ACTIONS or action in self._known

    @property
    def waiting(self) -> list[str]:
        return list(self._waiting)

    # What the person does. Nothing is sent before `speak`.

    def act(self, action: str) -> None:
        if len(action) > MAX_ACTION:
            self.news.append(Refused("unreadable", {}))
        elif self.witness and self.witness.playing and len(self._waiting) < MAX_WAITING:
            self._waiting.append(" ".join(action.split()))
            self.changed = True

    def ask_rematch(self) -> None:
        self._wants_rematch = self.witness.journal.id if self.witness else ""

    def say(self, phrase: str) -> None:
        self._once.append({"t": "say", "phrase": phrase})

    def say_goodbye(self) -> None:
        self._once.append({"t": "bye"})

    def leave(self) -> None:
        """Resign if need be, say goodbye, and listen on until the host shows the door."""
        self.leaving = self.changed = True
        del self._waiting[1 if self._signed else 0 :]

    # Speaking. All but phrases follow from the stored state, and may safely be said twice.

    def greet(self) -> Message:
        """The first message on a fresh line."""
        self._told.clear()
        heads = self.witness.journal.heads if self.witness else [""]
        self._resigned = False
        held = {"seen": len(heads) - 1, "head": heads[-1]}
        return {"t": "hello", "name": self.name, **held, "knows": list(NEWER_ACTIONS)}

    def speak(self) -> list[Message]:
        if self.leaving:
            self._resign()
            due: list[Message | None] = [self._action() or {"t": "bye", "listening": True}]
        else:
            due = [self._share(), self._action(), self._rematch(), self._reading()]
        owed = [each for each in due if each]
        fresh = [each for each in owed if self._told.get(each["t"]) != each]
        self._told.update((each["t"], each) for each in fresh)
        once, self._once = self._once, []
        return fresh + once

    def _resign(self) -> None:
        if self.witness and self.witness.view and not (self._waiting or self._resigned):
            self._resigned = True
            self.act(RESIGN)

    def _reading(self) -> Message | None:
        witness = self.witness
        if not (witness and witness.playing and (self.reading or "reading" in self._told)):
            return None
        return {"t": "reading", "match": witness.journal.id, "on": self.reading}

    def _share(self) -> Message | None:
        witness = self.witness
        if not witness or witness.seat is None or not witness.playing:
            return None
        journal, seat, draw = witness.journal, witness.seat, witness.journal.draws
        if not journal.events:
            commitment = journal.commitment(seat, draw, witness.share(draw))
            return {"t": "commit", "match": journal.id, "commitment": commitment}
        # A roll's share is held back until the move before it is in the journal.
        roll_due = witness.current and witness.view and witness.view.chance
        if not (len(journal.events) == 1 if witness.hidden else roll_due):
            return None
        commitment = journal.commitment(seat, draw + 1, witness.share(draw + 1))
        share = witness.share(draw)
        return {"t": "reveal", "match": journal.id, "share": share, "commitment": commitment}

    def _action(self) -> Message | None:
        witness = self.witness
        if not (self._waiting and witness and witness.seat is not None):
            return None
        journal, action = witness.journal, self._waiting[0]
        if not self._signed:
            basis = len(journal.events)
            text = journal.signed_text(ACT, witness.seat, action, basis)
            self._signed, self.changed = (
                (basis, self._ports.crypto.sign(self.seed, text).hex()),
                True,
            )
        return {"t": "act", "match": journal.id, "action": action, "signed": [*self._signed]}

    def _rematch(self) -> Message | None:
        return {"t": "rematch", "match": self._wants_rematch} if self._wants_rematch else None

    # Hearing.

    def hear(self, message: Message) -> None:
        """Raises RecordError, and changes nothing, if the message makes no sense."""
        kind = message.get("t")
        if kind == "lobby":
            known = read_actions(message.get("knows"))
            self.lobby = read_lobby(message.get("lobby"), self.game)
            self.door, self._known = "", known
        elif kind == "door":
            if check_text(message.get("why"), 32, "why") not in DOORS:
                raise RecordError("newer_version")
            self.door = message["why"]
        elif kind == "terms":
            self._hear_terms(Journal(read_terms(message.get("terms"), self.game)))
        elif kind == "event" and self.witness:
            self._hear_event(self.witness, message)
        elif kind == "refused":
            self._hear_refusal(message)
        elif kind == "time":
            self._since = self._ports.now() - check_int(
                message.get("elapsed"), 0, MAX_MS, "elapsed"
            )
        elif kind == "said" and message.get("phrase") in (*PHRASES, *EMOJI):
            self.news.append(Said(hexed(message.get("key"), "key"), message["phrase"]))
        else:
            raise RecordError("bad_field", field="t")
        self.changed |= kind not in ("time", "said")

    def _hear_terms(self, journal: Journal) -> None:
        last, doubt = self.witness, ""
        if last and last.journal.id == journal.id:
            doubt = REWRITTEN if last.journal.events else last.doubt
        elif journal.id in self._played or len(self._played) >= MAX_MATCHES:
            # Terms that came before would be dealt from shares that the host already knows.
            raise RecordError("bad_field", field="terms")
        elif last and last.hidden and last.playing:
            doubt = REDRAWN if last.journal.events else last.doubt
        if journal.id not in self._played:
            self._played.append(journal.id)
        if last and last.seat is not None and last.journal.ended and not last.filed:
            self.previous = last
        self.witness = Witness(journal, self.key, self.seed, doubt)
        self.can_undo = self.reading = False
        self._told.clear()
        self._drop_actions()
        self.news = deque(each for each in self.news if not isinstance(each, Shown))

    def _hear_event(self, witness: Witness, message: Message) -> None:
        count = len(witness.journal.events)
        check_int(message.get("number"), count, count, "number")
        event = read_event(message.get("event"), len(witness.terms.keys))
        can_undo = check_bool(message.get("undo"), "undo")
        follows = (witness.current or count == 1) and event.action != UNDO
        for view in witness.add(event, message.get("views")):
            self.news.append(Shown(view, follows))
            follows = True
        self.can_undo, self._since = can_undo, self._ports.now()
        if self._signed and event.kind == ACT and event.signature == self._signed[1]:
            self._waiting, self._signed = self._waiting[1:], None
        if not witness.playing:
            self._drop_actions()

    def _hear_refusal(self, message: Message) -> None:
        reason = check_text(message.get("reason"), 64, "reason")
        facts = check_dict(message.get("facts"), "facts")
        if self._signed and message.get("signature") == self._signed[1]:
            self._drop_actions()
            self.news.append(Refused(reason, facts))

    def _drop_actions(self) -> None:
        self._waiting, self._signed = [], None
        self._told.pop("act", None)

    # Storing.

    def plain(self) -> dict[str, Any]:
        return {
            "seed": self.seed.hex(),
            "name": self.name,
            "lobby": self.lobby and self.lobby.plain(),
            "door": self.door,
            "witness": self.witness and self.witness.plain(),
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
    def restore(cls, plain: object, ports: Ports, game: str) -> Participant:
        fields = check_dict(plain, "participant")
        seed = bytes.fromhex(hexed(fields.get("seed"), "seed"))
        person = cls(ports, seed, read_name(fields.get("name")), game)
        if fields.get("lobby"):
            person.lobby = read_lobby(fields["lobby"], game)
        if fields.get("door") in DOORS:
            person.door = fields["door"]
        if fields.get("witness"):
            person.witness = Witness.restore(fields["witness"], game, person.key, seed)
        if fields.get("previous"):
            person.previous = Witness.restore(fields["previous"], game, person.key, seed)
        person.leaving = check_bool(fields.get("leaving", False), "leaving")
        person._known = read_actions(fields.get("knows"))
        if fields.get("signed"):
            person._signed = read_signed(fields["signed"])
        person.can_undo = check_bool(fields.get("undo"), "undo")
        waiting = check_list(fields.get("waiting"), 0, MAX_WAITING, "waiting")
        person._waiting = [check_text(action, MAX_ACTION, "waiting") for action in waiting]
        person._wants_rematch = hexed_or_blank(fields.get("rematch"), "rematch")
        played = check_list(fields.get("played"), 0, MAX_MATCHES, "played")
        person._played = [hexed(match, "played") for match in played]
        person._since = check_int(fields.get("since"), 0, MAX_NUMBER, "since")
        return person


def read_signed(value: object) -> tuple[int, str]:
    basis, signature = check_list(value, 2, 2, "signed")
    return check_int(basis, 0, MAX_EVENTS, "basis"), hexed(signature, "signature", SIGNATURE_SIZE)
