"""The actions and reasons of 51 in words. A card is named, and a meld is written in signs."""

from __future__ import annotations

from collections.abc import Iterable

from ...engines.core import View
from ...engines.fifty_one.cards import JOKER
from ...engines.fifty_one.notation import parse
from ...engines.fifty_one.state import Seen
from ...locales import listing, notation, t
from ...locales.cards import card
from ..verdict import FIGURES, Reason
from ..words import GameWords, Namer

# With the selector that keeps a phone from drawing them as emoji.
SIGNS = {suit: f"{sign}\ufe0e" for suit, sign in zip("SHCD", "♠♥♣♦")}


def written(view: View[Seen], action: str) -> str:
    step = parse(action)
    named = step.cards or view.table["discards"][-1:]
    cards = listing(map(_signs, step.groups) if step.verb == "meld" else map(card, named))
    return t(f"coach_fifty_one.action.{step.verb}", cards=cards)


def occasion(view: View[Seen]) -> str:
    own = (event["action"] for event in view.table["events"] if event["seat"] == view.turn)
    turn = 1 + sum(action.startswith("discard") for action in own)
    return t("coach_fifty_one.occasion", round=view.table["round"], turn=turn)


def reason(_view: View[Seen], found: Reason, name: Namer) -> str:
    given = found.facts
    if found.code == FIGURES:
        return t("coach_fifty_one.reason.figures", count=round(given["best"] - given["played"]))
    facts: dict[str, object] = {
        **given,
        **{key: card(given[key]) for key in ("card", "other", "link") if key in given},
    }
    facts |= {key: _signs(given[key]) for key in ("meld", "cards") if key in given}
    if "seat" in given:
        facts["name"] = name(given["seat"])
    if found.code in ("high_card", "lightens"):
        facts["held"] = t("fifty_one.cards", count=given["count"])
    return t(f"coach_fifty_one.reason.{found.code}", **facts)


def _signs(cards: Iterable[str]) -> str:
    faces = (
        "★" if each == JOKER else each[0].replace("T", "10") + SIGNS[each[1]] for each in cards
    )
    return notation(" ".join(faces))


PLUGIN = GameWords(written, occasion, reason)
