"""What a review of chess needs."""

from __future__ import annotations

from ....engines.chess.state import Seen
from ....engines.core import View
from ....locales import t
from ...tables.chess.words import written

__all__ = ["occasion", "written"]


def occasion(view: View[Seen]) -> str:
    plies = view.table["first_ply"] + len(view.table["san"])
    return t("history.move_number", number=plies // 2 + 1)
