"""Dominoes' actions and reasons in words."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...engines.core import View
from ...engines.dominoes.state import Seen, as_aznif, layout_of
from ...engines.dominoes.tiles import ARMS, BY_NAME
from ...locales import digits, listing, notation, number, t
from ..verdict import FIGURES, Reason
from ..words import GameWords, Namer


def written(view: View[Seen], action: str) -> str:
    """The tile, and where it has a choice, what it is laid against. Arms bend, so not the side."""
    tile, _, side = action.partition(" ")
    if not side:
        return t(f"dominoes.{action}")
    layout = layout_of(view.table)
    lasts = {at: last for at, last in layout.last_tiles.items() if last[1] in BY_NAME[tile]}

    def against(at: str) -> str:
        inner, outer = lasts[at]
        double = as_aznif(view.table) and inner == outer
        bare = at in ARMS and lasts[at] == layout.spinner
        kind = "on_spinner" if bare else "on_double" if double else "on"
        return t(f"coach_dominoes.{kind}", tile=_tile(tile), number=outer)

    return against(side) if side in lasts and len(set(map(against, lasts))) > 1 else _tile(tile)


def occasion(view: View[Seen]) -> str:
    laid = len(layout_of(view.table).tiles)
    return t("coach_dominoes.occasion", round=view.table["round"], place=laid + 1)


def reason(view: View[Seen], found: Reason, name: Namer) -> str:
    code, facts = found.code, found.facts
    if code == FIGURES:
        rated = {move: round(50 * (1 + worth)) for move, worth in facts.items()}
        return t("coach_dominoes.reason.figures", **rated)
    wordings: dict[str, Callable[[Any], str]] = {
        "better": lambda action: written(view, action),
        "seat": name,
        "tile": _tile,
        "numbers": lambda numbers: listing(map(number, numbers)),
        "points": lambda count: t("common.points", count=count),
        "pips": lambda count: t("coach_dominoes.pips", count=count),
        "tiles": _tiles,
        "unseen": _tiles,
        "fewer": lambda count: _tiles(count) if count else t("coach_dominoes.none"),
    }
    said = {fact: wordings.get(fact, number)(value) for fact, value in facts.items()}
    if code == "points_missed" and facts["instead"]:
        code = "points_missed.some"
    return t(f"coach_dominoes.reason.{code}", **said)


def _tile(name: str) -> str:
    return notation(digits(name))


def _tiles(count: int) -> str:
    return t("dominoes.tiles", count=count)


PLUGIN = GameWords(written, occasion, reason)
