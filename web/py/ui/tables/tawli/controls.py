"""The buttons under the board, and the line that says how the match is won."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....engines.core import View
from ....engines.tawli.state import CUBE, Seen
from ....locales import number, t
from ....render.materials import PIPS
from ...play import TableContext
from ...widgets.controls import button
from ...widgets.markup import Child, Node, h
from . import words
from .draft import Draft


def die(face: int) -> Node:
    dots = "".join(f"M{12 + 6 * across} {12 + 6 * down}h0" for across, down in PIPS[face])
    return h("svg.small-die", h("path", d=dots), viewBox="0 0 24 24", aria_hidden=True)


def faces(context: TableContext, enter: Callable[[int], None]) -> Child:
    return [
        button(
            f"die:{face}",
            die(face),
            partial(enter, face),
            look="face",
            aria_label=number(face),
            disabled=not context.active,
        )
        for face in range(1, 7)
    ]


def cube(context: TableContext, view: View[Seen]) -> Child:
    def offer(action: str, look: str = "", **facts: int) -> Node:
        label = t(f"tawli.action.{action}", **facts)
        return button(
            action, label, partial(context.play, action), look=look, disabled=not context.active
        )

    value = view.table["cube"]
    if view.table["phase"] == CUBE:
        return offer("double", value=2 * value), offer("roll", "primary")
    return offer("drop", "danger", value=value), offer("take", "primary", value=2 * value)


def turn(draft: Draft | None, undo: Callable[[], None], confirm: Callable[[], None]) -> Child:
    begun, complete = bool(draft and draft.turn.hops), bool(draft and draft.action)
    return (
        button("take-back", t("tawli.take_back"), undo, "undo", disabled=not begun),
        button("done", t("tawli.done"), confirm, "check", "primary", disabled=not complete),
    )


def throw(context: TableContext, thrown: Callable[[], None]) -> Child:
    label = t("tawli.action.roll")
    return button("roll", label, thrown, look="primary", disabled=not context.active)


def standing(view: View[Seen]) -> Child:
    return h("p.tawli-standing", words.standing(view))
