"""Where a table's match comes from: this device, a challenge, the history, or another device."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from ..engines.core import View
from ..match import Player


class MatchSource(ABC):
    game: str
    key = ""  # names the match in storage, for the notes that outlive a reload
    watching: int | None = None  # whose view is shown when nobody here plays
    pauses = True  # whether the end of a round waits to be read
    plays_forced = True  # whether an action that needs no thought is played by itself
    takes_outcomes = True  # whether a roll that is due waits for somebody here to type it in
    epoch = 0  # raised when steps were taken back or skipped, so the table jumps to `last`
    # The sequencer sets this. Call it after any change, to a step or only to a banner.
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

    @property
    def live(self) -> bool:
        """Whether the other seats answer while this screen is open, so that a move may wait."""
        return True

    def over(self, view: View[Any]) -> bool:
        """Whether play has ended at this view."""
        return view.result is not None

    def begin(self, action: str) -> None:  # noqa: B027
        """An action that takes time to show has begun, and must not be lost or retaken."""

    def hand(self, outcome: str) -> None:
        """A typed-in roll."""
        raise NotImplementedError

    def knows(self, action: str) -> bool:
        """False for a kind of action that cannot be played here, as with an older device."""
        return True

    def reading_round(self, reading: bool) -> None:  # noqa: B027
        """A round's score sheet has opened, or has closed."""

    def hinted(self) -> None:  # noqa: B027
        """The player was shown a hint."""

    def can_undo(self, seat: int) -> bool:
        return False

    def undo(self, seat: int) -> None:
        raise NotImplementedError

    def can_resign(self) -> bool:
        return bool(self.here)

    def clocks(self) -> Sequence[int] | None:
        """Milliseconds left now. Asked several times a second while they run."""
        return None
