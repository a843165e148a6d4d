"""A table's lobby and matches, and the rules of who may come, sit and start."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...engines.core import IllegalAction
from ...match.match import LEAVE, STAND_IN_LEVEL
from .. import messages as m
from ..fields import distinct_name
from ..journal import NONCE_SIZE, Terms
from ..lobby import EMPTY, MAX_PEOPLE, Lobby, Person
from ..referee import Referee
from .config import ServerConfig
from .live_match import LiveMatch
from .outcome import MatchOpened, TableEvent

MAX_GONE = 256
MAX_FINISHED = 4
REMATCH_WAIT_MS = 20_000  # for a player who is away, once all the others have asked


class FinishedMatch(NamedTuple):
    """Kept for the players who have not heard how it ended."""

    referee: Referee
    unheard: list[str]  # keys


class TableState:
    def __init__(self, config: ServerConfig, lobby: Lobby) -> None:
        self.config = config
        self.lobby = lobby
        self.owner = config.owner
        self.live: LiveMatch | None = None  # from a start until the table is back in its lobby
        self.gone: list[str] = []  # keys that left or were removed
        self.closed = False
        self.untold: list[str] = []  # keys that have yet to hear that they are out, and the result
        self.finished: list[FinishedMatch] = []
        self.knows: dict[str, list[str]] = {}  # by key, the newer actions that a device can replay
        self.tallied = False  # whether the live match's winners have been counted
        self.events: list[TableEvent] = []  # of its matches, until the server hands them on
        self.all_asked: int | None = None  # since when a rematch waits only for the absent

    @property
    def playing(self) -> bool:
        return bool(self.live and self.live.referee.match and not self.live.journal.ended)

    @property
    def known(self) -> tuple[str, ...]:
        """The newer actions that every device at the table can replay."""
        lists = [self.knows.get(key, []) for key in self.lobby.people]
        newer = self.config.wire.newer_actions
        return tuple(action for action in newer if all(action in each for each in lists))

    def allows(self, action: str) -> bool:
        return action not in self.config.wire.newer_actions or action in self.known

    def check_allowed(self, action: str) -> None:
        if not self.allows(action):
            raise IllegalAction("older_device")

    def check_command(self, sender: str, command: m.Command, now: int) -> None:
        if sender != self.owner:
            raise IllegalAction("not_owner")

    def informs(self, key: str) -> bool:
        """Whether this device is still owed the events of the match that it follows."""
        return key in self.lobby.people or key in self.untold

    def awaits_delivery(self, key: str) -> bool:
        """Whether something is kept only until this device has it."""
        return key in self.untold or any(key in each.unheard for each in self.finished)

    def new_match(self, terms: Terms, since: int) -> LiveMatch:
        return LiveMatch(self.config, terms, since, self.events.append)

    # Coming and going.

    def admit(self, key: str, name: str) -> str:
        """Blank if the person is in, else why not."""
        lobby, owner = self.lobby, key == self.owner
        if self.closed:
            return "closed"
        if key in lobby.people:
            return ""
        if key in self.gone:
            return "removed"
        if lobby.locked and not owner:
            return "locked"
        if len(lobby.people) >= MAX_PEOPLE:
            return "full"
        lobby.people[key] = Person(distinct_name(name, (p.name for p in lobby.people.values())))
        return ""

    def let_go(self, key: str, listening: bool, now: int) -> None:
        """Someone says goodbye. One who is `listening` will be told how their match ends."""
        self._remove(key, now)
        if listening and key not in self.lobby.people:
            self.untold = [*self.untold, key][-MAX_GONE:]

    def _remove(self, key: str, now: int) -> None:
        lobby = self.lobby
        if key == self.config.key or key not in lobby.people:
            return
        if key in lobby.seats:
            seat = lobby.seats.index(key)
            self._hand_to_bot(seat, now)
            if self.live and not self.live.referee.match:
                self._reopen()
            lobby.seat(seat, EMPTY)
        del lobby.people[key]
        self.knows.pop(key, None)
        self.gone = [*self.gone, key][-MAX_GONE:]

    # The owner's commands.

    def obey(self, command: m.Command, now: int) -> None:
        """Raises IllegalAction, and then changes nothing."""
        lobby = self.lobby
        if self.closed and not isinstance(command, m.Close):
            raise IllegalAction("closed")
        if self.live and isinstance(command, _IN_LOBBY_ONLY):
            raise IllegalAction("match_under_way")
        match command:
            case m.Lock(locked):
                lobby.locked = locked
            case m.SetTimer(seconds):
                lobby.timer = seconds
            case m.SetBot(seat, level):
                if isinstance(lobby.seats[self._checked(seat)], str):
                    raise IllegalAction("seat_taken")
                lobby.seat(seat, level)
            case m.Swap(one, other):
                lobby.swap(self._checked(one), self._checked(other))
            case m.Start():
                self._start(now)
            case m.StartWithoutAbsent():
                self._unseat_absent()
                self._start(now)
            case m.Reopen():
                self._reopen()
            case m.HandToBot(seat):
                self._hand_to_bot(self._checked(seat), now)
            case m.Remove(key):
                self._remove(key, now)
            case m.Close() if not self.closed:
                self.closed = True
                self.untold += [key for key in lobby.people if key != self.config.key]

    def _checked(self, seat: int) -> int:
        if not 0 <= seat < len(self.lobby.seats):
            raise IllegalAction("no_such_seat")
        return seat

    def _start(self, now: int) -> None:
        lobby = self.lobby
        lobby.seats = [sitter or STAND_IN_LEVEL for sitter in lobby.seats]
        terms = self._new_terms()
        self.live, self.tallied = self.new_match(terms, now), False
        lobby.match = self.live.journal.id
        self.events.append(MatchOpened(terms, now))
        self.live.advance(now)

    def _new_terms(self) -> Terms:
        config = self.config
        return self.lobby.terms(config.crypto.random(NONCE_SIZE).hex(), config.key, config.game)

    @property
    def absent(self) -> list[str]:
        """The seated for whom a start would have to wait."""
        people = self.lobby.people
        return [key for key in self.lobby.seats if isinstance(key, str) and not people[key].here]

    def _unseat_absent(self) -> None:
        lobby = self.lobby
        for key in self.absent:
            lobby.seat(lobby.seats.index(key), EMPTY)
        lobby.fill()

    def _reopen(self) -> None:
        if self.playing:
            raise IllegalAction("match_under_way")
        if self.live:
            self._retire(self.live.referee)
        self.live, self.lobby.match, self.all_asked = None, "", None
        for person in self.lobby.people.values():
            person.ready = False

    def _retire(self, referee: Referee) -> None:
        keys = referee.terms.keys
        for seat, key in enumerate(keys):
            if key and self.lobby.seats[seat] != key:
                self.lobby.wins[seat] = 0
        if referee.journal.ended:
            unheard = [key for key in keys if self.informs(key)]
            self.finished = [*self.finished, FinishedMatch(referee, unheard)][-MAX_FINISHED:]

    def _hand_to_bot(self, seat: int, now: int) -> None:
        if self.live and self.playing and seat in self.live.referee.contributors:
            self.live.stand_in(seat, LEAVE, now)

    # What follows by itself.

    def advance(self, now: int) -> None:
        """A fallen flag, the tally, seating, and a rematch that all want."""
        lobby, live = self.lobby, self.live
        if live:
            live.keep_time(now)
        match = live.referee.match if live else None
        if match and match.result and not self.tallied:
            self.tallied = True
            for seat in match.result.winners:
                lobby.wins[seat] += seat not in match.steps[-1].left
        if not self.playing:
            self._fill_seats()
        if self.tallied and live and self._rematch_due(now):
            complete = EMPTY not in lobby.seats and not self.absent
            self._reopen()
            lobby.rotate()
            if complete:
                self._start(now)

    def _fill_seats(self) -> None:
        self.lobby.fill()

    def deadlines(self, now: int) -> list[int]:
        if self.closed or not self.live:
            return []
        rematch = [] if self.all_asked is None else [self.all_asked + REMATCH_WAIT_MS]
        return sorted(rematch + self.live.deadlines(now))

    def _rematch_due(self, now: int) -> bool:
        seated = self.lobby.seated
        present = [each for each in seated if each.here]
        if not (present and all(each.ready for each in present)):
            self.all_asked = None
            return False
        if self.all_asked is None:
            self.all_asked = now
        return len(present) == len(seated) or now - self.all_asked >= REMATCH_WAIT_MS

    # A subclass may store more.

    def extra_fields(self) -> dict[str, Any]:
        return {}

    def load_extra_fields(self, fields: dict[str, Any]) -> None:
        return


_IN_LOBBY_ONLY = (m.SetTimer, m.SetBot, m.Swap, m.Start, m.StartWithoutAbsent)
