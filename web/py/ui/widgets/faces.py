"""The face at a seat: a regular's, marked as a computer, or a person's picture."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ...match import Player
from ...regulars.cast import character
from .icons import icon
from .markup import Node, h
from .names import avatar


def face(who: str) -> Node:
    return h(f"span.avatar.regular.{who}", icon("bot"), aria_hidden=True)


def seat_face(players: Sequence[Player], seat: int, left: Collection[int] = ()) -> Node:
    who = character(players, seat, left)
    return face(who) if who else avatar(players[seat], seat)
