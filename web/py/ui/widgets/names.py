"""A player's picture and name, as markup."""

from __future__ import annotations

from ...match import Player
from .icons import icon
from .markup import Node, h


def avatar(player: Player, seat: int) -> Node:
    initial = next((letter for letter in player.name if letter.isalnum()), "").upper()
    face = icon("bot") if player.bot else initial or icon("person")
    return h(f"span.avatar.seat-{seat}", face, aria_hidden=True)


def name_tag(name: str) -> Node:
    """A name that wraps, and is never cut."""
    return h("span.name", name)
