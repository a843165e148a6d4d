"""The chess coach against Stockfish: `python -m bench.coach.chess [SET] [--puzzles N]`.

A game is not yet decided while Stockfish puts neither side more than five pawns ahead.
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Sequence

from joodi.bots import choose
from joodi.coach import review
from joodi.coach.puzzle import puzzles
from support.stockfish import Stockfish

from .labelled import SETS, games

GRAVE, SLIGHT, DECIDED = 300, 50, 500  # in hundredths of a pawn
DEEPER = 18


def share(title: str, found: Sequence[bool]) -> None:
    print(f"{title}: {sum(found)} of {len(found)}, {sum(found) / len(found):.1%}")


def marks(name: str) -> None:
    judged = []
    for match, labels in games("chess", name):
        by_step = {label.step: label for label in labels}
        judged += [(verdict, by_step[verdict.step]) for verdict in review(match)]
    print(len(judged), "decisions")
    for limit in (DECIDED, 300):
        grave = [
            bool(verdict.mark)
            for verdict, label in judged
            if label.loss >= GRAVE and abs(label.before) <= limit
        ]
        share(f"marked, of the moves that lose {GRAVE} from within {limit}", grave)
    slight = [label.loss < SLIGHT for verdict, label in judged if verdict.mark]
    share(f"marks on moves that lose under {SLIGHT}", slight)
    print(Counter(verdict.reason.code for verdict, _ in judged if verdict.reason).most_common())


def sample(count: int) -> None:
    """Whether the puzzles hold up deeper, and whether a higher rating is a harder one."""
    stockfish, listed, held = Stockfish(), puzzles("chess"), []
    for each in listed[:: len(listed) // count]:
        stockfish.new_game()
        answer = stockfish.go(each.position or "", each.actions, f"depth {DEEPER}")
        held.append(answer.move in each.answers)
    share(f"answers that Stockfish chooses at depth {DEEPER}", held)
    for low, high in ((600, 899), (900, 1199), (1200, 1599), (1600, 2400)):
        solved = []
        for each in listed:
            if low <= each.rating <= high:
                match = each.match()
                solved.append(choose("chess", match.view(match.turn), 1, each.id) in each.answers)
        share(f"solved by level 1, rated {low} to {high}", solved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", choices=SETS, default="held-out")
    parser.add_argument("--puzzles", type=int, metavar="N", help="check N puzzles instead")
    given = parser.parse_args()
    if given.puzzles:
        sample(given.puzzles)
    else:
        marks(given.set)


if __name__ == "__main__":
    main()
