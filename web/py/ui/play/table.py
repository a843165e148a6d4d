"""What a game's table gives the screen, and what it may ask of it.

A game names its `Table` in a `GameTable`: see `plugin.py`. A gesture becomes action text, and only
text changes the match.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from ...engines.core import IllegalAction, Value, View
from ...render.canvas import Box, Context, Point
from ...storage.notes import MatchNotes
from ...wording import phrases
from ..widgets.markup import Child
from .stage import Stage

T = TypeVar("T")
NEAR_MISS = 22  # px


class Spot(NamedTuple):
    """A thing on the canvas that can be tapped, reached by keyboard, and read aloud."""

    key: str
    box: Box
    label: str
    live: bool = True  # whether tapping it now would lead to a legal action
    chosen: bool | None = None


class TableContext(Protocol):
    stage: Stage
    face_to_face: bool
    notes: MatchNotes

    @property
    def active(self) -> bool:
        """Whether the seat whose view is shown may act now."""

    @property
    def live(self) -> bool:
        """Whether play goes on, and the other seats answer while this screen is open."""

    @property
    def scored(self) -> bool:
        """Whether the match's score counts. In a challenge it does not."""

    @property
    def bottom(self) -> int:
        """The seat whose side is drawn at the bottom."""

    @property
    def here(self) -> Sequence[int]:
        """The seats of the people at this device."""

    @property
    def can_undo(self) -> bool: ...

    def name(self, seat: int) -> str: ...

    def short_name(self, seat: int) -> str:
        """For where there is little room: a long name's first words."""

    def preference(self, name: str) -> Value: ...

    def knows(self, action: str) -> bool:
        """Whether every device at the table knows this kind of action."""

    def round_ends(self) -> Sequence[View[Any]]:
        """The view at each round's end so far. An online table has only those that it showed."""

    def play(self, action: str, seat: int | None = None) -> bool:
        """False, and the player is told why, if it is refused."""

    def perform(self, action: str, showing: Callable[[], Awaitable[None]]) -> None:
        """For a legal action that is slow to work out: save it now, show it, and then play it."""

    def hand(self, outcome: str) -> None: ...

    def undo(self) -> None: ...

    def refuse(self, why: str) -> None: ...

    def drop_advice(self) -> None:
        """The player has changed what a hint set up, so its words are no longer true."""

    def refresh(self) -> None:
        """Redraw the canvas, the spots and the controls. `stage.redraw()` does only the canvas."""


class Table(ABC, Generic[T]):
    # The table's own settings, each with its choices, the default first.
    preferences: ClassVar[Mapping[str, tuple[Value, ...]]] = {}
    flips: ClassVar[bool] = False  # whether flipping and face-to-face are offered

    def __init__(self, context: TableContext, view: View[T]) -> None:
        self.context = context
        self.view = view

    # Showing.

    @abstractmethod
    def layout(self, width: float, height: float) -> None:
        """Called before anything is shown, and when the size, the side or a setting changes."""

    def show(self, view: View[T]) -> None:
        """Stand at rest in this view, which may be of any step and any seat."""
        self.view = view

    @abstractmethod
    async def animate(self, before: View[T], after: View[T]) -> None:
        """Move through one step, with its sound. `show(after)` follows."""

    def compose(self) -> bool:
        """Place what lies over the canvas in this frame. False if the canvas can stay as it is."""
        return True

    @abstractmethod
    def draw(self, ctx: Context) -> None: ...

    @abstractmethod
    def suggest(self, action: str) -> str:
        """Point out a hint until the next `show`, and put it in words."""

    def next_touches(self, action: str) -> tuple[str, ...]:
        """Where a turn is built in parts: the spots or controls that its next part takes."""
        return ()

    # Words and controls around the canvas.

    @abstractmethod
    def describe(self, before: View[T], after: View[T]) -> str:
        """One step as a sentence, to be read aloud."""

    @abstractmethod
    def mirror(self) -> Iterable[str]:
        """All that the canvas shows and the spots do not, for a screen reader."""

    @property
    def yours(self) -> bool:
        """Whether it is the turn of the only person here, who then needs no naming."""
        return list(self.context.here) == [self.view.turn]

    def status(self) -> str | None:
        """What to do now; None says only whose turn it is."""
        return None

    def badge(self, seat: int) -> Child:
        """Under a seat's name."""
        return None

    def score(self, seat: int) -> float | None:
        """Beside a seat's name; None for nothing."""
        return self.view.scores[seat]

    def controls(self) -> Child:
        return None

    def panel(self) -> Child:
        """Beside the canvas, such as a move list."""
        return None

    def side_column(self, latest_moves: Callable[[], Child]) -> Child:
        """Below the panel. `latest_moves` gives `describe`'s lines on a desktop, else nothing."""
        return latest_moves()

    def menu(self) -> Child:
        """Buttons for the match's menu."""
        return None

    def round_end(self, view: View[T]) -> tuple[str, Child] | None:
        """If a round ended in this view: a title, and how its score came about."""
        return None

    def resign_question(self, seat: int) -> str | None:
        """In place of the usual question before a resignation."""
        return None

    def refusal(self, error: IllegalAction) -> str:
        return phrases.refusal(self.view.game, error)

    # Input. Pointers, taps and keys come only while no step is being animated.

    def forced(self) -> str | None:
        """An action that needs no thought. It is played after a pause."""
        return None

    @abstractmethod
    def spots(self) -> Sequence[Spot]:
        """Where they overlap, the later one is on top."""

    @abstractmethod
    def tap(self, key: str | None) -> None:
        """A spot was tapped, or pressed by keyboard. None is a tap on nothing."""

    def spot_at(self, x: float, y: float) -> Spot | None:
        """The spot under a point; after a near miss, the nearest live one."""
        spots = self.spots()[::-1]
        hit = next((spot for spot in spots if spot.box.distance(x, y) == 0), None)
        near = [spot for spot in spots if spot.live and spot.box.distance(x, y) <= NEAR_MISS]
        return hit or min(near, key=lambda spot: spot.box.distance(x, y), default=None)

    def press(self, x: float, y: float) -> bool:
        """True takes the gesture: `drag` and `drop` follow if the pointer moves, else `tap`."""
        return False

    def drag(self, x: float, y: float) -> None:
        pass

    def drop(self, at: Point | None) -> None:
        """None if the system took the gesture away."""

    def click(self, x: float, y: float) -> None:
        """The pointer went down and up in one place."""
        spot = self.spot_at(x, y)
        self.tap(spot.key if spot else None)

    def key(self, name: str, shift: bool) -> bool:
        """True if the table used the key. Else the arrows move between spots."""
        return False
