"""What moves on the board: checkers from one position to the next, and tumbling dice."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from ....engines.tawli.board import BAR, OFF
from ....engines.tawli.state import SeenBoard
from ....render.canvas import Context, Point, between, mix
from ....render.tawli.dice_layout import Die
from ....render.tawli.painter import Painter
from ....render.tawli.scene import Checkers, Scene, Slot
from ...platform import sound
from ...play.stage import Stage

HELD = 1.22  # how much larger a checker looks in the hand
TUMBLE = (1, 4, 6, 3, 5, 2)  # faces in the order that a rolling die shows them


class Motion:
    def __init__(self, stage: Stage, scene: Scene, board: SeenBoard) -> None:
        self._stage, self._scene = stage, scene
        self.dice: list[Die] | None = None  # while they roll
        self.cube: tuple[Point, float] | None = None  # while it is passed
        self.rest(board)

    def rest(self, board: SeenBoard) -> None:
        self._lying = self._scene.checkers(board)
        self._pinned = _pinned(board)
        self._flying: dict[Slot, tuple[Point, float]] = {}

    @property
    def still(self) -> bool:
        return not self._flying

    def in_tray(self, seat: int) -> bool:
        return Slot(seat, OFF, 0) in self._lying

    def hold(self, slot: Slot, at: Point) -> None:
        self._lying.pop(slot, None)
        self._flying = {slot: (at, HELD)}

    def draw_lying(self, ctx: Context, painter: Painter) -> None:
        painter.checkers(ctx, self._lying, self._pinned)

    def draw_flying(self, ctx: Context, painter: Painter) -> None:
        for slot, (at, scale) in self._flying.items():
            painter.checker(ctx, slot.seat, at, scale)

    async def move(self, board: SeenBoard, mover: int) -> None:
        """The mover's checkers go first, and then those that they knocked away."""
        goals, pins = self._scene.checkers(board), _pinned(board) - self._pinned
        struck = [s.place for s in goals if s.seat != mover and s not in self._lying]
        off = any(slot.place == OFF and slot not in self._lying for slot in goals)
        await self._fly(goals, [mover])
        sound.play("capture" if pins or BAR in struck else "tile" if off else "wood")
        if struck:
            await self._fly(goals, [1 - mover])
            sound.play("wood", 0.5)
        self.rest(board)
        self._stage.redraw()

    async def set_up(self, board: SeenBoard) -> None:
        sound.play("deal")
        self._pinned = set()
        await self._fly(self._scene.checkers(board), (0, 1))
        self.rest(board)

    async def _fly(self, goals: Checkers, seats: Sequence[int]) -> None:
        starts = {slot: (at, 1.0) for slot, at in self._lying.items() if slot not in goals}
        starts |= self._flying
        leaving = sorted(slot for slot in starts if slot.seat in seats)
        arriving = sorted(s for s in goals if s.seat in seats and s not in self._lying)
        ways = {to: starts[slot] for slot, to in zip(leaving, arriving)}
        for slot in leaving:
            self._lying.pop(slot, None)

        def step(share: float) -> None:
            lift = 0.16 * math.sin(math.pi * share)
            self._flying = {
                to: (
                    between(at, goals[to], share),
                    mix(scale, 1 - 0.3 * (not to.place), share) + lift,
                )
                for to, (at, scale) in ways.items()
            }

        far = max((math.dist(at, goals[to]) for to, (at, _) in ways.items()), default=0)
        await self._stage.animate(min(380, 130 + 26 * far / self._scene.size), step)
        self._lying |= {slot: goals[slot] for slot in arriving}
        self._flying = {}

    async def throw(self, dice: Sequence[Die]) -> None:
        def tumbling(share: float, index: int, die: Die) -> Die:
            left = (1 - share) ** 2
            x, y = between((die.x, die.y), self._scene.hand(die.seat), left)
            x += (index - 0.5) * self._scene.size * 2 * math.sqrt(left)
            face = TUMBLE[(TUMBLE.index(die.face) + int(left * (13 + 4 * index))) % 6]
            bounce = 0.45 * (1 - share) * abs(math.sin(share * (9 + 2 * index)))
            angle = die.angle + left * (7 if index else -9)
            return Die(die.seat, face, x, y, die.scale + bounce, angle)

        def step(share: float) -> None:
            self.dice = list(map(partial(tumbling, share), range(2), dice))

        sound.play("dice")
        await self._stage.animate(620, step)

    async def gather(self, starts: Sequence[Die], goals: Sequence[Die]) -> None:
        def step(share: float) -> None:
            self.dice = [
                goal._replace(x=mix(die.x, goal.x, share), y=mix(die.y, goal.y, share))
                for die, goal in zip(starts, goals)
            ]

        await self._stage.animate(260, step)

    async def pass_cube(self, start: tuple[Point, float], goal: tuple[Point, float]) -> None:
        def step(share: float) -> None:
            self.cube = (between(start[0], goal[0], share), mix(start[1], goal[1], share))

        await self._stage.animate(340, step)
        sound.play("knock")


def _pinned(board: SeenBoard) -> set[Slot]:
    return {Slot(seat, place, 0) for seat in (0, 1) for place in board["pins"][seat]}
