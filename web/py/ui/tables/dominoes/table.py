"""Playing dominoes: tap a tile, or drag it to an end."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from ....engines.core import CHANCE, View
from ....engines.dominoes.state import Seen
from ....engines.dominoes.tiles import BY_NAME
from ....locales import t
from ....render.canvas import Context, Point
from ....render.dominoes.painter import Painter
from ....render.dominoes.scene import Pose, Scene
from ....render.materials import GOLD, HINT
from ...platform import sound
from ...play import Spot, Table, TableContext
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.markup import Child
from . import words

LIFT = 0.22  # of a unit, by which a playable tile stands out of the hand


class DominoesTable(Table[Seen]):
    def __init__(self, context: TableContext, view: View[Seen]) -> None:
        super().__init__(context, view)
        self._chosen: str | None = None
        self._hint = ""
        self._held: tuple[str, Pose] | None = None  # a dragged tile, and where it is
        self._flying: dict[str, Pose] | None = None
        self._passing: int | None = None

    def layout(self, width: float, height: float) -> None:
        self._size = (width, height)
        self._scene = self._scene_of(self.view)
        self._painter = Painter(width, height, self._scene.largest)

    def _scene_of(self, view: View[Seen]) -> Scene:
        return Scene(view.table, self.context.bottom, *self._size)

    def show(self, view: View[Seen]) -> None:
        super().show(view)
        self._scene = self._scene_of(view)
        self._chosen, self._hint, self._held, self._flying = None, "", None, None

    def _sides(self, tile: str | None) -> list[str]:
        """The ends at which a tile of the hand may be laid now."""
        moves = (move.partition(" ") for move in self.view.moves)
        return [side for laid, _, side in moves if laid == tile]

    def _targets(self) -> dict[str, Pose]:
        tile = self._chosen
        if tile is None:
            return {}
        return {side: self._scene.landing(side, BY_NAME[tile]) for side in self._sides(tile)}

    def _standing(self) -> dict[str, Pose]:
        poses = dict(self._scene.poses)
        for tile in filter(self._sides, self.view.table["hand"]):
            lift = LIFT * (2 if tile == self._chosen else 1)
            poses[tile] = poses[tile]._replace(y=poses[tile].y - lift * poses[tile].unit)
        if self._held:
            del poses[self._held[0]]  # so that it is drawn last
            poses[self._held[0]] = self._held[1]
        return poses

    # Drawing.

    def draw(self, ctx: Context) -> None:
        painter, scene, seen = self._painter, self._scene, self.view.table
        painter.table(ctx)
        painter.bank(ctx, scene.bank, scene.small, seen["bank"])
        hinted, _, hinted_side = self._hint.partition(" ")
        for side, pose in self._targets().items():
            painter.target(ctx, pose, HINT if self._hint == f"{self._chosen} {side}" else GOLD)
        choosing = self._flying is None and bool(self.view.moves)
        for tile, pose in (self._flying or self._standing()).items():
            playable = choosing and bool(self._sides(tile))
            painter.tile(ctx, pose, dimmed=choosing and tile in seen["hand"] and not playable)
            if playable:
                painter.outline(ctx, pose, HINT if tile == hinted and hinted_side else GOLD)
        laid = [event["action"] for event in seen["events"] if " " in event["action"]]
        if laid and self._flying is None and (last := scene.poses.get(laid[-1].split()[0])):
            painter.outline(ctx, last, "#ffffff88")
        if self._passing is not None:
            x, y = scene.seats[self._passing]
            painter.bubble(ctx, (x, max(y, 36)), t("dominoes.pass"))

    async def animate(self, before: View[Seen], after: View[Seen]) -> None:
        stage, goals = self.context.stage, self._scene_of(after).poses
        if after.action == "pass":
            sound.play("knock")
            self._passing = after.actor
            await stage.pause(700)
            self._passing = None
            return
        dealing = after.actor == CHANCE
        starts, source = {} if dealing else self._standing(), self._source(after)
        # What is on its way is drawn over what lies still.
        order = sorted(goals, key=lambda key: key not in starts or after.action.startswith(key))
        self._chosen = None

        def fly(share: float) -> None:
            self._flying = {key: starts.get(key, source).toward(goals[key], share) for key in order}

        if dealing:
            sound.play("deal")
        await stage.animate(340 if dealing else 280, fly)
        if not dealing:
            sound.play("card" if after.action == "draw" else "tile")

    def _source(self, after: View[Seen]) -> Pose:
        """Where a tile that was hidden until now starts its flight."""
        scene = self._scene
        if after.actor is None or after.actor == CHANCE:
            return Pose(self._size[0] / 2, self._size[1] / 2, scene.small)
        return Pose(
            *(scene.bank if after.action == "draw" else scene.seats[after.actor]), scene.small
        )

    # Input.

    def forced(self) -> str | None:
        return self.view.moves[0] if self.view.moves in (["draw"], ["pass"]) else None

    def spots(self) -> Sequence[Spot]:
        poses = self._standing()
        hand = [
            Spot(
                f"tile:{tile}",
                pose.box,
                words.tile(tile),
                bool(self._sides(tile)),
                tile == self._chosen,
            )
            for tile, pose in poses.items()
            if tile in self.view.table["hand"]
        ]
        ends = [
            Spot(f"end:{side}", pose.box.inset(-8), words.end(self.view.table, side))
            for side, pose in self._targets().items()
        ]
        return [*hand, *ends]

    def tap(self, key: str | None) -> None:
        kind, _, name = (key or "").partition(":")
        sides = self._sides(name)
        if kind == "end":
            self.context.play(f"{self._chosen} {name}")
        elif kind == "tile" and len(sides) == 1:
            self.context.play(f"{name} {sides[0]}")
        elif kind == "tile" and not sides:
            self.context.play(name)  # the engine refuses it, and says why
        else:
            self._chosen = name if sides and name != self._chosen else None
            self.context.refresh()

    def press(self, x: float, y: float) -> bool:
        spot = self.spot_at(x, y)
        self._pressed = spot.key.removeprefix("tile:") if spot else ""
        return bool(self._sides(self._pressed))

    def drag(self, x: float, y: float) -> None:
        self._chosen = self._pressed
        self._held = (self._pressed, self._scene.poses[self._pressed]._replace(x=x, y=y))
        self.context.stage.redraw()

    def drop(self, at: Point | None) -> None:
        targets = self._targets()
        if at and self._held and at[1] < self._scene.hand_top:
            side = min(targets, key=lambda side: math.dist(at, targets[side][:2]))
            if self.context.play(f"{self._chosen} {side}"):
                return
        self._chosen = self._held = None
        self.context.refresh()

    def suggest(self, action: str) -> str:
        self._hint, tile = action, action.partition(" ")[0]
        self._chosen = tile if len(self._sides(tile)) > 1 else None
        return (
            t("dominoes.hint", tile=words.tile(tile)) if " " in action else t(f"dominoes.{action}")
        )

    # Words.

    def status(self) -> str | None:
        if self.view.moves in (["draw"], ["pass"]):
            return t(f"dominoes.stuck.{self.view.moves[0]}")
        return t("dominoes.choose_end") if self._chosen and not self._held else None

    def badge(self, seat: int) -> Child:
        return words.badge(self.view, seat)

    def describe(self, before: View[Seen], after: View[Seen]) -> str:
        return words.step(before, after, self.context.name)

    def mirror(self) -> Iterable[str]:
        return words.mirror(self.view, self.context.name)

    def menu(self) -> Child:
        return button("scores", t("dominoes.sheet"), self._show_sheet, "sheet")

    def _show_sheet(self) -> None:
        sheet = words.score_sheet(self.view, self.context.round_ends(), self.context.name)
        sheets.show(t("dominoes.sheet"), sheet, name="scores")

    def round_end(self, view: View[Seen]) -> tuple[str, Child] | None:
        return words.round_end(view, self.context.name)
