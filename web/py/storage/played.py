"""A finished match as it counts for people: a value of the entry `RESULTS`."""

from __future__ import annotations

from typing import NamedTuple

from ..engines.core import RecordError
from ..engines.core.reading import check_list
from ..engines.core.registry import in_pairs
from ..match.link import head_of
from ..match.names import read_name
from ..match.record import LEVELS, MAX_SEATS
from .entry import MAX_TIME
from .person import UNNAMED, name_key
from .saved import CONTINUED, RECEIVED, Saved

WON, DRAWN, LOST = "w", "d", "l"
RATED = "rated"  # one person against the computer
HELPED = "helped"  # the same, with a hint or an undo
SHARED = "shared"  # several people on this device
TYPED = "typed"  # with typed-in dice
AWAY = "away"  # played online or by link, or opened from a shared link
KINDS = (RATED, HELPED, SHARED, TYPED, AWAY)

Sitter = str | int | None  # a person's name, a bot's level, or None for someone unknown


class Played(NamedTuple):
    at: int  # when it ended, in ms since 1970
    game: str
    variant: str
    kind: str
    seats: list[Sitter]
    outcomes: str  # WON, DRAWN or LOST for each seat
    searched: bool  # whether its moves have been searched for feats

    def opponents(self, seat: int) -> list[int]:
        partners = in_pairs(self.variant)
        others = (each for each in range(len(self.seats)) if each != seat)
        return [each for each in others if not partners or (each - seat) % 2]

    @classmethod
    def of(cls, saved: Saved) -> Played | None:
        """None for a match that counts for nobody."""
        if saved.imported or saved.solo or saved.origin == CONTINUED:
            return None
        try:
            head = head_of(saved.code)
        except RecordError:
            return None
        if head["position"] is not None:
            return None
        alone = sum(not player.bot for player in saved.players) == 1
        if isinstance(head["options"], dict) and head["options"].get("dice") == "typed":
            kind = TYPED
        else:
            kind = SHARED if not alone else HELPED if saved.helped else RATED
        # Earlier releases kept no origin, but only a match between devices logs its deals.
        if saved.origin == RECEIVED or (head["handed"] and kind != TYPED):
            kind = AWAY
        seats: list[Sitter] = []
        for player in saved.players:
            name = read_name(player.name[:255])
            unnamed = UNNAMED if alone and kind != AWAY else None
            seats.append(player.bot or (name if name_key(name) else unnamed))
        drawn = len(saved.winners) in (0, len(seats))
        outcomes = "".join(
            LOST if seat in saved.left else DRAWN if drawn else (LOST, WON)[seat in saved.winners]
            for seat in range(len(seats))
        )
        return cls(saved.updated, saved.game, saved.variant, kind, seats, outcomes, False)

    @classmethod
    def check(cls, value: object) -> Played:
        """It is run on thousands, so it calls little."""
        played = cls(*check_list(value, 7, 7, "results"))
        if not (
            tuple(map(type, played)) == (int, str, str, str, list, str, bool)
            and 0 <= played.at <= MAX_TIME
            and 2 <= len(played.seats) == len(played.outcomes) <= MAX_SEATS
            and not played.outcomes.strip(WON + DRAWN + LOST)
        ):
            raise RecordError("bad_field", field="results")
        for sitter in played.seats:
            if type(sitter) is int and sitter > LEVELS[-1]:
                raise RecordError("newer_version")
            if not (sitter is None or type(sitter) is str or (type(sitter) is int and sitter > 0)):
                raise RecordError("bad_field", field="results")
        if played.kind not in KINDS:
            raise RecordError("newer_version")
        return played


# By the match's id. None stands for one that counts for nobody, so that it is read only once.
Results = dict[str, Played | None]
