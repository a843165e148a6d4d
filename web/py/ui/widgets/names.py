"""A player's picture and name, as markup."""

from __future__ import annotations

from ...match import Player
from ...storage.person import PICTURES, Pictures
from .icons import icon
from .markup import Node, h


def avatar(player: Player, seat: int) -> Node:
    """A known person's own picture or colour, else the seat's colour."""
    if player.bot:
        return h(f"span.avatar.seat-{seat}", icon("bot"), aria_hidden=True)
    return portrait(player.name, Pictures.of(player.name), seat)


def portrait(name: str, picture: str, seat: int = 0) -> Node:
    initial = next((letter for letter in name if letter.isalnum()), "").upper()
    face = None if picture in PICTURES else initial or icon("person")
    return h(f"span.avatar.seat-{seat}", face, data_picture=picture or None, aria_hidden=True)


def name_tag(name: str) -> Node:
    """A name that wraps, and is never cut."""
    return h("span.name", name)
