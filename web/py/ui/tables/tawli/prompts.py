"""What the status line asks of the player. None leaves it to say whose turn it is."""

from __future__ import annotations

from collections.abc import Sequence

from ....engines.core import View
from ....engines.tawli.board import BAR
from ....engines.tawli.notation import PASS
from ....engines.tawli.state import OPENING, Seen
from ....locales import t
from .draft import Draft
from .words import Voice


def typing(view: View[Seen], typed: Sequence[int], voice: Voice) -> str:
    if view.chance == OPENING:
        return voice.about(len(typed), "status.type_opening")
    return voice.about(view.turn or 0, f"status.type_{'second' if typed else 'first'}")


def answer(view: View[Seen], voice: Voice) -> str | None:
    if view.turn is None or "take" not in view.moves:
        return None
    return t("tawli.status.answer", name=voice.name(1 - view.turn), value=2 * view.table["cube"])


def building(draft: Draft, forced: str | None) -> str | None:
    if forced:
        return t("tawli.status.pass" if forced == PASS else "tawli.status.forced")
    if draft.action:
        return t("tawli.status.stuck" if draft.turn.left else "tawli.status.confirm")
    if draft.chosen is not None:
        return t("tawli.status.chosen")
    return t("tawli.status.enter") if BAR in draft.sources else None
