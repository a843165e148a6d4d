"""How good a played turn, double or take was."""

from __future__ import annotations

from ...engines.core import View
from ...engines.tawli import notation
from ...engines.tawli.state import ANSWER, MOVE, Seen, board_seen
from ...engines.tawli.turn import Turn
from ..effort import Effort, Verdict
from . import cube
from .search import at_a_glance, reconsidered
from .worth import MARS, Valuer, valuer

MARKS = (("blunder", 0.16), ("mistake", 0.08), ("inaccuracy", 0.04))  # a plain win is 1
RIVALS = 2
SLIGHT = 0.02  # a move that seems this close to the best is not looked into


def judge(view: View[Seen], played: str, effort: Effort) -> Verdict:
    """Judged without a level's random errors. An advantage of 1 is a certain mars."""
    seat, valuing = view.turn or 0, valuer(view.options["variant"])
    if view.table["phase"] == MOVE:
        best, loss, worth = _turn(valuing, Turn.of(view), played, effort)
    else:
        choices = cube.choices(view)
        best = max(choices, key=choices.__getitem__)
        loss = choices[best] - choices[played]
        if view.table["phase"] == ANSWER:
            worth = -1.0 if played == "drop" else valuing.after(board_seen(view.table, seat))
        else:
            worth = valuing.on_roll(board_seen(view.table, seat))
    advantage = max(-1.0, min(worth / MARS, 1.0))
    mark = next((mark for mark, least in MARKS if loss >= least), "")
    return Verdict(best, loss / MARS, -advantage if seat else advantage, mark)


def _turn(valuing: Valuer, turn: Turn, played: str, effort: Effort) -> tuple[str, float, float]:
    roll = tuple(turn.before["dice"])
    outcome, _ = notation.read(turn.movement, turn.start, roll, notation.plain(played))
    found = at_a_glance(valuing, turn.plays)
    worths = {
        board: worth for at, (worth, board) in enumerate(found) if at < RIVALS or board == outcome
    }
    if found[0][0] - worths[outcome] > SLIGHT and not effort.out_of_time():
        worths = {board: reconsidered(valuing, worth, board) for board, worth in worths.items()}
    best = max(worths, key=worths.__getitem__)
    return turn.spelled(best), worths[best] - worths[outcome], worths[outcome]
