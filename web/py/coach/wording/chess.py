"""The chess coach's reasons as sentences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...engines.chess import fen
from ...engines.chess.moves import read_uci
from ...engines.chess.state import Seen, advance, set_up
from ...engines.core import View
from ...locales import digits, notation, t
from ..verdict import FIGURES, Reason
from ..words import GameWords, Namer

WON = 20  # pawns; the figures call a greater lead a win


def spelled(view: View[Seen], actions: Sequence[str]) -> list[str]:
    """Moves that follow each other from this position, in SAN."""
    state, found = set_up(fen.read(view.table["fen"])), []
    for move in filter(None, map(read_uci, actions)):
        state = advance(state, move)
        found.append(state.san)
    return found


def written(view: View[Seen], action: str) -> str:
    return notation(spelled(view, [action])[0]) if read_uci(action) else t(f"chess.{action}")


def occasion(view: View[Seen]) -> str:
    plies = view.table["first_ply"] + len(view.table["san"])
    return t("chess.review.move_number", number=plies // 2 + 1)


def reason(view: View[Seen], found: Reason, _name: Namer) -> str:
    """No sentence says whose the pieces are, so each suits either player's move."""
    code, facts = found
    if code == FIGURES:
        return t("coach_chess.reason.figures", **{k: _worth(facts[k]) for k in ("best", "played")})
    # Of a tactic that was allowed, the line is told from the reply on.
    line = spelled(view, facts.get("line", ()))[code.endswith("_allowed") :]
    words: dict[str, Any] = {"line": notation(" ".join(line)), "count": facts.get("moves", 0)}
    if "by" in facts:
        words["by"] = _piece(facts["by"])
    for role, piece in zip(("first", "second"), facts.get("targets", ())):
        words[role], words[f"{role}_square"] = _piece(piece), notation(piece[1:])
    return t(f"coach_chess.reason.{code}", **words)


def _piece(piece: str) -> str:
    return t(f"coach_chess.piece.{piece[0]}")


def _worth(pawns: float) -> str:
    if abs(pawns) > WON:
        return t("coach_chess.won" if pawns > 0 else "coach_chess.lost")
    text = f"{pawns:+.1f}".replace("-", "−") if round(pawns, 1) else "0"
    return notation(digits(text))


PLUGIN = GameWords(written, occasion, reason)
