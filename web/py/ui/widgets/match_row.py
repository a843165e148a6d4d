"""A match in a list, which opens it or deletes it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ...locales import t
from . import sheets
from .controls import tool
from .markup import Child, Handler, Node, h


def match_row(
    key: str,
    game: str,
    lines: Sequence[str],
    route: str,
    delete: Handler,
    question: str = "",
    face: Child = None,
) -> Node:
    """`face`, the opponent's, stands beside the game's picture."""
    label = t("common.delete")
    words = h("span.words", h("b", lines[0]), [h("span.faint", line) for line in lines[1:]])
    ask = partial(sheets.confirm, lines[0], question or t("common.delete_question"), label, delete)
    link = h("a", h(f"span.art.{game}"), face, words, href=route, key=f"match:{key}")
    return h("li.row", link, tool(f"delete:{key}", label, ask, "trash"))
