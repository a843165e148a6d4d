"""Games, with each move's loss by an outside judge: `python -m bench.coach.labelled GAME SET`.

Games are kept in `bench/runs/coach` as they end, so a run can be stopped and taken up again.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from joodi import Match
from joodi.bots import choose
from joodi.engines.chess import fen
from joodi.engines.tawli.turn import Turn
from support.runs import RUNS
from support.stockfish import MATE, Stockfish

from ..trials.tawli import error

# Games. A coach is measured on a set that it was not tuned on; chess's was tuned on the first two.
SETS = {"tuning": 30, "measured": 50, "held-out": 50}
LEVELS = ((1, 2), (2, 2), (3, 2), (2, 1), (2, 3), (1, 1))  # those that err as people do
LONGEST = 100  # actions of a game of chess


class Label(NamedTuple):
    step: int
    loss: float  # hundredths of a pawn by Stockfish at depth 14, or equity by gnubg's 2-ply
    before: float = 0  # in chess, what the position was worth to the mover


def _play(match: Match, number: int, longest: int) -> Match:
    while (seat := match.turn) is not None and len(match.steps) <= longest:
        level, seed = LEVELS[number % len(LEVELS)][seat], f"{match.id}:{len(match.steps)}"
        match.play(choose(match.game, match.view(seat), level, seed))
    return match


@cache
def _stockfish() -> Stockfish:
    return Stockfish()


def _chess(seed: str, number: int) -> tuple[Match, list[Label]]:
    match = _play(Match.new("chess", seed=seed), number, LONGEST)
    moves = [entry.action for entry in match.record.log]
    _stockfish().new_game()
    answers = [_stockfish().go(fen.START, moves[:at], "depth 14") for at in range(len(moves) + 1)]
    values = [answer.value for answer in answers]
    if match.result:
        values[-1] = -MATE if match.result.winners else 0
    losses = [
        0 if move == answers[at].move else max(0, values[at] + values[at + 1])
        for at, move in enumerate(moves)
    ]
    return match, [Label(at + 1, loss, values[at]) for at, loss in enumerate(losses)]


def _tawli(seed: str, number: int) -> tuple[Match, list[Label]]:
    match, labels = _play(Match.new("tawli", seed=seed, options={"target": 1}), number, 999), []
    for at, step in enumerate(match.steps):
        if step.seat in (0, 1) and len((view := match.view(step.seat, at - 1)).moves) > 1:
            labels.append(
                Label(at, error(list(Turn.of(view).plays), step.state.board_of(step.seat)))
            )
    return match, labels


MAKERS: dict[str, Callable[[str, int], tuple[Match, list[Label]]]] = {
    "chess": _chess,
    "tawli": _tawli,
}


def games(game: str, name: str) -> Iterator[tuple[Match, list[Label]]]:
    path = RUNS / "coach" / f"{game}-{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    kept = path.read_text().splitlines() if path.exists() else []
    for record, labels in map(json.loads, kept):
        yield Match.loads(record), [Label(*each) for each in labels]
    for number in range(len(kept), SETS[name]):
        match, labels = MAKERS[game](f"{name} {number}", number)
        with path.open("a") as file:
            print(json.dumps([match.dumps(), labels]), file=file)
        yield match, labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=MAKERS)
    parser.add_argument("set", choices=SETS)
    given = parser.parse_args()
    print(sum(len(labels) for _, labels in games(given.game, given.set)), "moves are labelled")


if __name__ == "__main__":
    main()
