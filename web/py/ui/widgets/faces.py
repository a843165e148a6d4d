"""The face at a seat: a regular's, marked as a computer, or a person's picture."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ...locales import t
from ...match import Player
from ...regulars.cast import character
from .icons import icon
from .markup import Node, h
from .names import avatar


def face(who: str) -> Node:
    """It takes its avatar's size. To a screen reader it is the mark, so put a name beside it."""
    mark = h("span.computer", icon("bot"))
    return h(f"span.avatar.regular.{who}", mark, role="img", aria_label=t("regulars.mark"))


def seat_face(players: Sequence[Player], seat: int, left: Collection[int] = ()) -> Node:
    who = character(players, seat, left)
    return face(who) if who else avatar(players[seat], seat)
