"""What play by link says of its problems, and of what it does not protect."""

from __future__ import annotations

from ....by_link.shared import uses_chains
from ....engines.core import RecordError
from ....locales import has, t
from ....match import Match
from ....wording import phrases
from ...widgets import sheets
from ...widgets.markup import h


def problem(error: RecordError, game: str | None = None) -> str:
    key = f"by_link.error.{error.reason}"
    return t(key) if has(key) else phrases.problem(error, game)


def chance_note(match: Match) -> str | None:
    if match.rules.hidden:
        return t("by_link.hands")
    return t(f"by_link.fair.{match.game}") if has(f"by_link.fair.{match.game}") else None


def show_help(match: Match) -> None:
    lines = [t("by_link.about"), chance_note(match)]
    if uses_chains(match.rules):
        lines.append(t("by_link.about.send_back"))
    if match.seats > 2:
        lines.append(t("by_link.about.many"))
    lines.append(t("by_link.about.browser"))
    sheets.show(t("by_link.title"), [h("p", line) for line in lines if line], name="by-link-help")
