"""Playing tawli: a turn is built by taps or drags, and then confirmed."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from ....engines.core import CHANCE, Value, View
from ....engines.tawli.board import CHECKERS, OFF
from ....engines.tawli.dice import is_turn
from ....engines.tawli.notation import PASS
from ....engines.tawli.state import ANSWER, CUBE, MOVE, Seen, SeenBoard, board_seen
from ....locales import t, typed_digits
from ....render import reading
from ....render.canvas import Box, Context, Point
from ....render.tawli.hand import Hand
from ....render.tawli.scene import Lie, Scene, Slot, count
from ...platform import dom, page, speech, tasks
from ...play import Spot, Table, TableContext
from ...widgets import sheets
from ...widgets.markup import Child
from . import controls, prompts, spots, words
from .display import Display, boards_along
from .draft import Draft, Route, hops_of
from .spots import PLACES

AFTER_THROW, BEFORE_FORCED = 0.35, 700  # s in which a second tap is ignored; ms


class TawliTable(Table[Seen]):
    preferences: ClassVar[Mapping[str, tuple[Value, ...]]] = {
        "upright": (False, True),
        "throw": (False, True),
        "home": ("right", "left"),
        "one_tap": (False, True),
        "forced": (True, False),
    }
    flips = True

    def __init__(self, context: TableContext, view: View[Seen]) -> None:
        super().__init__(context, view)
        self._sliding: asyncio.Task[None] | None = None
        self._throwing: asyncio.Task[None] | None = None
        self._pressed: int | None = None
        self._hand = Hand(context.notes)
        self._laid_out = False

    def _begin(self) -> None:
        self._stop_throwing()
        self._unthrown = self._holds(self.view)
        self._draft = None if self._unthrown else self._new_draft()
        self._hint: Route = ()
        self._typed: list[int] = []

    def _new_draft(self) -> Draft | None:
        view = self.view
        moving = view.moves and view.table["phase"] == MOVE and view.seat in self.context.here
        return Draft(view) if moving else None

    def layout(self, width: float, height: float) -> None:
        self._stop()
        if not self._laid_out:  # preferences cannot be read while the table is being made
            self._laid_out = True
            self._begin()
        context = self.context
        tall = page.matches_media("(orientation: portrait)")
        lie = Lie.of(tall, bool(context.preference("upright")))
        right = context.preference("home") == "right"
        scene = Scene(Box(0, 0, width, height), lie, reading.current(), context.bottom, right)
        self._display = Display(context.stage, scene, self._board)
        # The setting may have changed. Dice that have been seen never go back in the hand.
        if self._unthrown and not context.preference("throw"):
            self._throw()
        elif not self._unthrown and self._holds(self.view):
            self._hand.throw(self.view)

    def show(self, view: View[Seen]) -> None:
        super().show(view)
        self._begin()
        self._settle()

    @property
    def _board(self) -> SeenBoard:
        return self._draft.board if self._draft else self.view.table

    @property
    def _reader(self) -> int:
        """The seat whose point numbers are shown. In a review, that is the mover."""
        seat = self.view.turn if self._hint else self.view.seat
        return self.context.bottom if seat is None else seat

    @property
    def _voice(self) -> words.Voice:
        here = self.context.here
        return words.Voice(self.context.name, self._reader, here[0] if len(here) == 1 else None)

    @property
    def _open(self) -> Draft | None:
        """The draft, while it takes input."""
        return self._draft if self.context.active else None

    @property
    def _typing(self) -> bool:
        return bool(self.view.chance) and self.view.options["dice"] == "typed"

    # Drawing.

    def draw(self, ctx: Context) -> None:
        draft, view = self._draft, self.view
        self._display.painter.turned = (
            self.context.face_to_face and view.turn == 1 - self.context.bottom
        )
        hint = (draft.still_to_play(self._hint) or ()) if draft else self._hint
        shown = draft if draft and (draft.turn.hops or self.context.active) else None
        typed = self._typed if self._typing else None
        self._display.draw(ctx, view, self._voice, shown, hint, typed, self._unthrown)

    async def animate(self, before: View[Seen], after: View[Seen]) -> None:
        seat, draft, self._hint = after.actor, self._draft, ()
        # A turn that ran out of time is played for the player, thrown or not.
        self._stop_throwing()
        self._unthrown = False
        self._hand.played(before)
        if seat == CHANCE:
            if before.action == "roll" and self._holds(after):
                self._hand.throw(after)  # choosing not to double was the throw
            await self._display.roll(before, after, self._holds(after))
        elif seat is None or not is_turn(after.action):
            await self._display.cube(before, after)
        elif draft and draft.turn.hops and draft.turn.board == board_seen(after.table, seat):
            if self._sliding:
                await asyncio.wait([self._sliding])
        else:
            self._draft = None
            self._settle()
            await self._display.turn(before, after, seat)

    def _stop(self) -> None:
        if self._sliding:
            self._sliding.cancel()
        self._sliding = None

    def _settle(self) -> None:
        self._stop()
        self._display.rest(self._board)

    def _slide(self, boards: Iterable[SeenBoard]) -> None:
        """Animate in the background. The draft has changed already, so taps need not wait."""
        motion, seat = self._display.motion, self._reader

        async def through() -> None:
            for board in boards:
                await motion.move(board, seat)

        self._sliding = tasks.spawn(through())
        self.context.refresh()

    # Throwing by hand.

    def _holds(self, view: View[Seen]) -> bool:
        return bool(self.context.preference("throw")) and self._hand.holds(view, self.context.here)

    def _let_go(self) -> None:
        self._unthrown = False
        self._hand.throw(self.view)
        said = words.rolled(self.view, self._voice)
        sheets.announce(said)
        speech.say(said, roll=True)

    def _throw(self) -> None:
        if self._unthrown:
            self._let_go()
            self._display.motion.dice = []
            self._throwing = tasks.spawn_for_screen(self._land())

    async def _land(self) -> None:
        self.context.refresh()
        await asyncio.gather(self._display.throw(self.view), asyncio.sleep(AFTER_THROW))
        self._draft = self._new_draft()
        self._settle()
        self.context.refresh()
        await self._play_forced()

    async def _play_forced(self) -> None:
        """The screen asked for a forced move while the dice were in the hand, and got none."""
        if self.forced():
            await self.context.stage.pause(BEFORE_FORCED)
            if self.context.active and (action := self.forced()):
                self.context.play(action)

    def _stop_throwing(self) -> None:
        if self._throwing:
            self._throwing.cancel()
        self._throwing = None

    @property
    def _may_throw(self) -> bool:
        by_hand = self.context.preference("throw") and "roll" in self.view.moves
        return self.context.active and bool(self._unthrown or by_hand)

    # Building a turn.

    def _go(self, draft: Draft, route: Route, dragged: bool = False) -> None:
        if not dragged:
            self._settle()
        boards = list(boards_along(self.view, draft.board, draft.turn.seat, route))
        draft.go(route)
        sheets.announce(words.moves(route))
        self._slide(boards[-1:] if dragged else boards)
        if draft.turn.board.mine[OFF] == CHECKERS:
            self._confirm()

    def _take_back(self) -> None:
        if (draft := self._open) and draft.turn.hops:
            self._settle()
            draft.undo()
            sheets.announce(t("tawli.taken_back"))
            self._slide([draft.board])

    def _confirm(self) -> None:
        if (draft := self._open) and draft.action:
            self.context.play(draft.action)

    def _type(self, face: int) -> None:
        if self.context.active and self._typing:
            if self._typed:
                self.context.hand(f"{self._typed[0]}-{face}")
            else:
                self._typed = [face]
                sheets.announce(self.status() or "")
                self.context.refresh()

    def _refuse(self, reason: str) -> None:
        self.context.refuse(t(f"tawli.refusal.{reason}"))

    def forced(self) -> str | None:
        moves = self.view.moves
        wanted = moves == [PASS] or (len(moves) == 1 and self.context.preference("forced"))
        return moves[0] if wanted and self._draft and not self._draft.turn.hops else None

    def suggest(self, action: str) -> str:
        if not is_turn(action):
            return t(f"tawli.hint.{action}")
        if self._unthrown:
            self._let_go()
            self._draft = self._new_draft()
            self._throwing = tasks.spawn_for_screen(self._play_forced())
        self._hint = hops_of(self.view, action)
        if self._draft:
            self._draft.choose(None)
            while self._draft.still_to_play(self._hint) is None:
                self._draft.undo()
            self._settle()
        moves = words.moves(self._hint)
        return t("tawli.hint.move", moves=moves) if moves else t("tawli.status.pass")

    def next_touches(self, action: str) -> tuple[str, ...]:
        draft = self._draft
        if draft is None:
            return ("roll",)
        if draft.action == action:
            return ("done",)
        hops = draft.still_to_play(hops_of(self.view, action)) or ()
        keys = {place: key for key, place in PLACES.items()}
        ways = ((keys[hop.source], keys[hop.target]) for hop in hops if hop.source in draft.sources)
        return next(ways, ("take-back",))

    # Input.

    def spots(self) -> Sequence[Spot]:
        scene, draft = self._display.scene, self._draft
        return [
            *spots.places(scene, self._board, self._reader, draft),
            *spots.dice(scene, self.view, draft, self._typed, self._unthrown),
        ]

    def spot_at(self, x: float, y: float) -> Spot | None:
        """Points touch, so a near miss lands on a neighbour: the nearest live one is meant."""
        spot, draft = super().spot_at(x, y), self._draft
        if spot is None or spot.live or draft is None or PLACES[spot.key] in draft.sources:
            return spot
        reach = self._display.scene.pitch * 0.42
        near = [each for each in self.spots() if each.live and each.box.distance(x, y) <= reach]
        return min(near, key=lambda each: each.box.distance(x, y), default=spot)

    def tap(self, key: str | None) -> None:
        draft = self._open
        if key == "dice" and self.context.active:
            self._tap_dice()
        elif self._unthrown and self.context.active and key in PLACES:
            self._refuse("not_rolled")
        elif draft and key in PLACES:
            self._tap_place(draft, PLACES[key])
        elif draft:
            draft.choose(None)
            self.context.refresh()

    def _tap_dice(self) -> None:
        if self._unthrown:
            self._throw()
        elif self._draft:
            self._confirm()
        elif self._typed:
            self._typed = []
            self.context.refresh()
        elif "roll" in self.view.moves:
            self.context.play("roll")

    def _tap_place(self, draft: Draft, place: int) -> None:
        if place in draft.routes:
            self._go(draft, draft.routes[place])
        elif place in draft.sources:
            again = place == draft.chosen
            draft.choose(place)
            if again or len(draft.routes) == 1 or self.context.preference("one_tap"):
                self._go(draft, draft.first_route())
            else:
                sheets.announce(words.reach(draft))
                self.context.refresh()
        else:
            if place != OFF and count(draft.board, draft.turn.seat, place) and not draft.action:
                self._refuse(draft.turn.refusal(place))
            elif draft.chosen is not None:
                self._refuse(draft.refusal(place))
            draft.choose(None)
            self.context.refresh()

    def press(self, x: float, y: float) -> bool:
        draft = self._open
        spot = self.spot_at(x, y) if draft else None
        self._pressed = PLACES.get(spot.key) if spot else None
        return self._may_throw or (draft is not None and self._pressed in draft.sources)

    def drag(self, x: float, y: float) -> None:
        draft, place = self._open, self._pressed
        if draft is None or place is None:
            return
        if self._sliding or draft.chosen != place:
            self._settle()
            draft.choose(place)
        seat = draft.turn.seat
        self._display.motion.hold(Slot(seat, place, count(draft.board, seat, place) - 1), (x, y))
        self.context.stage.redraw()

    def drop(self, at: Point | None) -> None:
        draft = self._draft
        if at and self._may_throw:  # a flick
            self._tap_dice()
        if draft is None or draft.chosen is None or self._display.motion.still:
            return
        spot = self.spot_at(*at) if at and self.context.active else None
        place = PLACES.get(spot.key) if spot else None
        if place in draft.routes:
            self._go(draft, draft.routes[place], dragged=True)
            return
        # A finger that slipped and came back meant a tap, so the checker stays chosen.
        if place != draft.chosen:
            if place is not None:
                self._refuse(draft.refusal(place))
            draft.choose(None)
        self._slide([draft.board])

    def key(self, name: str, shift: bool) -> bool:
        if self._typing and (face := typed_digits(name)) in list("123456"):
            self._type(int(face))
        elif name in (" ", "Enter") and self._may_throw and dom.focused().matches("body, .spot"):
            self._tap_dice()
        elif name == "Backspace" and self._typed:
            self.tap("dice")
        elif name == "Backspace":
            self._take_back()
        elif name == "Escape":
            self.tap(None)
        else:
            return False
        return True

    # Words and controls.

    def controls(self) -> Child:
        if not self.context.here:
            return None
        if self._typing:
            return controls.faces(self.context, self._type)
        if self._unthrown:
            return controls.throw(self.context, self._throw)
        if self.view.moves and self.view.table["phase"] in (CUBE, ANSWER):
            return controls.cube(self.context, self.view)
        return controls.turn(self._open, self._take_back, self._confirm)

    def panel(self) -> Child:
        return controls.standing(self.view) if self.context.scored else None

    def menu(self) -> Child:
        return self.panel()  # a short screen has no room for the panel

    def status(self) -> str | None:
        view, voice = self.view, self._voice
        if not self.context.here:
            return None
        if self._typing:
            return prompts.typing(view, self._typed, voice)
        if self._unthrown:
            return voice.about(view.turn, "status.throw")
        if self._draft:
            return prompts.building(self._draft, self.forced())
        return prompts.answer(view, voice)

    def badge(self, seat: int) -> Child:
        return words.badge(self.view, self._board, seat)

    def describe(self, before: View[Seen], after: View[Seen]) -> str:
        coming = before == self.view and before.action != "roll" and self._holds(after)
        if coming or (self._unthrown and after.table == self.view.table):
            return ""
        return words.step(before, after, self._voice)

    def mirror(self) -> Iterable[str]:
        if self.context.scored:
            yield words.standing(self.view)
        yield from words.mirror(self.view, self._board, self._voice, self._unthrown)

    def round_end(self, view: View[Seen]) -> tuple[str, Child] | None:
        return words.round_end(view, self._voice)
