"""What a screen adds around a match's table: its title, banners, buttons and ending."""

from __future__ import annotations

from typing import Any, Generic, NamedTuple, TypeVar

from ...engines.core import View
from ...playback.source import MatchSource
from ..widgets.markup import Child

S = TypeVar("S", bound=MatchSource, covariant=True)


class Ending(NamedTuple):
    """What is added to the sheet at a match's end."""

    body: Child = None
    title: str = ""  # in place of who won and why


class Decoration(Generic[S]):
    """Every part is optional. Call `source.changed()` to have them drawn again."""

    scored = True  # whether the plates show the match's score
    can_hint = False  # whether the bar offers a hint and undo

    def __init__(self, source: S) -> None:
        self.source = source

    async def run(self) -> None:
        """Runs beside the screen, and is cancelled when the player leaves."""

    def ending(self, view: View[Any]) -> Ending:
        """Asked once the source says that play is over."""
        return Ending()

    def won(self, view: View[Any]) -> bool:
        """Whether somebody here has won, which picks the closing sound."""
        here = self.source.here
        return view.result is not None and any(seat in here for seat in view.result.winners)

    def title(self) -> str | None:
        """In place of the game's name."""
        return None

    def status(self) -> str | None:
        """In place of the table's own line."""
        return None

    def comment(self) -> Child:
        """Markup in place of the status line. `status` gives a screen reader the same."""
        return None

    def drawn(self) -> None:
        """All has been drawn. Regions within the parts, filled here, change without them."""

    def closed_by(self) -> str | None:
        """The route of a match with another device, if that keeps hints out of this one."""
        return None

    def resign_question(self, seat: int) -> str | None:
        """In place of the usual one, where resigning does not lose the match."""
        return None

    def advice(self) -> str | None:
        """An action for the table to point out, as it would a hint."""
        return None

    def badge(self, seat: int) -> Child:
        return None

    def banner(self) -> Child:
        """A strip above the table."""
        return None

    def panel(self) -> Child:
        """In place of the table's own."""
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
