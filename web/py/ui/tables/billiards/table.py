"""Playing billiards: aim on the cloth, then pull the bar and let go."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from ....engines.billiards.practice import RACK
from ....engines.billiards.shot import Shot, shot_of
from ....engines.billiards.state import SAFETY, Seen, spots
from ....engines.billiards.table import BALLS, CUE
from ....engines.core import CHANCE, IllegalAction, Value, View
from ....locales import t
from ....render.billiards.layout import Layout
from ....render.billiards.onward import REACHES
from ....render.canvas import Context, Point
from ...platform import device, dom, page, sound, tasks
from ...play import Spot, Table, TableContext
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.markup import Child
from . import accessibility, collector, controls, words
from .aim_assist import aim_at
from .animation import SOUNDS, Glide, ShotAnimation, simulate_ahead
from .better_shot import BetterShot
from .gestures import AIM, CARRY, LEAST_PULL, POWER, SPIN, Gesture, gesture_at, pocket_at
from .scene import Scene
from .stroke import Stroke

SLIDERS = {"ball": "along", "wheel": "fine", "spin": "side"}  # where these spots lead
FIRST_STEP = 0.005  # s, taken at release, so that the very next frame shows the ball moving


class BilliardsTable(Table[Seen]):
    preferences: ClassVar[Mapping[str, tuple[Value, ...]]] = {
        "guide": tuple(REACHES),
        "close_up": ("on", "off"),
        "hand": ("right", "left"),
    }

    def __init__(self, context: TableContext, view: View[Seen]) -> None:
        super().__init__(context, view)
        self._stroke = Stroke(view.table)
        self._gesture: Gesture | None = None
        self._motion: ShotAnimation | Glide | None = None
        self._awaited = ""  # a placing or a call of ours that has not come back as a step yet
        self._shot_pending = False  # the shot was released, and is played once that step arrives
        self._setting_spin = self._by_keyboard = False
        self._ribbon = ""
        self._suggested: Shot | None = None  # the hint's shot in this view
        self._as_suggested: tuple[object, ...] | None = None  # the hinted setting, until changed
        self._better: BetterShot | None = None  # shown to one who only watches
        self._spots: tuple[object, Sequence[Spot]] = None, ()
        self._held: Shot | None = None  # that the bar stood at in the last frame
        sound.prepare(*SOUNDS)

    def layout(self, width: float, height: float) -> None:
        hand = str(self.context.preference("hand")) if self.context.here else None
        self._layout = Layout(width, height, hand)
        self._bed = self._layout.bed
        guide, close_up = (self.context.preference(name) for name in ("guide", "close_up"))
        self._scene = Scene(self.context.stage, self._layout, str(guide), close_up == "on")
        self._scene.paint_backdrop(controls=bool(hand))
        if hand:
            tasks.spawn_for_screen(self._scene.paint_ahead())
        if dom.find('#sheet[open] [data-sheet="call"]'):
            controls.show_call(self._bed, self._stroke, self._changed)

    def show(self, view: View[Seen]) -> None:
        ours = bool(self._awaited) and view.action == self._awaited and view is not self.view
        pending, self._shot_pending, self._awaited = self._shot_pending, False, ""
        super().show(view)
        claimed, self._suggested, self._as_suggested = self._as_suggested, None, None
        self._motion, self._gesture, self._setting_spin, self._ribbon = None, None, False, ""
        self._better = None
        if not ours:
            collector.resume()
            self._stroke = Stroke(view.table)
            if claimed:
                self.context.drop_advice()
            return
        self._stroke.follow(view.table)
        if pending:
            self._shoot()

    @property
    def _aiming(self) -> bool:
        """Whether the player on this device may aim now."""
        seen = self.view.table
        ready = bool(self._awaited) or self.context.active
        return ready and bool(seen["targets"]) and self._motion is None

    # Drawing.

    def compose(self) -> bool:
        scene, seen = self._scene, self.view.table
        if self._aiming:
            scene.aiming(self._stroke, self._gesture, self._by_keyboard, self._setting_spin)
            self._work_ahead()
        elif self._motion:
            call = None if isinstance(self._motion, Glide) else seen["call"]
            scene.moving(self._motion, call, self._ribbon)
        else:
            scene.resting(seen, self._better, watched=not self.context.here)
        return scene.end_frame()

    def _work_ahead(self) -> None:
        """While the bar is held still, frames have time to simulate what a release would play."""
        pulled = self._gesture and self._gesture.pull >= LEAST_PULL
        held, self._held = self._held, self._stroke.shot if pulled else None
        if self._held and (held != self._held or simulate_ahead(self._stroke.seen["balls"], held)):
            self.context.stage.redraw()

    def draw(self, ctx: Context) -> None:
        self._scene.draw(ctx)

    async def animate(self, before: View[Seen], after: View[Seen]) -> None:
        lying, last = before.table["balls"], after.table["last"]
        if after.action == self._awaited:
            return
        if after.action.startswith("shoot") and last:
            await self._replay(last["before"], Shot(*last["shot"]))
            if last["foul"]:
                self._ribbon = t("billiards.foul")
                await self.context.stage.pause(700)
                self._ribbon = ""
            # Say it in a toast, since the other side's shot soon replaces the status line.
            why = words.foul(last) if last["foul"] else last["pots"] and words.passed(after)
            if (
                why
                and after.actor in self.context.here
                and after.turn not in (None, *self.context.here)
            ):
                sheets.toast(why)
            down = {ball for ball, _ in last["pots"]}
            lying = [None if n in down else spot for n, spot in enumerate(after.table["balls"])]
        elif after.action.startswith("choose") and after.actor not in self.context.here:
            sheets.toast(self.describe(before, after))
        elif after.actor == CHANCE:
            lying = [None] * BALLS
        if lying != after.table["balls"]:
            self._motion = Glide(lying, after.table["balls"])
            await self.context.stage.animate(380, self._motion.step)
            sound.play("ball", 0.3)

    async def _replay(self, balls: list[list[int] | None], shot: Shot) -> None:
        shown = self._motion
        if isinstance(shown, ShotAnimation) and (shown.balls, shown.shot) == (spots(balls), shot):
            return
        self._motion = ShotAnimation(balls, shot)
        self.context.refresh()
        await self.context.stage.animate(1000, self._motion.address)
        await self._roll()

    async def _roll(self) -> None:
        animation, stage = self._motion, self.context.stage
        if not isinstance(animation, ShotAnimation):
            return
        collector.pause()
        animation.strike()
        if stage.still or page.hidden():
            animation.finish()
            return
        speed = 1 / math.sqrt(device.settings.pace)
        await stage.frames(lambda seconds: animation.step(seconds * speed, stage.hurried))

    # Shooting.

    def _send(self, action: str) -> None:
        """Play a placing or a call, and keep the stroke as it is when its step comes."""
        self._awaited = action
        self.context.play(action)

    def refusal(self, error: IllegalAction) -> str:
        self.show(self.view)
        self.context.stage.redraw()
        return super().refusal(error)

    def _shoot(self) -> None:
        """A placing and a call that are still due go first; `show` comes back here after each."""
        stroke = self._stroke
        stroke.set_down()
        if action := stroke.placing() or stroke.calling():
            self._shot_pending = True
            self._send(action)
        else:
            self._motion = ShotAnimation(self.view.table["balls"], stroke.shot)
            self._motion.step(FIRST_STEP, hurried=False)
            self.context.perform(str(stroke.shot), self._roll)

    def suggest(self, action: str) -> str:
        stroke, (verb, _, rest) = self._stroke, action.partition(" ")
        if verb == "choose":
            return t("billiards.hint.choose", what=t(f"billiards.choice.{rest}"))
        if not self._aiming:
            self._better = BetterShot(self.view.table, action)
            return t("billiards.hint.drawn")
        stroke.ball = stroke.pocket = None
        if verb == "shoot":
            stroke.angle, stroke.power, stroke.side, stroke.top = shot_of(action)
            stroke.advised, stroke.aimed, stroke.hinted = stroke.angle, True, True
            stroke.safety = self.view.table["safety"]
            stroke.follow(self.view.table)
            self._suggested, self._as_suggested = stroke.shot, stroke.setting
            return words.suggestion(stroke.shot)
        # A placing or a call costs nothing and can be changed, and the shot's hint builds on it.
        if verb == "call":
            stroke.advised, stroke.safety = stroke.angle, rest == SAFETY
        if self.context.active and action != self.view.action:
            self._send(action)
        return t(f"billiards.hint.{verb}")

    def _withdraw_suggestion(self) -> None:
        self._as_suggested, self._stroke.hinted = None, False
        self.context.drop_advice()

    def _check_suggestion(self) -> None:
        """Withdraw the hint's words and marks once the player changes the stroke that it set."""
        if self._as_suggested and self._as_suggested != self._stroke.setting:
            self._withdraw_suggestion()

    def _suggest_again(self) -> None:
        self.suggest(str(self._suggested))
        self.context.refresh()

    # Input.

    def _changed(self) -> None:
        self._check_suggestion()
        self.context.refresh()

    def press(self, x: float, y: float) -> bool:
        ready = self._aiming and self.context.active
        kind = gesture_at(self._layout, self._stroke, (x, y), self._setting_spin) if ready else None
        self._gesture = Gesture(kind, self._layout, self._stroke, (x, y)) if kind else None
        collector.pause()
        return self._gesture is not None

    def drag(self, x: float, y: float) -> None:
        if self._gesture:
            self._gesture.move((x, y))
            self._setting_spin = self._gesture.kind == SPIN
            if self._gesture.kind != POWER:
                self._check_suggestion()
            self.context.stage.redraw()

    def drop(self, at: Point | None) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture is None:
            return
        withdrawn = gesture.kind == POWER and gesture.pull < LEAST_PULL
        if at is None or withdrawn or not self.context.active:
            gesture.cancel()
        elif gesture.kind == POWER:
            self._shoot()
            return
        elif gesture.kind == CARRY:
            self._stroke.set_down()
            if action := self._stroke.placing():
                self._send(action)
        self._changed()

    def click(self, x: float, y: float) -> None:
        gesture, self._gesture = self._gesture, None
        if not (self._aiming and self.context.active):
            return
        if gesture and gesture.kind == SPIN:
            gesture.move((x, y))
        elif self._setting_spin or self._layout.spin.distance(x, y) == 0:
            self._setting_spin = not self._setting_spin
        elif self._stroke.call and (pocket := pocket_at(self._bed, (x, y))) is not None:
            self._call(pocket)
        elif gesture and gesture.kind == AIM:
            self._stroke.point_at(self._bed.spot(x, y))
        elif gesture:
            sheets.toast(t(f"billiards.how.{gesture.kind}"))
        self._changed()

    def _call(self, pocket: int) -> None:
        """A second tap hands the call back to the aim line."""
        self._stroke.pocket = None if pocket == self._stroke.pocket else pocket

    def spots(self) -> Sequence[Spot]:
        seen = self._stroke.seen if self._aiming else self.view.table
        stroke = self._stroke if self._aiming else None
        # Sighting every ball is slow, and turning the cue changes none of it.
        made_of = self._layout, seen, stroke and (stroke.call, stroke.shot[1:])
        if made_of != self._spots[0]:
            self._spots = made_of, list(accessibility.spots(self._layout, seen, stroke))
        return self._spots[1]

    def tap(self, key: str | None) -> None:
        """By keyboard or screen reader; pointers go through `click`."""
        stroke, (kind, _, name) = self._stroke, (key or "").partition(":")
        if not (self._aiming and self.context.active):
            return
        self._by_keyboard = True
        if kind == "power":
            self._shoot()
            return
        if kind == "pocket" and stroke.call:
            self._call(int(name))
        elif kind == "ball" and int(name) != CUE:
            stroke.point_at(aim_at(stroke.seen, int(name)).toward)
            sheets.announce(words.aiming(self._bed, stroke.seen, stroke.line))
        self._changed()
        if kind in ("ball", "wheel", "spin") and name in ("", str(CUE)):
            dom.focus(f'[data-key="{SLIDERS[kind]}"]')

    def key(self, name: str, shift: bool) -> bool:
        stroke = self._stroke
        if not (self._aiming and self.context.active) or (name.startswith("Arrow") and not shift):
            return False
        if said := accessibility.adjust(self._bed, stroke, name):
            sheets.announce(said)
        elif name == "Enter" and shift:
            self._shoot()
        else:
            return False
        self._by_keyboard = True
        self._changed()
        return True

    # Words and controls.

    @property
    def _names(self) -> words.Names:
        return words.Names(self.context.short_name, self.context.here)

    def controls(self) -> Child:
        context, seen = self.context, self.view.table
        if context.active and seen["choices"]:
            return controls.decision(context, seen["choices"])
        if not self._aiming:
            return None
        shoot = partial(self.tap, "power")
        return self._buttons(), controls.sliders(
            context, self._bed, self._stroke, self._changed, shoot
        )

    def _buttons(self) -> Child:
        """Only one kind fits beside the status. Where "aim again" loses out, Hint does its job."""
        seen, options = self.view.table, self.view.options
        if options["variant"] == "tournament" and seen["callable"]:
            return controls.calling(self._bed, self._stroke, self._changed)
        if options.get("free_hand") and not seen["breaking"]:
            return button(RACK, t("billiards.rack"), partial(self.context.play, RACK))
        if self._suggested and not self._as_suggested:
            return button("aim-again", t("billiards.aim_again"), self._suggest_again)
        return None

    def status(self) -> str | None:
        if isinstance(self._motion, ShotAnimation) and self.view.turn is not None:
            return self._names.say("shooting", self.view.turn)
        if self._setting_spin:
            return t("billiards.how.spin")
        if self._suggested and self._as_suggested and self._aiming:
            return words.suggestion(self._suggested)
        stroke = self._stroke if self._aiming else None
        return words.status(self._bed, self.view, stroke, self._names)

    def badge(self, seat: int) -> Child:
        return words.badge(self.view, seat)

    def score(self, seat: int) -> float | None:
        return self.view.scores[seat] if self.view.options.get("racks", 1) > 1 else None

    def describe(self, before: View[Seen], after: View[Seen]) -> str:
        return words.step(self._bed, before, after, self._names)

    def mirror(self) -> Iterable[str]:
        return words.mirror(self._bed, self.view, self._names)

    def round_end(self, view: View[Seen]) -> tuple[str, Child] | None:
        return words.round_end(view, self._names)
