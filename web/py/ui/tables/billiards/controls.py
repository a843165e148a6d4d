"""The table's DOM controls: choices, the call, and sliders for keyboards and screen readers."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....engines.billiards.angles import TURN
from ....engines.billiards.shot import MAX_SPIN
from ....engines.billiards.state import HEAD
from ....engines.billiards.table import HEAD_STRING, LENGTH, POCKETS, WIDTH
from ....locales import t
from ....render.billiards.layout import Bed
from ...play import TableContext
from ...widgets import sheets
from ...widgets.controls import button, choices, switch
from ...widgets.markup import Child, Node, h
from . import words
from .stroke import Stroke, power_of, pull_for

DEGREE = CM = 100


def decision(context: TableContext, offered: list[str]) -> Node:
    """What may be chosen after a tournament's break."""
    buttons = [
        button(
            f"choose:{each}", t(f"billiards.choice.{each}"), partial(context.play, f"choose {each}")
        )
        for each in offered
    ]
    return h("div.decision", buttons, role="group", aria_label=t("billiards.choose"))


def sliders(
    context: TableContext,
    bed: Bed,
    stroke: Stroke,
    changed: Callable[[], None],
    shoot: Callable[[], None],
) -> Node:
    """Out of sight until one has the focus. The aim is counted clockwise, as the keys turn it."""

    def slider(key: str, value: float, low: int, high: int, put: Callable[[int], None]) -> Node:
        def slide(text: str) -> None:
            put(int(text))
            context.stage.redraw()

        def settle(_text: str) -> None:
            stroke.set_down()
            sheets.announce(words.aiming(bed, stroke.seen, stroke.line))
            changed()

        limits = {"type": "range", "min": low, "max": high, "value": round(value), "dir": "ltr"}
        field = h("input", key=key, on_input=slide, on_change=settle, **limits)
        return h("label", t(f"billiards.slider.{key}"), field)

    def put_power(percent: int) -> None:
        stroke.power, stroke.hinted = power_of(percent / 100), False

    whole, fine = divmod((DEGREE // 2 - stroke.angle) % TURN, DEGREE)
    fine, (x, y) = fine - DEGREE // 2, stroke.cue
    far = HEAD_STRING if stroke.seen["hand"] == HEAD else LENGTH
    placing = [
        slider("along", x / CM, 0, far // CM, lambda cm: stroke.carry(cm * CM, y)),
        slider("across", y / CM, 0, WIDTH // CM, lambda cm: stroke.carry(x, cm * CM)),
    ]
    return h(
        "div.sliders.card",
        placing if stroke.seen["hand"] else None,
        slider("aim", whole, -1, 360, lambda n: stroke.turn_to(-n * DEGREE - fine)),
        slider("fine", fine / 5, -11, 11, lambda n: stroke.turn_to(-whole * DEGREE - 5 * n)),
        slider("side", stroke.side, -MAX_SPIN, MAX_SPIN, lambda n: stroke.spin(n, stroke.top)),
        slider("top", stroke.top, -MAX_SPIN, MAX_SPIN, lambda n: stroke.spin(stroke.side, n)),
        slider("power", 100 * pull_for(stroke.power), 1, 100, put_power),
        button("shoot", t("billiards.shoot"), shoot, look="primary"),
    )


def calling(bed: Bed, stroke: Stroke, changed: Callable[[], None]) -> Child:
    """A tournament's call, for the shots that the aim line cannot guess, and its safety."""

    def play_safe() -> None:
        stroke.safety = not stroke.safety
        changed()

    change = partial(show_call, bed, stroke, changed)
    return (
        button("call", t("billiards.change_call"), change, disabled=stroke.safety),
        button("safety", t("billiards.safety"), play_safe, aria_pressed=stroke.safety),
    )


def show_call(bed: Bed, stroke: Stroke, changed: Callable[[], None]) -> None:
    call = stroke.call
    if call is None:
        return

    def choose(ball: int | None, pocket: int | None) -> None:
        stroke.ball, stroke.pocket = ball, pocket
        changed()
        show_call(bed, stroke, changed)

    balls = [(ball, words.small_ball(ball)) for ball in stroke.seen["callable"]]
    # In the screen's reading order, by grid place: a side pocket's mouth is out of line.
    order = sorted(range(len(POCKETS)), key=lambda n: bed.turned(n % 3, n // 3)[::-1])
    pockets = [(n, words.pocket(bed, n)) for n in order]
    proposed = stroke.ball is None and stroke.pocket is None
    sheets.show(
        t("billiards.change_call"),
        switch(
            "proposed",
            t("billiards.follow_aim"),
            proposed,
            lambda on: choose(None, None) if on else choose(*call),
        ),
        choices(
            "ball", t("billiards.the_ball"), balls, call.ball, lambda n: choose(n, call.pocket)
        ),
        h(
            "div.pockets.upright" if bed.upright else "div.pockets",
            choices(
                "pocket",
                t("billiards.the_pocket"),
                pockets,
                call.pocket,
                partial(choose, call.ball),
            ),
        ),
        button("done", t("billiards.done"), sheets.close, look="primary"),
        name="call",
    )
