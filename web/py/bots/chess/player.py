"""Levels 1 to 5, and how any level thinks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...engines.chess import fen
from ...engines.chess.moves import read_uci
from ...engines.chess.state import Seen
from ...engines.core import Chance
from . import book
from .moves import children, stuck
from .nodes import Node, encode, node_of, play
from .search import MAX_PLY, Found, Search


class Skill(NamedTuple):
    nodes: int
    depth: int
    whim: int  # the largest random bonus that a move gets, in hundredths of a pawn
    book: int  # plies of the openings that it knows
    careless: float = 0  # the share of its turns on which it does not look at the replies
    search: type[Search] = Search


SKILLS = {
    1: Skill(600, 1, 90, 2, careless=0.45),
    2: Skill(1_200, 2, 60, 4),
    3: Skill(3_500, 4, 25, 6),
    4: Skill(14_000, 7, 8, 8),
    5: Skill(50_000, MAX_PLY // 2, 0, 12),
}


class Game(NamedTuple):
    node: Node
    keys: list[int]  # of the positions that could be repeated, this one too


def after(node: Node, action: str) -> Node:
    """The node after a move that the engine has allowed."""
    move = read_uci(action)
    child = move and play(node, encode(move))
    if not child:
        raise ValueError(f"{action} is not a legal move")
    return child


def game_of(table: Seen) -> Game:
    node = node_of(fen.read(table["anchor"]))
    keys = [node[5]]
    for action in table["since"]:
        node = after(node, action)
        keys.append(node[5])
    return Game(node, keys)


def from_book(table: Seen, skill: Skill, chance: Chance) -> str | None:
    position = fen.read(table["fen"])
    known = book.known(position) if position.ply < skill.book else []
    return chance.pick(known) if known else None


def think(
    game: Game, skill: Skill, chance: Chance, stopped: Callable[[], bool]
) -> Iterator[tuple[Found, Search]]:
    """Yield each new best move as the search deepens. The last is the one to play."""
    search = skill.search(game.keys, skill.nodes, stopped)
    # Against a bare king there is no random bonus, or the game would never end.
    whim = skill.whim if len(game.node[2]) > 1 else 0
    roots = [(move, child, chance.below(whim + 1)) for move, child in children(game.node)]
    depth = skill.depth if len(roots) > 1 else min(skill.depth, 3)
    if len(game.node[2]) == 1 and skill.depth > 1:
        depth = MAX_PLY // 2
    elif chance.fraction() < skill.careless:
        # Like a beginner's: it sees what it takes, but not what can be taken back.
        roots = [root for root in roots if root[1][4] is not None and stuck(root[1])] or roots
        depth = 0
    for found in search.deepen(roots, depth):
        yield found, search
