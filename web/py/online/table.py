"""The table as its host keeps it: the lobby, the match, and what each person may ask for."""

from __future__ import annotations

import json
from typing import Any

from ..engines.core import IllegalAction, RecordError
from ..engines.core.reading import check_bool, check_dict, check_int, check_list, check_text
from ..match.match import LEAVE, STAND_IN_LEVEL
from ..match.record import LEVELS, MAX_ACTION
from .dealer import Dealer
from .ending import MAX_ENDINGS, Ending, read_ending
from .fields import MAX_NUMBER, distinct_name, hexed, read_actions
from .journal import ACT, MAX_TIMER, NEWER_ACTIONS, NONCE_SIZE, Event
from .line import Message
from .lobby import EMPTY, MAX_PEOPLE, Lobby, Person, read_lobby
from .participant import Participant, read_signed
from .ports import Ports
from .referee import Referee

MAX_GONE = 256
REMATCH_WAIT_MS = 20_000  # for a player who is away, once all the others have asked


class Table:
    def __init__(self, ports: Ports, host: Participant, lobby: Lobby) -> None:
        self.lobby = lobby
        self.dealer: Dealer | None = None
        self.gone: list[str] = []  # keys that left or were removed
        self.closed = False
        self.untold: list[str] = []  # keys that have yet to hear that they are out, and the result
        self.endings: list[Ending] = []
        self.knows: dict[str, list[str]] = {}  # by key, the newer actions that a device can replay
        self._ports, self._host = ports, host
        self._tallied = False
        self._all_asked: int | None = None  # since when a rematch waits only for the absent

    @property
    def playing(self) -> bool:
        return bool(self.dealer and self.dealer.referee.match and not self.dealer.journal.ended)

    @property
    def known(self) -> list[str]:
        """The newer actions that every device at the table can replay."""
        lists = [self.knows.get(key, []) for key in self.lobby.people]
        return [action for action in NEWER_ACTIONS if all(action in each for each in lists)]

    def allows(self, action: str) -> bool:
        return action not in NEWER_ACTIONS or action in self.known

    def informs(self, key: str) -> bool:
        """Whether this device is still owed the events of the match that it follows."""
        return key in self.lobby.people or key in self.untold

    # What the host may do.

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self.untold += [key for key in self.lobby.people if key != self._host.key]

    def lock(self, locked: bool) -> None:
        self.lobby.locked = locked

    def set_timer(self, seconds: int) -> None:
        self._check_between_matches()
        self.lobby.timer = check_int(seconds, 0, MAX_TIMER, "timer")

    def set_bot(self, seat: int, level: int) -> None:
        """Level 0 frees the seat."""
        self._check_between_matches()
        if isinstance(self.lobby.seats[seat], str):
            raise IllegalAction("seat_taken")
        self.lobby.seat(seat, check_int(level, EMPTY, LEVELS[-1], "level"))
        self.lobby.fill()

    def swap(self, one: int, other: int) -> None:
        self._check_between_matches()
        self.lobby.swap(one, other)

    def start(self) -> None:
        """Bots take the seats that are still empty."""
        self._check_between_matches()
        lobby, now = self.lobby, self._ports.now()
        lobby.seats = [sitter or STAND_IN_LEVEL for sitter in lobby.seats]
        nonce = self._ports.crypto.random(NONCE_SIZE).hex()
        terms = lobby.terms(nonce, self._host.key, self._host.game)
        referee = Referee(terms, self._ports.crypto)
        self.dealer, self._tallied = Dealer(referee, self._ports, self._host.seed, now), False
        lobby.match = referee.journal.id

    def start_without_absent(self) -> None:
        """Those who are away become watchers. Other watchers, then bots, take their seats."""
        self._check_between_matches()
        lobby = self.lobby
        for seat, sitter in enumerate(lobby.seats):
            if isinstance(sitter, str) and not lobby.people[sitter].here:
                lobby.seat(seat, EMPTY)
        lobby.fill()
        self.start()

    def reopen(self) -> None:
        """Back to the lobby, after a match or from one that could not begin."""
        if self.playing:
            raise IllegalAction("match_under_way")
        if self.dealer:
            self._retire(self.dealer.referee)
        self.dealer, self.lobby.match, self._all_asked = None, "", None
        for person in self.lobby.people.values():
            person.ready = False

    def _retire(self, referee: Referee) -> None:
        keys = referee.terms.keys
        for seat, key in enumerate(keys):
            if key and self.lobby.seats[seat] != key:
                self.lobby.wins[seat] = 0
        if referee.journal.ended:
            unheard = [key for key in keys if self.informs(key)]
            self.endings = [*self.endings, Ending(referee, unheard)][-MAX_ENDINGS:]

    def hand_to_bot(self, seat: int) -> None:
        if self.dealer and self.playing and seat in self.dealer.referee.contributors:
            self.dealer.stand_in(seat, LEAVE)

    def remove(self, key: str) -> None:
        lobby = self.lobby
        if key == self._host.key or key not in lobby.people:
            return
        if key in lobby.seats:
            seat = lobby.seats.index(key)
            self.hand_to_bot(seat)
            if self.dealer and not self.dealer.referee.match:
                self.reopen()
            lobby.seat(seat, EMPTY)
        del lobby.people[key]
        self.knows.pop(key, None)
        self.gone = [*self.gone, key][-MAX_GONE:]

    def _check_between_matches(self) -> None:
        if self.dealer:
            raise IllegalAction("match_under_way")

    # What anybody may do.

    def admit(self, key: str, name: str) -> str:
        """Blank if the person is in, else why not."""
        lobby = self.lobby
        if self.closed:
            return "closed"
        if key in lobby.people:
            return ""
        if key in self.gone:
            return "removed"
        if lobby.locked or len(lobby.people) >= MAX_PEOPLE:
            return "locked" if lobby.locked else "full"
        lobby.people[key] = Person(distinct_name(name, (p.name for p in lobby.people.values())))
        return ""

    def let_go(self, key: str, listening: bool) -> None:
        """Someone says goodbye. One who is `listening` will be told how their match ends."""
        self.remove(key)
        if listening and key not in self.lobby.people:
            self.untold = [*self.untold, key][-MAX_GONE:]

    def hear(self, key: str, message: Message) -> Message | None:
        """The seat follows from the key, never from the message. Returns a refusal, if any."""
        dealer, kind = self.dealer, message.get("t")
        keys = dealer.journal.terms.keys if dealer else []
        if not dealer or message.get("match") != dealer.journal.id:
            return None
        if kind == "rematch" and dealer.journal.ended:
            self.lobby.people[key].ready = True
        elif key not in keys:
            raise RecordError("not_seated")
        elif kind == "commit":
            dealer.commit(keys.index(key), hexed(message.get("commitment"), "commitment"))
        elif kind == "reveal":
            share, commitment = (hexed(message.get(name), name) for name in ("share", "commitment"))
            dealer.reveal(keys.index(key), share, commitment)
        elif kind == "act":
            return self._act(dealer, keys.index(key), message)
        elif kind == "reading":
            dealer.set_reading(keys.index(key), check_bool(message.get("on"), "on"))
        return None

    def advance(self) -> None:
        """Do what follows by itself: seating, the flag, the tally, a rematch that all want."""
        lobby, dealer = self.lobby, self.dealer
        if dealer:
            dealer.wait_for_reader()
            dealer.watch_flag()
        match = dealer.referee.match if dealer else None
        if match and match.result and not self._tallied:
            self._tallied = True
            for seat in match.result.winners:
                lobby.wins[seat] += seat not in match.steps[-1].left
        if not self.playing:
            lobby.fill()
        if self._tallied and dealer and self._rematch_due():
            complete = EMPTY not in lobby.seats and all(each.here for each in lobby.seated)
            self.reopen()
            lobby.rotate()
            if complete:
                self.start()

    def _rematch_due(self) -> bool:
        seated, now = self.lobby.seated, self._ports.now()
        if not all(each.ready for each in seated if each.here):
            self._all_asked = None
            return False
        self._all_asked = self._all_asked or now
        return all(each.here for each in seated) or now - self._all_asked >= REMATCH_WAIT_MS

    def _act(self, dealer: Dealer, seat: int, message: Message) -> Message | None:
        action = check_text(message.get("action"), MAX_ACTION, "action")
        basis, signature = read_signed(message.get("signed"))
        try:
            if not self.allows(action):
                raise IllegalAction("older_device")
            dealer.act(Event(ACT, seat, action, 0, basis, signature))
        except IllegalAction as refusal:
            reason, facts = refusal.reason, json.loads(json.dumps(refusal.facts, default=str))
            return {"t": "refused", "signature": signature, "reason": reason, "facts": facts}
        return None

    # Storing. Release 1.0.0 wrote only `plain`, so all of `extras` is optional.

    def extras(self) -> dict[str, Any]:
        endings = [ending.plain() for ending in self.endings]
        return {
            "closed": self.closed,
            "untold": self.untold,
            "endings": endings,
            "knows": self.knows,
        }

    def restore_extras(self, fields: dict[str, Any]) -> None:
        self.closed = check_bool(fields.get("closed", False), "closed")
        untold = check_list(fields.get("untold", []), 0, MAX_GONE + MAX_PEOPLE, "untold")
        self.untold = [hexed(key, "untold") for key in untold]
        endings = check_list(fields.get("endings", []), 0, MAX_ENDINGS, "endings")
        self.endings = [read_ending(each, self._host.game, self._ports.crypto) for each in endings]
        knows = check_dict(fields.get("knows", {}), "knows")
        self.knows = {key: read_actions(actions) for key, actions in knows.items()}

    def plain(self) -> list[Any]:
        dealer = self.dealer and [self.dealer.referee.plain(), self.dealer.since]
        return [self.lobby.plain(), self.gone, dealer]

    @classmethod
    def restore(cls, plain: object, ports: Ports, host: Participant) -> Table:
        lobby, gone, dealer = check_list(plain, 3, 3, "table")
        table = cls(ports, host, read_lobby(lobby, host.game))
        if host.key not in table.lobby.people:
            raise RecordError("bad_field", field="people")
        table.gone = [hexed(key, "gone") for key in check_list(gone, 0, MAX_GONE, "gone")]
        if dealer is not None:
            referee, since = check_list(dealer, 2, 2, "dealer")
            since = check_int(since, 0, MAX_NUMBER, "since")
            referee = Referee.restore(referee, host.game, ports.crypto)
            table.dealer = Dealer(referee, ports, host.seed, since)
            table._tallied = table.dealer.journal.ended
        return table
