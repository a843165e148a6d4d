"""One person at a café's table: a `Participant` who gives shares ahead, and may be away."""

from __future__ import annotations

from functools import partial
from typing import Any

from ...engines.core.reading import check_bool, check_dict, check_int, check_list, check_text
from ...match.match import LEAVE, RETURN, SEAT_ACTIONS
from .. import messages as m
from ..audit import Audit
from ..client_log import REDRAWN, REWRITTEN, ClientLog
from ..fields import MAX_NUMBER, hexed
from ..journal import COMMIT, Event, Journal
from ..lobby import Lobby
from ..participant import Participant, Said
from ..ports import Ports
from ..referee import Referee
from . import messages as c
from .chance import commitment_to, draw_seed, match_nonce, player_share
from .wire import MAX_HELD, VIEWS_VERSION, table_wire

KEPT_TALK = 100
IN_BUBBLE = 80  # characters


class CafeLog(ClientLog):
    def holds_own_share(self, event: Event, replay: Referee) -> bool:
        """The shares shown at the end must be those committed to, and one must be ours."""
        if event.kind != COMMIT:
            return True
        end, journal = self.journal.events[-1], self.journal
        bound = tuple(s and journal.commitment(seat, 0, s) for seat, s in enumerate(end.shares))
        own = player_share(self._seed, self.terms.nonce, event.action)
        return (commitment_to(end.action), bound) == (event.action, event.commitments) and (
            self.seat is None or end.shares[self.seat] == own
        )


