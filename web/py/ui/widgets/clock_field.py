"""Choosing a clock: one of the usual ones, or any other, which is typed in a sheet."""

from __future__ import annotations

from collections.abc import Callable

from ...engines.core import Option, Value
from ...engines.core.time_control import TimeControl, read_time_control
from ...locales import digits, notation, number, t
from ...wording.clock import BadClock, clock_words, typed_clock
from ..platform import dom
from . import regions, sheets
from .controls import button, choices
from .markup import Child, h
from .name_field import on_enter

OTHER = "other"
FIRST_OTHER = TimeControl(30, 0)


def clock_field(option: Option, chosen: Value, choose: Callable[[Value], object]) -> Child:
    """`choose` gets only values that the option allows, and draws the field again."""

    def label(value: Value) -> str:
        return notation(digits(str(value))) if read_time_control(value) else clock_words(value)

    def pick(value: Value) -> object:
        typed = None if chosen in option.choices else read_time_control(chosen)
        return _ask(typed or FIRST_OTHER, choose) if value == OTHER else choose(value)

    offered = [*((each, label(each)) for each in option.choices), (OTHER, t("chess.clock.other"))]
    pressed = chosen if chosen in option.choices else OTHER
    about = clock_words(chosen) if read_time_control(chosen) else None
    return h(
        "div.clock-field",
        choices("clock", t("chess.option.clock"), offered, pressed, pick),
        h("p.faint", about, id="clock-words"),
    )


async def _ask(shown: TimeControl, choose: Callable[[Value], object]) -> None:
    def field(name: str, value: int) -> Child:
        box = h(
            "input.input",
            id=f"clock-{name}",
            key=f"clock-{name}",
            value=number(value),
            inputmode="numeric",
            autocomplete="off",
        )
        return h("label.field", h("span.label", t(f"chess.clock.{name}")), box)

    def submit() -> None:
        try:
            value = typed_clock(*(dom.element(f"clock-{name}").value for name in shown._fields))
        except BadClock as error:
            regions.fill("clock-problem", str(error))
            dom.focus(f"#clock-{error.field}")
        else:
            sheets.close()
            choose(value)

    sheets.show(
        t("chess.option.clock"),
        h("div.clock-numbers", map(field, shown._fields, shown)),
        h("p.problem", id="clock-problem", role="alert"),
        button("set-clock", t("chess.clock.set"), submit, "check", "primary"),
        name="clock",
    )
    with on_enter(submit):
        await sheets.until_closed()
