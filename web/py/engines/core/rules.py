"""The one shape of all games: pure functions over an immutable state.

A variant subclasses its game's rules and replaces the methods that it changes. One that needs a
state of its own subclasses `Rules` itself.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar, Union

from .chance import Chance
from .errors import IllegalAction
from .view import Result, View

S = TypeVar("S")
Value = Union[bool, int, str]
Options = Mapping[str, Value]

CHANCE = -1  # the "seat" that deals and rolls


@dataclass(frozen=True)
class Option:
    default: Value
    choices: tuple[Value, ...]
    offered: bool = True  # False keeps it off the set-up screen
    also: Callable[[str], bool] | None = None  # accepts texts beyond the listed choices
    # False leaves the default out of a set-up, so that one from before the option stays as it was.
    filled_in: bool = True

    def allows(self, value: object) -> bool:
        if self.also and isinstance(value, str) and self.also(value):
            return True
        return among(value, self.choices)


def among(value: object, choices: tuple[Value, ...]) -> bool:
    # True == 1 and 2.0 == 2, but neither would be written back the same.
    return any(type(value) is type(choice) and value == choice for choice in choices)


class Rules(ABC, Generic[S]):
    version: ClassVar[int] = 1  # raised when a logged action would replay differently
    seat_counts: ClassVar[tuple[int, ...]] = (2,)
    choices: ClassVar[Mapping[str, Option]] = {}
    hidden: ClassVar[bool] = False  # whether seats hold things that others may not see
    solo: ClassVar[bool] = False  # whether seat 0 plays alone, as at a practice table
    any_time: ClassVar[tuple[str, ...]] = ()  # actions that need not wait for the turn

    def __init__(self, seats: int, options: Options) -> None:
        self.seats = seats
        self.options = options
        self.played_under = self.version  # lower in a match that began under older rules

    @abstractmethod
    def start(self) -> S:
        """The state before the first deal or roll."""

    @abstractmethod
    def read_position(self, text: str) -> S:
        """Raises RecordError unless the position could arise in this game."""

    @abstractmethod
    def write_position(self, state: S) -> str:
        """The referee's text, hands included."""

    @abstractmethod
    def turn(self, state: S) -> int:
        """The seat to act, or the one for which a deal or roll is due."""

    @abstractmethod
    def apply(self, state: S, seat: int, action: str) -> S:
        """The state after an action as it is logged. Raises IllegalAction for any other text."""

    @abstractmethod
    def table(self, state: S, seat: int | None) -> Any:
        """What `seat` may see, as dicts, lists, numbers and text."""

    @abstractmethod
    def scores(self, state: S) -> Sequence[float]:
        """The match score so far, per seat."""

    @abstractmethod
    def result(self, state: S) -> Result | None:
        """Asked after every step, so keep it cheap."""

    def moves(self, state: S) -> list[str]:
        """The sorted legal actions of the seat to act, where they can be listed."""
        return []

    def spell(self, state: S, seat: int, action: str) -> str:
        """Turn what a player wrote into the text that is logged. Loading a record skips this."""
        return action

    def actor(self, state: S, action: str) -> int:
        """Whose action this is when the caller does not say."""
        return self.turn(state)

    def asked(self, state: S) -> int | None:
        """The seat that has an offer to answer, whether or not it is its turn."""
        return None

    def without_offer(self, view: View[Any]) -> View[Any]:
        """The view as if no offer stood, so that a bot moves instead of answering."""
        return view

    def chance(self, state: S) -> str | None:
        """The kind of chance that is due, such as "deal" or "roll"."""
        return None

    def draw_lots(self, state: S, chance: Chance) -> str:
        """An outcome for the chance that is due."""
        raise IllegalAction("no_chance_due")

    def resolve(self, state: S, outcome: str) -> S:
        """The state after an outcome. Raises IllegalAction if it could not have been drawn."""
        raise IllegalAction("no_chance_due")

    def typed_in(self) -> bool:
        """Whether the players hand in each outcome themselves."""
        return False

    def reveals(self, action: str) -> bool:
        """Whether the action shows its seat something hidden, so that it cannot be undone."""
        return False

    def forfeit(self, state: S, seat: int, reason: str) -> Result:
        """The result when one of two seats forfeits: "resign", "flag" or "abandoned"."""
        return Result((1 - seat,), tuple(self.scores(state)), reason)

    def stopped(self, state: S) -> S:
        """The state once a resignation or a flag has ended the match."""
        return state

    @staticmethod
    def pack(action: str) -> bytes:
        """A logged action or outcome as bytes for a link. It can never change once released."""
        return action.encode()

    @staticmethod
    def unpack(packed: bytes) -> str:
        """The reverse of `pack`. Raises ValueError for bytes that it did not write."""
        return packed.decode()
