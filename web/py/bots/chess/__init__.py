"""The chess bot. Values are in hundredths of a pawn."""

from __future__ import annotations

from ...engines.chess.board import EMPTY, cannot_mate
from ...engines.chess.rules import ACCEPT, CLAIM, DECLINE
from ...engines.chess.state import Seen
from ...engines.core import View
from ..effort import DEEP, Effort, Scored
from ..plugin import GameBot
from .nodes import uci
from .player import SKILLS, Skill, from_book, game_of, think

LEVEL_GAME = 15  # a value up to this is not worth playing on for
WORSE = -120
EARLY = 60  # plies, before which a level game is still worth playing
QUICK_LEVEL = 3
FEW = 8  # pieces, kings included; with so few it is late whatever the move's number


def skill_at(level: int) -> Skill:
    if level < DEEP:
        return SKILLS[level]
    from .deep import SKILL  # loads on first use

    return SKILL


def asked(view: View[Seen]) -> bool:
    offer = view.table["offer"]
    return offer is not None and view.seat == 1 - offer


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    """The best move only, as alpha-beta values no other. A draw worth claiming comes first."""
    if asked(view):
        return _answer(view, effort)
    table, skill = view.table, skill_at(effort.level)
    if action := from_book(table, skill, effort.chance):
        return [Scored(action, 0)]
    *_, (found, _) = think(game_of(table), skill, effort.chance, effort.out_of_time)
    move = Scored(uci(found.move), found.value)
    return [Scored(CLAIM, 0), move] if table["claim"] and found.value <= LEVEL_GAME else [move]


def _answer(view: View[Seen], effort: Effort) -> list[Scored]:
    """Accept or decline a draw. On the bot's own turn, its best move is listed second."""
    table, on_turn = view.table, view.seat == view.turn
    board = table["board"]
    late = table["first_ply"] + len(table["san"]) >= EARLY or 64 - board.count(EMPTY) <= FEW
    enough = LEVEL_GAME if late or table["claim"] else WORSE
    # A quick look is enough to decline, while the other's clock may be running. To accept, it
    # looks again with all its strength.
    for level in sorted({min(effort.level, QUICK_LEVEL), effort.level}):
        skill = skill_at(level)
        # A random bonus or an overlooked reply could give away a won game.
        sober = skill._replace(whim=0, careless=0, depth=max(skill.depth, 2))
        *_, (found, _) = think(game_of(table), sober, effort.chance, effort.out_of_time)
        value = found.value if on_turn else -found.value
        accepts = value <= enough or cannot_mate(board, view.seat or 0)
        if not accepts:
            break
    answer = Scored(ACCEPT, 0) if accepts else Scored(DECLINE, value)
    return [answer, Scored(uci(found.move), value)] if on_turn else [answer]


PLUGIN = GameBot(score, asked, deep=lambda: score)
