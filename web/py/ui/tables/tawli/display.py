"""A view on the canvas, and the way from one view to the next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....engines.core import View
from ....engines.tawli import VARIANTS
from ....engines.tawli.board import OFF, Hop
from ....engines.tawli.state import ANSWER, CUBE, OPENING, Seen, SeenBoard, board_seen, seen_board
from ....locales import t
from ....render.canvas import Context
from ....render.tawli import dice_layout
from ....render.tawli.dice_layout import Die
from ....render.tawli.painter import Painter
from ....render.tawli.scene import Scene, count
from ....render.tawli.trails import trails
from ...platform import sound
from ...play.stage import Stage
from . import words
from .draft import Draft
from .motion import Motion


def boards_along(
    view: View[Seen], board: SeenBoard, seat: int, hops: Sequence[Hop]
) -> Iterator[SeenBoard]:
    """The board after each hop."""
    movement, own = VARIANTS[view.options["variant"]].movement, board_seen(board, seat)
    for hop in hops:
        own = movement.moved(own, hop)
        yield seen_board(own, seat)


def draw_choice(ctx: Context, painter: Painter, draft: Draft) -> None:
    """The checkers that can move, or where the chosen one can go."""
    scene, board, seat = painter.scene, draft.board, draft.turn.seat
    if draft.chosen is None:
        for place in draft.sources:
            painter.halo(ctx, scene.slot(board, seat, place, count(board, seat, place) - 1))
    for place, route in draft.routes.items():
        if place == OFF:
            painter.open_tray(ctx, seat)
        else:
            at = scene.slot(board, seat, place, count(board, seat, place))
            painter.target(ctx, at, route[0].source - place, route[-1].effect)


class Display:
    def __init__(self, stage: Stage, scene: Scene, board: SeenBoard) -> None:
        self._stage = stage
        self.scene, self.painter = scene, Painter(scene)
        self.motion = Motion(stage, scene, board)
        self._stepping: View[Seen] | None = None  # the view that is being moved into
        self._unplayed: Sequence[int] | None = None  # of the dice, while a turn is shown

    def rest(self, board: SeenBoard) -> None:
        self.motion.rest(board)
        self.motion.dice = self.motion.cube = self._stepping = self._unplayed = None

    # At rest.

    def draw(
        self,
        ctx: Context,
        view: View[Seen],
        voice: words.Voice,
        draft: Draft | None,
        hint: Sequence[Hop],
        typed: Sequence[int] | None,
        unthrown: bool,
    ) -> None:
        """`typed` is a roll being typed in; an `unthrown` one waits in the hand."""
        scene, painter, motion, reader = self.scene, self.painter, self.motion, voice.reader
        view = self._stepping or view
        painter.board(ctx, reader)
        for seat in (0, 1):
            opened = draft and draft.turn.seat == seat and OFF in draft.routes
            if not (opened or motion.in_tray(seat)):
                painter.lid(ctx, seat, words.home(voice, seat))
        busy = hint or (draft and (draft.turn.hops or draft.chosen is not None))
        last = view.table["last"]
        played = []
        if last and not busy and motion.still:
            played = trails(scene, view.table, last["seat"], words.last_hops(view), played=True)
        painter.played(ctx, played)
        motion.draw_lying(ctx, painter)
        painter.arrows(ctx, played)
        self._draw_dice(ctx, view, draft, typed, unthrown)
        self._draw_cube(ctx, view)
        board = draft.board if draft else view.table
        if draft and (motion.still or draft.chosen is not None):
            draw_choice(ctx, painter, draft)
        if draft and draft.chosen is not None and motion.still:
            top = count(board, reader, draft.chosen) - 1
            painter.halo(ctx, scene.slot(board, reader, draft.chosen, top), chosen=True)
        if hint and view.turn is not None:
            painter.arrows(ctx, trails(scene, board, view.turn, hint, played=False), hint=True)
        motion.draw_flying(ctx, painter)

    def _draw_dice(
        self,
        ctx: Context,
        view: View[Seen],
        draft: Draft | None,
        typed: Sequence[int] | None,
        unthrown: bool,
    ) -> None:
        scene, painter, seen, seat = self.scene, self.painter, view.table, view.turn
        last = seen["last"]
        if last and seen["phase"] != ANSWER and (typed is None or not seen["ending"]):
            painter.dice(
                ctx, dice_layout.pair(scene, last["seat"], sorted(last["dice"])[::-1], 0.62)
            )
        if self.motion.dice is not None:
            painter.dice(ctx, self.motion.dice)
        elif seat is None:
            return
        elif unthrown:
            dice, at = dice_layout.unthrown(scene, seat)
            painter.dice(ctx, dice)
            painter.name(ctx, at, t("tawli.throw"))
        elif typed is not None or seen["phase"] == CUBE:
            faces = [*(typed or ()), 0, 0][:2]
            opens = view.chance == OPENING
            painter.dice(
                ctx,
                dice_layout.opening(scene, faces)
                if opens
                else dice_layout.pair(scene, seat, faces),
            )
        elif seen["dice"]:
            left = self._unplayed if draft is None else () if draft.action else draft.turn.left
            dice, at = dice_layout.roll(scene, seat, seen["dice"], left)
            painter.dice(ctx, dice)
            if draft and draft.action and at:
                painter.done(ctx, at)
            else:
                painter.name(ctx, at, words.roll_name(seen["dice"]))
        else:
            painter.dice(ctx, dice_layout.opening(scene, seen["opening"]))

    def _draw_cube(self, ctx: Context, view: View[Seen]) -> None:
        if view.options["variant"] != CUBE:
            return
        if view.table["crawford"]:
            self.painter.label(ctx, t("tawli.crawford"))
        else:
            at, scale = self.motion.cube or dice_layout.cube(self.scene, view)
            self.painter.cube(ctx, at, dice_layout.cube_face(view.table), scale)

    # From one view to the next.

    async def roll(self, before: View[Seen], after: View[Seen], unthrown: bool) -> None:
        scene, motion, seen = self.scene, self.motion, after.table
        self._stepping, motion.dice = after, []
        if before.table["ending"]:
            await motion.set_up(seen)
        if before.chance != OPENING:
            if not unthrown:
                await self.throw(after)
            return
        rolled = self._rolled(after)
        thrown = dice_layout.opening(scene, seen["opening"])
        await motion.throw(thrown)
        # Pause on the opening dice, unless motion is off and they stay up as the first roll.
        if not (rolled and self._stage.still):
            await self._stage.pause(600)
        if rolled:
            await motion.gather(sorted(thrown, key=lambda die: -die.face), rolled)

    async def throw(self, view: View[Seen]) -> None:
        await self.motion.throw(self._rolled(view))

    def _rolled(self, view: View[Seen]) -> list[Die]:
        dice = view.table["dice"]
        if not dice or view.turn is None:
            return []
        return dice_layout.roll(self.scene, view.turn, dice)[0]

    async def turn(self, before: View[Seen], after: View[Seen], seat: int) -> None:
        hops = words.last_hops(after)
        self._unplayed = [hop.die for hop in hops]
        for board in boards_along(before, before.table, seat, hops):
            await self.motion.move(board, seat)
            self._unplayed = self._unplayed[1:]
        if not hops:
            sound.play("knock")
            await self._stage.pause(450)

    async def cube(self, before: View[Seen], after: View[Seen]) -> None:
        start, goal = (dice_layout.cube(self.scene, view) for view in (before, after))
        if start != goal:
            self._stepping = after
            await self.motion.pass_cube(start, goal)
