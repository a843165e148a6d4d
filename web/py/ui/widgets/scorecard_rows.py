"""Score pads and evenings in a list."""

from __future__ import annotations

from collections.abc import Callable

from ...locales import t
from ...storage import scorecards
from ...storage.entries import EVENING, PAD
from ...storage.entry import Entry
from ...storage.scorecard import Scorecard
from ...wording.scorecards import evening_lines, pad_lines
from ..platform.device import store
from .icons import icon
from .markup import Node, h
from .match_row import match_row


def rows(kind: Entry[Scorecard], over: bool, deleted: Callable[[], object]) -> list[Node]:
    return [row(kind, card, deleted) for card in scorecards.listed(store, kind, over)]


def under_way(deleted: Callable[[], object]) -> list[Node]:
    return [*rows(EVENING, False, deleted), *rows(PAD, False, deleted)]


def row(kind: Entry[Scorecard], card: Scorecard, deleted: Callable[[], object]) -> Node:
    def delete() -> None:
        if store.remove(kind.at(card.key).key, even_newer=True):
            deleted()

    if kind is PAD:
        lines, route, symbol, question = pad_lines(card), "score", "tally", ""
    else:
        lines, route, symbol = evening_lines(card), "evening", "moon"
        question = t("common.delete_evening_question")
    mark = h("span.avatar", icon(symbol), aria_hidden=True)
    return match_row(card.key, card.game, lines, f"#/{route}/{card.key}", delete, question, mark)