class CafeParticipant(Participant):
    log_class = CafeLog

    def __init__(self, ports: Ports, seed: bytes, name: str, game: str) -> None:
        super().__init__(ports, seed, name, game)
        self.wire = table_wire(1)  # until the café has said which rules the table plays by
        self.room = ""
        self.joining = False  # until the café has let this person in
        self.status: c.Status | None = None
        self.talk: list[c.Talk] = []  # the latest, oldest first
        self.read = 0  # the number of the last that the player has seen
        self._status_at = 0  # by this device's clock
        self._earlier: list[ClientLog] = []  # ended matches before `previous`, also unchecked
        self._filed: list[str] = []
        self._unstored: list[str] = []  # checked, but the café must keep them for the next visit
        self._said_filed: set[str] = set()  # on this line
        # By a match's nonce: the café's commitment, blank if it gave two; and the match's id.
        self._commitments: dict[str, str] = {}
        self._matches: dict[str, str] = {}

    def ms_until(self, cafe_time: int | None) -> int | None:
        """For a time in `status`. 0 once it has come."""
        if cafe_time is None or not self.status:
            return None
        return max(0, cafe_time - self.status.now - (self._ports.now() - self._status_at))

    def audit(self, log: ClientLog) -> Audit:
        end = log.journal.events[-1] if log.journal.ended else Event("")
        seed_of = partial(draw_seed, end.action, end.shares)
        return Audit(log, self._ports.crypto, seed_of, self.wire.rules_version)

    def mark_filed(self, log: ClientLog, stored: bool = True) -> None:
        super().mark_filed(log, stored)
        if self._earlier and not self.previous:
            self.previous = self._earlier.pop()
        if not stored:
            self._unstored.append(log.journal.id)
        elif log.journal.id not in self._filed:
            self._filed, self.changed = [*self._filed, log.journal.id][-MAX_HELD // 2 :], True

    # Taking the seat back.

    @property
    def replaced(self) -> bool:
        """Whether a bot has this person's seat, and would give it back."""
        log, lobby = self.log, self.lobby
        if not (log and lobby and log.seat in log.left) or log.journal.ended or self.denied_reason:
            return False
        own = (each.action for each in reversed(log.journal.events) if each.seat == log.seat)
        last = next(each for each in own if each in SEAT_ACTIONS)
        return last == LEAVE and self.key in lobby.seats

    def take_seat_back(self) -> None:
        if self.replaced and not self._waiting:
            self._waiting, self.changed = [RETURN], True

    def _may_act(self, log: ClientLog) -> bool:
        return log.playing or (self._waiting == [RETURN] and self.replaced)

    # To the café.

    def hello(self) -> c.CafeHello:
        plain = super().hello()
        self._said_filed.clear()
        logs = (*self._earlier, self.previous, self.log)
        ended = [each.journal.id for each in logs if each and each.journal.ended]
        held = tuple(dict.fromkeys((*self._filed, *self._unstored, *ended)))[-MAX_HELD:]
        heard = self.talk[-1].number if self.talk else 0
        return c.CafeHello(plain.name, plain.seen, plain.head, (), self.joining, held, heard)

    def requests(self) -> list[m.Request]:
        due: list[m.Request] = [c.Filed(id_) for id_ in self._filed if id_ not in self._said_filed]
        self._said_filed.update(self._filed)
        if self.denied_reason in ("removed", "closed") and c.Noted not in self._told:
            self._told[c.Noted] = c.Noted()
            due.append(c.Noted())
        return due + super().requests()

    def _share(self) -> m.Request | None:
        if not self.status or self.denied_reason:
            return None
        nonce = match_nonce(self.room, self.status.number)
        return c.Share(self.status.number, player_share(self.seed, nonce, self.status.commitment))

    def send_again(self) -> None:
        """The café could not store something. What is still due is sent once more."""
        self._told.clear()
        self._said_filed.clear()
        self._resigned = False

    # From the café.

    def handle(self, message: m.Reply) -> None:
        if isinstance(message, c.Status):
            self._hear_status(message)
        elif isinstance(message, c.Talk):
            self._hear_talk(message)
        else:
            super().handle(message)
            if isinstance(message, m.LobbyUpdate):
                self.joining = False
                self._drop_cleared_names(message.lobby)

    def _drop_cleared_names(self, lobby: Lobby) -> None:
        """The chain holds no names, so the match's terms can lose one too."""
        if self.log:
            terms = self.log.terms
            for seat, key in enumerate(terms.keys):
                if key in lobby.people and not lobby.people[key].name:
                    terms.players[seat] = terms.players[seat]._replace(name="")

    def _hear_status(self, status: c.Status) -> None:
        self.status, self._status_at = status, self._ports.now()
        nonce, commitment = match_nonce(self.room, status.number), status.commitment
        if (before := self._commitments.get(nonce)) != commitment and before != "":
            self._commitments[nonce], self.changed = "" if before else commitment, True

    def _hear_talk(self, talk: c.Talk) -> None:
        self.talk, self.changed = [*self.talk, talk][-KEPT_TALK:], True
        if not talk.typed and talk.text in (*m.PHRASES, *m.EMOJI):
            self.news.append(Said(talk.key, talk.text))
        elif talk.typed and not talk.missed:
            cut = talk.text[:IN_BUBBLE] + "…" * (len(talk.text) > IN_BUBBLE)
            self.news.append(Said(talk.key, cut, typed=True))

    def _doubt(self, journal: Journal) -> str:
        """Matches may be skipped here, since another device of the player's may have had them."""
        last, nonce = self.log, journal.terms.nonce
        if last and last.journal.id == journal.id:
            return REWRITTEN if last.journal.events else last.doubt
        dealt_before = self._matches.setdefault(nonce, journal.id) != journal.id
        return REDRAWN if dealt_before or self._commitments.get(nonce) == "" else ""

    def _hear_terms(self, journal: Journal) -> None:
        before = self.previous
        super()._hear_terms(journal)
        if before and before is not self.previous:
            self._earlier.append(before)

    # Storing.

    def plain(self) -> dict[str, Any]:
        return {
            **super().plain(),
            "versions": [self.wire.rules_version, VIEWS_VERSION],
            "joining": self.joining,
            "talk": [self.wire.encode(each) for each in self.talk],
            "read": self.read,
            "earlier": [each.plain() for each in self._earlier],
            "filed": self._filed,
            "commitments": self._commitments,
            "matches": self._matches,
        }

    def _load(self, fields: dict[str, Any]) -> None:
        rules, views = check_list(fields.get("versions"), 2, 2, "versions")
        self.wire = table_wire(check_int(rules, 1, MAX_NUMBER, "versions"))
        if views != VIEWS_VERSION:  # what was shown cannot be checked now; the café sends it anew
            fields = {**fields, "witness": None, "previous": None, "earlier": [], "waiting": []}
        super()._load(fields)
        self.joining = check_bool(fields.get("joining"), "joining")
        talk = check_list(fields.get("talk"), 0, KEPT_TALK, "talk")
        read = (self.decode(check_dict(each, "talk")) for each in talk)
        self.talk = [each for each in read if isinstance(each, c.Talk)]
        self.read = check_int(fields.get("read", 0), 0, MAX_NUMBER, "read")
        earlier = check_list(fields.get("earlier"), 0, MAX_NUMBER, "earlier")
        self._earlier = list(map(self._read_log, earlier))
        filed = check_list(fields.get("filed"), 0, MAX_HELD, "filed")
        self._filed = [hexed(each, "filed") for each in filed]
        self._commitments, self._matches = _texts(fields, "commitments"), _texts(fields, "matches")


def _texts(fields: dict[str, Any], name: str) -> dict[str, str]:
    found = check_dict(fields.get(name), name)
    return {nonce: check_text(text, 64, name) for nonce, text in found.items()}
