"""The coach's marks against GNU Backgammon's 2-ply: `python -m bench.coach.tawli [SET]`."""

from __future__ import annotations

import argparse
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from joodi.coach import Verdict, review

from .labelled import SETS, games

BAD, FINE = 0.08, 0.02  # a move that loses the first must be marked; one under the second, not
LEAST_FOUND, MOST_FALSE = 0.85, 0.05


class Judged(NamedTuple):
    verdict: Verdict
    loss: float  # by gnubg


class Tally(NamedTuple):
    bad: int
    found: int
    marks: int
    false: int

    @property
    def met(self) -> bool:
        return self.found >= LEAST_FOUND * self.bad and self.false <= MOST_FALSE * self.marks


def judged(name: str) -> Iterator[Judged]:
    for match, labels in games("tawli", name):
        verdicts = {verdict.step: verdict for verdict in review(match)}
        yield from (Judged(verdicts[label.step], label.loss) for label in labels)


def tally(moves: Sequence[Judged]) -> Tally:
    marked = [move.loss for move in moves if move.verdict.mark]
    return Tally(
        bad=sum(move.loss >= BAD for move in moves),
        found=sum(loss >= BAD for loss in marked),
        marks=len(marked),
        false=sum(loss < FINE for loss in marked),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=SETS, nargs="?", default="measured")
    name = parser.parse_args().set
    moves = list(judged(name))
    bad, found, marks, false = counts = tally(moves)
    gap = statistics.fmean(abs(move.verdict.loss - move.loss) for move in moves)
    print(f"{SETS[name]} games, {len(moves)} moves with a choice; losses differ by {gap:.4f}")
    print(f"marked, of those that lose {BAD} or more: {found} of {bad}, {found / bad:.1%}")
    print(f"marks on those that lose under {FINE}: {false} of {marks}, {false / marks:.1%}")
    reasons = Counter(move.verdict.reason.code for move in moves if move.verdict.reason)
    print("reasons:", ", ".join(f"{code} {count}" for code, count in reasons.most_common()))
    raise SystemExit(0 if counts.met else "a target is missed")


if __name__ == "__main__":
    main()
