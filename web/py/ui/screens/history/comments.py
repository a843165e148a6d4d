"""What the coach says of one step of a match under review."""

from __future__ import annotations

from typing import NamedTuple

from ....coach import Verdict
from ....coach.words import GameWords
from ....locales import digits, notation, t
from ....playback.analysis import Analysis
from ....playback.review import ReviewedMatch
from ....wording.phrases import bare_name
from ....wording.short_names import shortened


class Comment(NamedTuple):
    look: str  # a mark, "best" or "sound"
    headline: str
    why: str


def signed(value: float) -> str:
    return notation(digits(f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0"))


def percent(share: float) -> str:
    return t("review.percent", number=round(share))


def on(
    verdict: Verdict,
    source: ReviewedMatch,
    analysis: Analysis,
    words: GameWords,
    deeper: bool = False,
) -> Comment:
    match, players = source.match, shortened(source.players)
    view = match.view(verdict.seat, verdict.step - 1)
    left = match.steps[verdict.step].left
    played, best = words.written(view, verdict.played), words.written(view, verdict.best)
    why = []
    if verdict.reason:
        why.append(words.reason(view, verdict.reason, lambda seat: bare_name(players, seat, left)))
    luck = analysis.luck.get(verdict.step - 1)
    if luck and luck.notable:
        why.append(t("review.lucky" if luck.gain > 0 else "review.unlucky", gain=signed(luck.gain)))
    look = verdict.mark or ("sound" if verdict.loss else "best")
    headline = t(f"review.mark.{look}", played=played, best=best)
    headline = headline[:1].upper() + headline[1:]
    return Comment(
        look, f"{t('coach.deeper_said')} {headline}" if deeper else headline, " ".join(why)
    )


def line_of(verdict: Verdict, source: ReviewedMatch) -> list[str]:
    """The line that its reason gives, unless that is one action, or could turn up a hidden card."""
    line = verdict.reason.facts.get("line", []) if verdict.reason else []
    return line if len(line) > 1 and not source.hides_hands(verdict.step - 1) else []
