"""Where a table's match comes from: this device, a challenge, the history, or another device."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...engines.core import View
from ...match import Player
from ..markup import Child


class Ending(NamedTuple):
    """What a session adds to the sheet at its end."""

    body: Child = None
    title: str = ""  # in place of who won and why


class Session(ABC):
    game: str
    key = ""  # names the match in storage, for the notes that outlive a reload
    watching: int | None = None  # whose view is shown when nobody here plays
    pauses = True  # whether the end of a round waits to be read
    scored = True  # whether the plates show the match's score
    epoch = 0  # raised when steps were taken back or skipped, so the table jumps to `last`
    # The screen sets this. Call it after any change, to a step or only to a banner.
    changed: Callable[[], None] = staticmethod(lambda: None)

    @property
    @abstractmethod
    def players(self) -> Sequence[Player]: ...

    @property
    @abstractmethod
    def here(self) -> Sequence[int]:
        """The seats of the people at this device."""

    @property
    def left(self) -> Sequence[int]:
        """The seats that a bot has taken over from their person."""
        return ()

    @property
    def first(self) -> int:
        """The earliest step that `view` can give."""
        return 0

    @property
    @abstractmethod
    def last(self) -> int:
        """The number of the newest step."""

    @abstractmethod
    def view(self, seat: int | None, at: int) -> View[Any]: ...

    @abstractmethod
    def play(self, action: str, seat: int) -> None:
        """Raises IllegalAction where it can tell at once."""

    # The rest is optional.

    async def run(self) -> None:  # noqa: B027
        """Runs beside the screen, and is cancelled when the player leaves."""

    def idle(self) -> None:  # noqa: B027
        """The table has shown every step, so a bot may act."""

    @property
    def busy(self) -> bool:
        """Whether input must wait, as for a reply from another device."""
        return False

    def begin(self, action: str) -> None:  # noqa: B027
        """An action that takes time to show has begun, and must not be lost or retaken."""

    def hand(self, outcome: str) -> None:
        """A typed-in roll."""
        raise NotImplementedError

    def knows(self, action: str) -> bool:
        """False for a newer kind of action that another device at the table could not replay."""
        return True

    def reading_round(self, reading: bool) -> None:  # noqa: B027
        """A round's score sheet has opened, or has closed and the next hand is on show."""

    can_hint = False

    def can_undo(self, seat: int) -> bool:
        return False

    def undo(self, seat: int) -> None:
        raise NotImplementedError

    def can_resign(self) -> bool:
        return bool(self.here)

    def clocks(self) -> Sequence[int] | None:
        """Milliseconds left now. Asked several times a second while they run."""
        return None

    def ending(self, view: View[Any]) -> Ending | None:
        """None until it is over."""
        return Ending() if view.result else None

    def won(self, view: View[Any]) -> bool:
        """Whether somebody here has reason to be glad of the ending."""
        return view.result is not None and any(seat in self.here for seat in view.result.winners)

    def title(self) -> str | None:
        """In place of the game's name."""
        return None

    def status(self) -> str | None:
        """In place of the table's own line."""
        return None

    def advice(self) -> str | None:
        """An action for the table to point out, as it would a hint."""
        return None

    def badge(self, seat: int) -> Child:
        return None

    def banner(self) -> Child:
        """A strip above the table."""
        return None

    def footer(self) -> Child:
        """A strip below the table's controls."""
        return None

    def tools(self) -> Child:
        """Icon buttons for the top bar."""
        return None

    def menu(self) -> Child:
        """Buttons for the match's menu."""
        return None
