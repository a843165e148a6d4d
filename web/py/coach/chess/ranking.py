"""Searches that value more moves than the best one: for a review, and for the analysis board."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...bots.chess.moves import children
from ...bots.chess.nodes import Node
from ...bots.chess.search import MATE, MATED, MAX_PLY, Search, Spent

DEEPEST = MAX_PLY // 2


class Valued(NamedTuple):
    value: int
    line: list[int]


class Ranking(Search):
    """Each of its searches yields once a depth is complete, so the values can be compared."""

    def best_lines(self, node: Node, count: int) -> Iterator[list[Valued]]:
        roots = self._roots(node)
        found = [Valued(-self.evaluate(roots[move]), [move]) for move in list(roots)[:count]]
        yield found
        try:
            for depth in range(1, DEEPEST + 1):
                guesses, found = {each.line[0]: each.value for each in found}, []
                for tried, move in enumerate({**guesses, **roots}):
                    full = tried >= count
                    floor = found[-1].value if full else -MATE
                    guess = guesses.get(move, 0)
                    value = self._try_root(roots[move], depth, floor, tried if full else 0, guess)
                    if value > floor:
                        found.append(self._valued(node, move, value, depth))
                        found = sorted(found, key=lambda each: -each.value)[:count]
                yield found
                if all(MATE - abs(each.value) <= depth for each in found):
                    return
        except Spent:
            return

    def against(self, node: Node, move: int, margin: int) -> Iterator[tuple[Valued, Valued]]:
        """The best line, and that of `move`, which counts as best unless beaten by `margin`."""
        roots = self._roots(node)
        child, rivals = roots.pop(move), list(roots)
        best = played = Valued(-self.evaluate(child), [move])
        yield best, played
        try:
            for depth in range(1, DEEPEST + 1):
                value = self._try_root(child, depth, -MATE, 0, played.value)
                best = played = self._valued(node, move, value, depth)
                floor = value if abs(value) > MATED else value + margin
                for tried, rival in enumerate(rivals[:], 1):
                    value = self._try_root(roots[rival], depth, floor, tried, 0)
                    if value > floor:
                        best, floor = self._valued(node, rival, value, depth), value
                        rivals.insert(0, rivals.pop(tried - 1))
                yield best, played
                if all(MATE - abs(each.value) <= depth for each in (best, played)):
                    return
        except Spent:
            return

    def _roots(self, node: Node) -> dict[int, Node]:
        return dict(sorted(children(node), key=lambda root: self.evaluate(root[1])))

    def _valued(self, node: Node, move: int, value: int, depth: int) -> Valued:
        # Past the depth, the table holds only what other lines left there.
        plies = MATE - abs(value) if abs(value) > MATED else max(2, depth)
        return Valued(value, self.line(node, move)[:plies])
