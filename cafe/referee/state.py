"""A table at the café: nobody need be present, and its owner may leave."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from joodi.engines.core import IllegalAction
from joodi.match.clock import wind
from joodi.match.match import ABANDONED
from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.chance import commitment_to, match_nonce
from joodi.online.cafe.pace import is_slow
from joodi.online.cafe.participant import KEPT_TALK
from joodi.online.cafe.wire import CafeTerms
from joodi.online.journal import Terms
from joodi.online.lobby import EMPTY, Lobby
from joodi.online.referee import Referee
from joodi.online.server import ServerConfig
from joodi.online.server.outcome import TalkKept
from joodi.online.server.state import MAX_GONE, TableState

from .absence import Remedies, remedies
from .call import CallList
from .chance import cafe_share


class CafeState(TableState):
    listed_when_over = True  # among its players' tables, once they have the result

    def __init__(self, config: ServerConfig, lobby: Lobby) -> None:
        super().__init__(config, lobby)
        self.room = ""
        self.number = 0  # of the next match
        self.shares: dict[str, str] = {}  # by key, for the next match
        self.players: dict[str, str] = {}  # by key, the lasting key of all who have been here
        self.workers: dict[str, list[str]] = {}  # by key, those that it is connected to
        self.away_since: dict[str, int] = {}
        self.filed: list[str] = []  # keys that have checked the live match, once it has ended
        self.talk: list[TalkKept] = []
        self.call = CallList()

    @property
    def callers(self) -> tuple[c.Caller, ...]:
        return () if self.closed else self.call.callers(self.lobby.people)

    @property
    def slow(self) -> bool:
        return is_slow(self.lobby.timer)

    @property
    def _has_clock(self) -> bool:
        return bool(wind(self.lobby.options, len(self.lobby.seats)))

    # Coming and going.

    @property
    def expected(self) -> dict[str, str]:
        """By lasting key, the names of those for whom a seat is reserved."""
        return {}

    @property
    def reserved_for(self) -> list[str]:
        """Lasting keys, whether or not they came."""
        return []

    @property
    def shown(self) -> list[Any]:
        """What its venue lists of it, as JSON."""
        return []

    def forget(self, player: str) -> None:
        """Erase what the table holds under this lasting key."""
        self.players = {key: each for key, each in self.players.items() if each != player}

    def come(self, key: str, player: str, name: str | None) -> str:
        """Blank if the person is in, else why not. Only with a `name` is someone new let in."""
        if key not in self.lobby.people and not self.closed:
            # One key for each player, or whoever is removed could come back under another.
            other = any(known == player and each != key for each, known in self.players.items())
            if key in self.gone or other:
                return "removed"
            if name is None:
                return c.OUTSIDE
            if key not in self.players and len(self.players) >= MAX_GONE:
                return "full"
        if not (reason := self.admit(key, name or "")):
            self.players[key] = player
            self.untold = [each for each in self.untold if each != key]
        return reason

    def let_go(self, key: str, listening: bool, now: int) -> None:
        """Unlike one who is removed, one who leaves may join again."""
        self._remove(key, now)
        self.gone = [each for each in self.gone if each != key]
        self.untold = [each for each in self.untold if each != key]

    def _remove(self, key: str, now: int) -> None:
        if key not in self.lobby.people:
            return
        super()._remove(key, now)
        self.untold.append(key)
        self.shares.pop(key, None)
        if key == self.owner:
            seated = (each for each in self.lobby.seats if isinstance(each, str))
            self.owner = next(seated, next(iter(self.lobby.people), ""))
        self.closed |= not self.lobby.people

    def forfeit(self, key: str, now: int) -> None:
        """For one who goes without resigning. With more than two seats, a bot plays on instead."""
        live = self.live
        if live and self.playing and len(keys := live.journal.terms.keys) == 2 and key in keys:
            live.stand_in(keys.index(key), ABANDONED, now)

    def attend(self, worker: str, keys: Collection[str], now: int) -> None:
        """These keys, and no others, are connected to that worker."""
        workers, away = {}, {}
        for key, person in self.lobby.people.items():
            others = [each for each in self.workers.get(key, []) if each != worker]
            if found := sorted([*others, worker] if key in keys else others):
                workers[key] = found
            else:
                away[key] = self.away_since.get(key, now)
            person.here = bool(found)
        self.workers, self.away_since = workers, away

    def informs(self, key: str) -> bool:
        """Those who left or were removed still get the end of a match that they played in."""
        return key in self.players and key not in self.filed

    def owed(self, key: str) -> list[Referee]:
        """The ended matches that this player has yet to check, oldest first."""
        owed = [each.referee for each in self.finished if key in each.unheard]
        live = self.live
        if live and live.journal.ended and key in live.journal.terms.keys and self.informs(key):
            owed.append(live.referee)
        return owed

    def note_filed(self, key: str, match: str) -> None:
        for referee in self.owed(key):
            if self.live and referee is self.live.referee and referee.journal.id == match:
                self.filed.append(key)
        for referee, unheard in self.finished:
            if referee.journal.id == match and key in unheard:
                unheard.remove(key)

    def say(self, key: str, text: str, typed: bool = False, id_: str = "") -> None:
        said = TalkKept(self.talk[-1].number + 1 if self.talk else 1, key, text, typed, id_)
        self.talk = [*self.talk, said][-KEPT_TALK:]
        self.events.append(said)

    def hears(self, key: str, speaker: str) -> bool:
        return True

    # Commands.

    def remedies(self, key: str, seat: int) -> Remedies:
        """What `key` may do about a seat."""
        live = self.live
        if not live or self.closed or seat >= len(keys := live.journal.terms.keys):
            return Remedies()
        remains = key in (keys[each] for each in live.referee.contributors)
        if keys[seat] == key or not (remains or key == self.owner):
            return Remedies()
        found = remedies(live, seat, self.away_since.get(keys[seat]), key == self.owner)
        return found if remains else found._replace(claim_at=None)

    def may_start(self, key: str) -> bool:
        """While the owner is away, any of the players may start a full table."""
        stands_in = self.owner in self.away_since and EMPTY not in self.lobby.seats
        return key == self.owner or (stands_in and key in self.lobby.seats)

    def check_command(self, sender: str, command: m.Command, now: int) -> None:
        if isinstance(command, m.HandToBot | c.Claim):
            found = self.remedies(sender, command.seat)
            due = found.claim_at if isinstance(command, c.Claim) else found.replace_at
            if due is None or now < due:
                raise IllegalAction("not_absent")
        elif not (isinstance(command, m.Start) and self.may_start(sender)):
            super().check_command(sender, command, now)

    def obey(self, command: m.Command, now: int) -> None:
        if isinstance(command, m.Close) and self.playing:
            raise IllegalAction("match_under_way")  # or an owner who is losing could undo it
        if isinstance(command, m.SetTimer) and is_slow(command.seconds) and self._has_clock:
            raise IllegalAction("has_clock")
        if isinstance(command, m.Start) and not self.live and self.absent:
            raise IllegalAction("someone_absent")
        if isinstance(command, m.Remove) and command.key == self.owner:
            raise IllegalAction("not_owner")
        super().obey(command, now)
        if isinstance(command, c.Claim) and self.live:
            self.live.stand_in(command.seat, ABANDONED, now)
        elif isinstance(command, m.Close):
            self.untold = [each for each in self.untold if each != self.owner]

    # Starting.

    @property
    def commitment(self) -> str:
        return commitment_to(cafe_share(self.config.seed, match_nonce(self.room, self.number)))

    def give_share(self, key: str, share: c.Share) -> None:
        if share.number == self.number:
            self.shares.setdefault(key, share.share)

    @property
    def absent(self) -> list[str]:
        """A share is enough, unless a clock or a turn timer would run against the absent.

        At a live table it is so only for the first match: a device gives its next share unasked.
        """
        needed = not self.slow and (self._has_clock or self.lobby.timer or self.number)
        seated = (key for key in self.lobby.seats if isinstance(key, str))
        return [k for k in seated if k not in self.shares or (needed and k in self.away_since)]

    def _unseat_absent(self) -> None:
        super()._unseat_absent()
        for key in self.absent:  # a watcher who has only just come
            self.lobby.seat(self.lobby.seats.index(key), EMPTY)

    def _new_terms(self) -> Terms:
        nonce = match_nonce(self.room, self.number)
        return CafeTerms(*self.lobby.terms(nonce, self.config.key, self.config.game))

    def _start(self, now: int) -> None:
        super()._start(now)
        assert self.live
        shares, self.shares, self.number = self.shares, {}, self.number + 1
        for seat, key in enumerate(self.live.journal.terms.keys):
            if key:
                self.live.contribute(seat, m.Reveal(self.lobby.match, shares[key], ""), now)

    def _retire(self, referee: Referee) -> None:
        super()._retire(referee)
        self.filed = []

    def advance(self, now: int) -> None:
        super().advance(now)
        full = EMPTY not in self.lobby.seats and not self.absent
        if self.slow and not self.number and full and self.owner in self.away_since:
            self._start(now)

    def _rematch_due(self, now: int) -> bool:
        """At a slow table, each asks in their own time."""
        seated = self.lobby.seated
        if seated and all(each.ready for each in seated):
            return True
        return not self.slow and super()._rematch_due(now)

    # Storing.

    def extra_fields(self) -> dict[str, Any]:
        live = self.live
        return {
            **self.call.fields(),
            "owner": self.owner,
            "number": self.number,
            "shares": dict(self.shares),
            "players": dict(self.players),
            "workers": dict(self.workers),
            "away_since": dict(self.away_since),
            "filed": list(self.filed),
            "all_asked": self.all_asked,
            "reading": [list(map(list, each.items())) for each in (live.reading, live.read_at)]
            if live
            else [[], []],
        }

    def load_extra_fields(self, fields: dict[str, Any]) -> None:
        self.call.load_fields(fields)
        self.owner, self.number = fields["owner"], fields["number"]
        self.shares, self.players = dict(fields["shares"]), dict(fields["players"])
        self.workers, self.away_since = dict(fields["workers"]), dict(fields["away_since"])
        self.filed, self.all_asked = list(fields["filed"]), fields["all_asked"]
        if self.live:
            self.live.reading, self.live.read_at = map(dict, fields["reading"])
