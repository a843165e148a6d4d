"""Rate the stored tactics, and write the puzzles: `python -m datagen.chess.puzzles`.

`python -m datagen.chess.tactics` finds them first. No player has been timed on them: a rating adds
up what makes a move hard to see.
"""

from __future__ import annotations

import argparse
import json
from hashlib import sha256
from itertools import accumulate
from pathlib import Path
from typing import Any

from joodi import coach
from joodi.bots.chess.moves import children
from joodi.bots.chess.nodes import encode, node_of
from joodi.bots.chess.player import after
from joodi.coach.chess.proofs import exchange, points
from joodi.engines.chess import fen
from joodi.engines.chess.moves import read_uci
from joodi.engines.chess.proof import lead
from support.stockfish import MATE

from .tactics import Tactic, played, stored

COUNT = 1_000
EASIEST, HARDEST = 600, 2_400
LONGEST = 4  # moves; a gain that takes longer counts as this far off
EACH_MOVE, QUIET, SACRIFICE, BACKWARD, EACH_DEPTH, EACH_CHOICE = 250, 200, 350, 100, 60, 5


def moves_to_gain(tactic: Tactic) -> int:
    """How far Stockfish's line goes before it mates, or has won two points and keeps them."""
    if tactic.value > MATE // 2:
        return min(LONGEST, MATE - tactic.value)
    start, *later = map(lead, list(accumulate(tactic.line, played, initial=tactic.position))[::2])
    kept = (at + 1 for at in range(len(later)) if min(later[at : at + 2]) >= start + 2)
    return min(LONGEST, next(kept, LONGEST))


def rating(tactic: Tactic) -> int:
    node, read = node_of(tactic.position), read_uci(tactic.line[0])
    assert read
    move, child = encode(read), after(node, tactic.line[0])
    advance = (read.target // 8 - read.origin // 8) * (-1 if node[3] else 1)
    total = (
        EASIEST
        + EACH_MOVE * (moves_to_gain(tactic) - 1)
        + QUIET * (child[4] is None and not points(node, move))
        + SACRIFICE * (exchange(node, move, child) < 0)
        + BACKWARD * (advance < 0)
        + EACH_DEPTH * (tactic.since - 1)
        + EACH_CHOICE * max(0, len(list(children(node))) - 15)
    )
    return min(HARDEST, total)


def puzzle(tactic: Tactic) -> dict[str, Any]:
    """The error is played first, so that the board marks it as the last move."""
    board_and_turn = " ".join(fen.write(tactic.position).split()[:2])
    return {
        "id": sha256(board_and_turn.encode()).hexdigest()[:6],
        "rating": rating(tactic),
        "answers": tactic.line[:1],
        "position": tactic.before,
        "actions": [tactic.error],
    }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    distinct = {each["id"]: each for each in map(puzzle, stored())}
    chosen = sorted(list(distinct.values())[:COUNT], key=lambda each: each["rating"])
    lines = [json.dumps(each, separators=(",", ":")) for each in chosen]
    path = Path(coach.__file__).with_name("puzzles") / "chess.json"
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n")
    print(len(chosen), "puzzles, rated from", chosen[0]["rating"], "to", chosen[-1]["rating"])


if __name__ == "__main__":
    main()
