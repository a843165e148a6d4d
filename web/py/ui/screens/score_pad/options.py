"""A pad's menu: its names and its length, ending it early, and deleting it."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from ....locales import t
from ....score_pad.pad import Pad, seat_names
from ...widgets import sheets
from ...widgets.controls import button, link_button
from ...widgets.markup import Handler, h
from .entry import Change
from .fields import goal_field
from .names import NameFields


def show(pad: Pad, change: Change, delete: Handler, in_evening: bool) -> None:
    """An evening credits the result by seat, so the names on its pad stay as they are."""
    names = list(pad.names)
    fields = NameFields(names, lambda: change(lambda it: replace(it, names=seat_names(names))))

    def choose_goal(goal: int) -> None:
        change(lambda it: replace(it, goal=goal))
        show(replace(pad, goal=goal, names=tuple(names)), change, delete, in_evening)

    def stop(stopped: bool) -> None:
        change(lambda it: replace(it, stopped=stopped))

    ending = None
    if pad.stopped:
        ending = button(
            "play-on", t("score_pad.play_on"), sheets.closing(partial(stop, False)), "undo"
        )
    elif pad.lines and not pad.over:
        label, question = t("score_pad.stop"), t("score_pad.stop_question")
        ending = button(
            "stop",
            label,
            partial(sheets.confirm, label, question, label, partial(stop, True)),
            "flag",
        )
    label, question = t("common.delete"), t("common.delete_question")
    ask = partial(sheets.confirm, t("common.score_pad"), question, label, delete)
    buttons = (
        ending,
        link_button("new-pad", t("score_pad.new"), "#/score", "plus"),
        button("delete", label, ask, "trash", "danger"),
    )
    sheets.show(
        t("score_pad.options"),
        None if in_evening else fields.markup(len(names), pad.scoring.pairs),
        goal_field(pad.scoring, pad.goal, choose_goal),
        h("div.buttons", buttons),
        name="pad-options",
    )
    if not in_evening:
        fields.after_draw()
