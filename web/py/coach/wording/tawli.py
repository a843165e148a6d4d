"""Tawli's actions and reasons in words. Points are numbered for the seat that decided."""

from __future__ import annotations

from ...engines.core import View
from ...engines.tawli.state import Seen
from ...locales import digits, has, listing, notation, number, separator, t
from ..verdict import FIGURES, Reason
from ..words import GameWords, Namer


def written(_view: View[Seen], action: str) -> str:
    key = f"tawli.review.action.{action}"
    return t(key) if has(key) else notation(digits(action))


def occasion(view: View[Seen]) -> str:
    dice = view.table["dice"]
    round_ = t("tawli.review.round_number", number=view.table["round"])
    if not dice:
        return round_
    faces = f"{max(dice)}-{min(dice)}"
    return f"{round_}{separator()}{t(f'tawli.roll.{faces}')} {notation(digits(faces))}"


def reason(_view: View[Seen], found: Reason, _name: Namer) -> str:
    facts = dict(found.facts)
    if found.code == FIGURES:
        facts = {name: _signed(worth) for name, worth in facts.items()}
    if points := facts.get("points"):
        facts |= {"count": len(points), "points": _points(points)}
    if "fewer" in facts:
        fewer = facts["fewer"]
        facts["instead"] = t("coach_tawli.fewer", fewer=fewer) if fewer else t("coach_tawli.none")
    return t(f"coach_tawli.reason.{found.code}", **facts)


def _signed(worth: float) -> str:
    return notation(digits(f"{round(worth, 2) or 0:+.2f}".replace("-", "−")))


def _points(points: list[int]) -> str:
    *first, last = map(number, points)
    return t("coach_tawli.and", first=listing(first), last=last) if first else last


PLUGIN = GameWords(written, occasion, reason)
