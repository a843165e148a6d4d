"""What is worth telling in billiards."""

from __future__ import annotations

from collections.abc import Iterator

from ..engines.billiards.state import Seen, SeenLast
from ..engines.billiards.table import CUE, EIGHT, GROUPS
from ..engines.core import View
from .plugin import GameHighlights, Highlight


def _find(before: View[Seen], after: View[Seen], seat: int) -> Iterator[Highlight]:
    was, now = before.table, after.table
    if not (shot := now["last"]) or not after.action.startswith("shoot"):
        return
    if shot["foul"]:
        yield Highlight("scratch" if shot["foul"] == "scratch" else "foul", seat, {})
    if ending := now["ending"]:
        if ending["reason"] == "eight":
            yield Highlight("eight", seat, {"left": _left(now, 1 - seat)})
        elif ending["winner"] == 1 - seat:
            yield Highlight("eight_lost", seat, {"reason": ending["reason"]})
        return
    if shot["foul"] or after.turn != seat or not (potted := _potted(shot)):
        return
    if was["breaking"]:
        yield Highlight("break_pot", seat, {"count": len(potted)})
        return
    own = GROUPS[now["groups"][seat]] if now["groups"] else was["targets"]
    if not (count := sum(ball in own for ball in potted)):
        return
    yield Highlight("double_pot" if count > 1 else "pot", seat, {"count": count})
    if (last := was["last"]) and last["seat"] == seat and _potted(last):
        yield Highlight("run", seat, {})
    if now["groups"] and not _left(now, seat):
        yield Highlight("on_the_eight", seat, {})


def _potted(shot: SeenLast) -> list[int]:
    return [ball for ball, _ in shot["pots"] if ball not in (CUE, EIGHT)]


def _left(table: Seen, seat: int) -> int:
    """The seat's own balls on the table. With no groups yet, all but the 8."""
    groups = [table["groups"][seat]] if table["groups"] else GROUPS
    return sum(bool(table["balls"][ball]) for group in groups for ball in GROUPS[group])


PLUGIN = GameHighlights(
    (
        "eight",  # won the rack with it; `left` counts the other's balls
        "eight_lost",  # lost the rack by it
        "double_pot",  # two or more of one's own in a shot
        "on_the_eight",  # potted the last of one's group
        "break_pot",
        "run",  # a pot straight after one's own pot
        "scratch",
        "foul",  # any other
        "pot",  # one ball that keeps the turn
    ),
    _find,
)
