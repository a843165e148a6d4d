"""How a game ended, from and to the tags that say so."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from ..core import Result
from .state import State, claim

TAG, DETAILS = "Termination", "TerminationDetails"
# The standard's values, and the sentences of sites and programs. The first that fits holds.
_REASONS = {
    "flag": r"\btime\b|\btimeout|\bflag\b|outoftime",
    "abandoned": "abandon|disconnect|connection",
    "adjudication": "adjudicat",
    "rules_infraction": "infraction|illegal|cheat",
    "resign": "resign",
}
_DRAWS = {
    "agreement": "agree",
    "threefold_repetition": "repetition",
    "fifty_moves": r"\b50\b|fifty",
    "insufficient_material": "insufficient",
}
_UNREMARKABLE = ("", "normal", "unterminated", "unknown")


def _told(tags: Mapping[str, str], drawn: bool) -> str | None:
    names = (TAG.lower(), DETAILS.lower())
    values = [value.lower() for name, value in tags.items() if name.lower() in names]
    # In "Time Lord won by resignation", the name is no part of the reason.
    text = " ".join(value.rpartition(" won ")[2] for value in values)
    for reason, words in {**_REASONS, **(_DRAWS if drawn else {})}.items():
        if re.search(words, text):
            return reason
    return None if all(value in _UNREMARKABLE for value in values) else "stated"


def stated_result(tags: Mapping[str, str], state: State, result: Result) -> Result:
    """An ending on the board keeps its reason. Any other takes its reason from the tags."""
    if result.reason not in ("resign", "agreement"):
        return result
    drawn = not result.winners
    reason = _told(tags, drawn) or (claim(state) if drawn else None)
    return replace(result, reason=reason or result.reason)


def tagged(tags: Mapping[str, str], state: State, result: Result | None) -> dict[str, str]:
    """The tags to write, corrected wherever a reader would get the wrong ending from them."""
    others = {name: value for name, value in tags.items() if name not in (TAG, DETAILS)}
    if result is None:
        return others
    drawn = not result.winners
    told = _told(tags, drawn)
    if result.reason == "flag":
        return dict(tags) if told == "flag" else {**others, TAG: "time forfeit"}
    if result.reason == "abandoned" and told != "abandoned":
        return {**others, TAG: "abandoned"}
    if result.reason == "resign" and drawn:
        return {**others, TAG: "normal", DETAILS: "resignation to a side that cannot mate"}
    if result.reason == "agreement" and claim(state):
        return {**others, TAG: "normal", DETAILS: "agreement"}
    # A game that was played on from an import may still carry the original's ending.
    stale = told not in (None, "stated", result.reason)
    return others if stale else dict(tags)
