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
    """A name that is cut at its own end when it does not fit, whatever the page's direction."""
    parts = name.replace("\u2069", "\u2068").split("\u2068")  # at the marks of `own_words`
    return h("span.name", [h("span", part, dir="auto") for part in parts if part])
