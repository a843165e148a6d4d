"""Playing dominoes: tap a tile, or drag it to an end."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from ....engines.core import CHANCE, View
from ....engines.dominoes.state import Seen, as_aznif, layout_of
from ....engines.dominoes.tiles import ENDS
from ....locales import t
from ....render import reading
from ....render.canvas import Box, Context, Point
from ....render.dominoes.line import End
from ....render.dominoes.painter import Painter
from ....render.dominoes.pose import Pose
from ....render.dominoes.scene import LIFT, Room, Scene
from ....render.dominoes.sums import gain_words, sum_words
from ....render.materials import GOLD, HINT
from ...platform import dom, sound
from ...play import Spot, Table, TableContext
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.markup import Child
from . import scores, words

LAST = "#ff9d5c"  # around the tile that was laid last
FINGER = 48  # px
SCORE_MS = 800
ROUNDS_BESIDE = 4  # how many the side column lists one by one


class DominoesTable(Table[Seen]):
    def __init__(self, context: TableContext, view: View[Seen]) -> None:
        super().__init__(context, view)
        self._chosen: str | None = None
        self._hint = ""
        self._held: tuple[str, Pose] | None = None  # a dragged tile, and where it is
        self._flying: dict[str, Pose] | None = None
        self._gliding: list[End] = []
        self._passing: int | None = None
        self._scoring: View[Seen] | None = None  # the step whose points are being shown
        # Finding them takes every step of the match, so they are kept until a round ends or begins.
        self._round_ends: Sequence[View[Seen]] = ()
        self._found_at: tuple[int, bool] | None = None

    def layout(self, width: float, height: float) -> None:
        seats, bottom = self.view.seats, self.context.bottom
        beside = " ".join(self.context.short_name((bottom + step) % seats) for step in (1, -1))
        letters = max(map(len, beside.split()), default=0)
        self._room = Room(seats, width, height, reading.current(), letters)
        self._scene = self._scene_of(self.view)
        self._painter = Painter(width, height, self._room.largest, self._room.reading)
        for name, size in self._room.plates._asdict().items():
            dom.element("play").style.setProperty(f"--plate-{name}", f"{size:.0f}px")

    def _scene_of(self, view: View[Seen]) -> Scene:
        return Scene(view.table, self.context.bottom, self._room)

    def show(self, view: View[Seen]) -> None:
        super().show(view)
        self._scene = self._scene_of(view)
        self._chosen, self._hint, self._held, self._flying = None, "", None, None
        self._scoring = None

    def _sides(self, tile: str | None) -> list[str]:
        """The ends at which a tile of the hand may be laid now."""
        return [side for side in ENDS if f"{tile} {side}" in self.view.moves]

    @property
    def _opening(self) -> Pose:
        return Pose(*self._scene.area.centre, self._room.largest)

    def _targets(self) -> dict[str, Box]:
        """Where the chosen tile may be sent."""
        ends = self._scene.ends
        return {
            side: ends[side].box if ends else self._opening.box
            for side in self._sides(self._chosen)
        }

    def _standing(self) -> dict[str, Pose]:
        poses = dict(self._scene.poses)
        for tile in filter(self._sides, self.view.table["hand"]):
            lift = LIFT * (1.7 if tile == self._chosen else 1)
            poses[tile] = poses[tile]._replace(y=poses[tile].y - lift * poses[tile].unit)
        if self._held:
            poses[self._held[0]] = self._held[1]
        return poses

    # Drawing.

    def draw(self, ctx: Context) -> None:
        painter, scene, room = self._painter, self._scene, self._room
        painter.table(ctx)
        painter.rack(ctx, scene.hand_top - 4)
        painter.bank(ctx, room.bank, room.small, self.view.table["bank"])
        poses = self._flying or self._standing()
        held = self._held[0] if self._held else None
        for tile, pose in poses.items():
            if tile != held:
                painter.tile(ctx, pose)
        if self._flying is None:
            self._draw_marks(ctx, poses)
        else:
            # The mark of the end that is not being played on stays in sight.
            for end in self._gliding:
                painter.end(ctx, end)
        if self._held and self._flying is None:
            painter.tile(ctx, self._held[1])
            painter.frame(ctx, self._held[1], GOLD)
        if self._passing is not None:
            painter.bubble(ctx, scene.seats[self._passing], scene.area, t("dominoes.pass"))
        if scene.strip:
            self._draw_count(ctx)

    def _draw_count(self, ctx: Context) -> None:
        """The sum of Aznif's ends, and by the seat that has just scored, its points."""
        scene, view = self._scene, self._scoring or self.view
        layout, events = layout_of(view.table), view.table["events"]
        scored = bool(layout.points and events and " " in events[-1]["action"])
        self._painter.count(ctx, scene.sum_at, scene.strip, sum_words(layout), scored)
        if self._scoring and view.actor is not None:
            near = scene.seats[view.actor]
            self._painter.bubble(ctx, near, scene.area, gain_words(layout.points), gold=True)

    def _draw_marks(self, ctx: Context, poses: dict[str, Pose]) -> None:
        """The last tile laid, the tiles that fit, and the open ends."""
        painter, seen, targets = self._painter, self.view.table, self._targets()
        laid = [event["action"].split()[0] for event in seen["events"] if " " in event["action"]]
        if laid and laid[-1] in poses:
            painter.frame(ctx, poses[laid[-1]], LAST)
        for tile in filter(self._sides, seen["hand"]):
            painter.frame(ctx, poses[tile], GOLD)
        hinted, _, hinted_side = self._hint.partition(" ")
        if hinted in poses:
            painter.frame(ctx, poses[hinted], HINT)
        for side, end in self._scene.ends.items():
            advised = side == hinted_side and self._chosen in (None, hinted)
            painter.end(ctx, end, HINT if advised else GOLD if side in targets else None)
        if targets and not seen["line"]:
            painter.opening(ctx, self._opening, GOLD)

    async def animate(self, before: View[Seen], after: View[Seen]) -> None:
        stage, scene = self.context.stage, self._scene_of(after)
        if after.action == "pass":
            sound.play("knock")
            self._passing = after.actor
            await stage.pause(700)
            self._passing = None
            return
        dealing, goals, was = after.actor == CHANCE, scene.poses, self._scene.ends
        kept = [side for side in scene.ends if side in was and not after.action.endswith(side)]
        starts, source = {} if dealing else self._standing(), self._source(after)
        # What is on its way is drawn over what lies still.
        order = sorted(goals, key=lambda key: key not in starts or after.action.startswith(key))
        self._chosen = self._held = None

        def fly(share: float) -> None:
            self._flying = {key: starts.get(key, source).toward(goals[key], share) for key in order}
            self._gliding = [was[side].toward(scene.ends[side], share) for side in kept]

        if dealing:
            sound.play("deal")
        await stage.animate(280 if after.action == "draw" else 420, fly)
        if not dealing:
            sound.play("card" if after.action == "draw" else "tile")
        if " " in after.action and as_aznif(after.table) and layout_of(after.table).points:
            sound.play("score")
            self._scoring, self._gliding = after, list(scene.ends.values())
            await stage.pause(SCORE_MS)

    def _source(self, after: View[Seen]) -> Pose:
        """Where a tile that was hidden until now starts its flight."""
        room = self._room
        if after.actor is None or after.actor == CHANCE:
            return Pose(*self._scene.area.centre, room.small)
        at = room.bank if after.action == "draw" else self._scene.seats[after.actor]
        return Pose(*at, room.small)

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
        targets = self._targets()
        # Two of Aznif's marks may stand closer than a finger's width.
        pairs = combinations((box.centre for box in targets.values()), 2)
        wide = min([FINGER, *(max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in pairs)])
        ends = [
            Spot(
                f"end:{side}",
                box.inset(min(0, box.width - wide) / 2),
                words.end(self.view.table, side),
            )
            for side, box in targets.items()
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
            side = min(targets, key=lambda side: math.dist(at, targets[side].centre))
            if self.context.play(f"{self._chosen} {side}"):
                return
        self._chosen = self._held = None
        self.context.refresh()

    def suggest(self, action: str) -> str:
        self._hint, tile = action, action.partition(" ")[0]
        self._chosen = tile if self.context.active and len(self._sides(tile)) > 1 else None
        return (
            t("dominoes.hint", tile=words.tile(tile)) if " " in action else t(f"dominoes.{action}")
        )

    # Words.

    def status(self) -> str | None:
        if self.view.moves in (["draw"], ["pass"]):
            return t(f"dominoes.stuck.{self.view.moves[0]}")
        return t("dominoes.choose_end") if self._chosen and not self._held else None

    def badge(self, seat: int) -> Child:
        return words.badge(self.view, seat, self.context.here, self.context.name)

    def score(self, seat: int) -> float | None:
        teams = self.view.table["teams"]
        return None if teams.count(teams[seat]) > 1 else self.view.scores[seat]

    def panel(self) -> Child:
        return scores.tally(self.view, self.context)

    def side_column(self, latest_moves: Callable[[], Child]) -> Child:
        moves = latest_moves()
        if not (moves and self.view.options["target"]):
            return moves
        seen = self.view.table
        if (now := (seen["round"], bool(seen["ending"]))) != self._found_at:
            self._round_ends, self._found_at = self.context.round_ends()[-ROUNDS_BESIDE:], now
        ends = self._round_ends
        return scores.by_rounds(self.view, ends, self.context) if ends else None, moves

    def describe(self, before: View[Seen], after: View[Seen]) -> str:
        return words.step(before, after, self.context.here, self.context.name)

    def mirror(self) -> Iterable[str]:
        return words.mirror(self.view, self.context.name)

    def menu(self) -> Child:
        return button("scores", t("dominoes.sheet"), self._show_sheet, "sheet")

    def _show_sheet(self) -> None:
        sheet = scores.score_sheet(self.view, self.context)
        sheets.show(t("dominoes.sheet"), sheet, name="scores")

    def round_end(self, view: View[Seen]) -> tuple[str, Child] | None:
        return scores.round_end(view, self.context)
