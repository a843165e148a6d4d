"""What a `Sequencer` asks of the screen."""

from __future__ import annotations

from typing import Any, Protocol

from ..engines.core import IllegalAction, View


class Display(Protocol):
    def jump_to(self, view: View[Any]) -> None:
        """Put up a view that does not follow from the last: another seat's, or another step's."""

    async def animate(self, before: View[Any], after: View[Any]) -> None:
        """Move through one step. `show(after)` follows."""

    def show(self, view: View[Any]) -> None: ...

    async def pause(self, ms: int) -> None: ...

    def conceal(self) -> None:
        """Remove what was said or refused, which may name a hidden tile or card."""

    def ends_round(self, view: View[Any]) -> bool: ...

    async def read_round(self, view: View[Any]) -> None:
        """Show a round's sheet, and return once it is closed."""

    def forced(self) -> str | None:
        """The action that is to be played for the viewer, if there is no choice to make."""

    def refuse(self, error: IllegalAction) -> None: ...

    def refresh(self) -> None:
        """Draw everything again."""

    def mark(self) -> None:
        """The state may have changed, and drawing can wait."""

    def rest(self, arrived: bool) -> None:
        """Nothing is left to show. `arrived` is false if nothing moved since the last rest."""
