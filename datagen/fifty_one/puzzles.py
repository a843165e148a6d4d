"""Make the puzzles of 51: `python -m datagen.fifty_one.puzzles`.

Each is a position from a round between weak bots, less what the table does not show: the older
discards and the round's history. It is kept if every action is either as good as the best or
clearly worse, and the coach has a reason against the most tempting wrong one.

A rating is 600, and more for the share of the actions that are wrong, for the share of weak players
who go wrong, for each further step of the turn, and for a joker in those steps. No person's results
went into it.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from joodi import IllegalAction, Match
from joodi.bots import choose
from joodi.coach.fifty_one.judge import AS_GOOD, weigh
from joodi.coach.fifty_one.search import Search
from joodi.coach.puzzle import Puzzle
from joodi.coach.reviewing import effort
from joodi.coach.verdict import FIGURES
from joodi.engines.core import View
from joodi.engines.fifty_one import owed_card
from joodi.engines.fifty_one.cards import JOKER
from joodi.engines.fifty_one.solver import Laydown, legal_laydowns, possible_melds
from joodi.engines.fifty_one.state import DRAW, Seen
from support.greedy.fifty_one import greedy

TARGET = Path(__file__).parents[2] / "web/py/coach/puzzles/fifty_one.json"
TABLES = [
    ("standard", 2),
    ("hand", 2),
    ("standard", 3),
    ("konkan", 2),
    ("standard", 2),
    ("hand_partners", 4),
]
CLEARLY = 4.0  # points: the least that a wrong action loses
MOST_OF_A_KIND = 0.2  # of the puzzles; all those of drawing or taking are one kind
MOST_THROWS = 2
BAND, MOST_IN_A_BAND = 300, 0.25
LOWEST, HIGHEST = 600, 2400
FOR_WRONG, FOR_FAILING, FOR_A_STEP, FOR_A_JOKER = 600, 900, 200, 150


def positions(number: int) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each decision of one round, with its step."""
    variant, seats = TABLES[number % len(TABLES)]
    options = {} if variant == "standard" else {"variant": variant}
    match = Match.new("fifty_one", seats, f"puzzles {number}", options)
    while (seat := match.turn) is not None and not match.state.sheet:
        step, whole = len(match.steps), json.loads(match.position())
        fields = {name: whole[name] for name in ("hands", "melds", "turn", "phase", "taken")}
        fields = {name: value for name, value in fields.items() if value and value != DRAW}
        fields["discards"] = " ".join(match.state.discards[-1:])
        puzzle = {"position": json.dumps(fields, separators=(",", ":"))}
        yield (
            step,
            {
                **puzzle,
                **({"seats": seats} if seats > 2 else {}),
                **({"options": options} if options else {}),
            },
        )
        match.play(choose("fifty_one", match.view(seat), 2, f"{number} {step}"))


def losses(search: Search) -> dict[str, float]:
    """Of each listed move, each legal lay-down, and each meld alone."""
    view, state, melding = search.view, search.start, search.reading.melding
    ways = legal_laydowns(state.hand, melding, state.opened, owed_card(view))
    ways += [Laydown(0, (meld,)) for meld in possible_melds(state.hand, melding) if state.opened]
    found = {}
    for action in dict.fromkeys(
        [search.best().actions[0], *view.moves, *(it.action for it in ways)]
    ):
        try:
            found[action] = weigh(search, action).loss
        except IllegalAction:
            continue
    return found


def rating(search: Search, wrong: float) -> int:
    view: View[Seen] = search.view
    tries = [choose("fifty_one", view, level, f"try {n}") for level in (1, 2) for n in range(3)]
    tries += [greedy(view, "")] * 2
    failing = sum(weigh(search, action).loss > AS_GOOD for action in tries) / len(tries)
    steps = search.best().line
    joker = any(JOKER in step or step.startswith("swap") for step in steps)
    more = FOR_WRONG * (2 * wrong - 1) + FOR_FAILING * failing
    more += FOR_A_STEP * (len(steps) - 1) + FOR_A_JOKER * joker
    return min(HIGHEST, LOWEST + 10 * round(more / 10))


def drafted(fields: dict[str, Any]) -> tuple[str, dict[str, Any]] | None:
    """The kind of the most tempting error, and the rating with the answers."""
    match = Puzzle("fifty_one", "", 0, [], **fields).match()
    search = Search(match.view(match.turn), effort())
    found = losses(search)
    right = [action for action, loss in found.items() if loss <= AS_GOOD]
    wrong = sorted((action for action in found if action not in right), key=found.__getitem__)
    if len(wrong) < len(right) or found[wrong[0]] < CLEARLY:
        return None
    throws = sum(action.startswith("discard") for action in right)
    if throws > MOST_THROWS or 0 < throws < len(right):  # no one idea solves it
        return None
    reason = weigh(search, wrong[0]).reason
    if reason is None or reason.code == FIGURES:
        return None
    kind = DRAW if search.start.phase == DRAW else reason.code
    return kind, {"rating": rating(search, len(wrong) / len(found)), "answers": right[:3]}


def made(wanted: int) -> Iterator[dict[str, Any]]:
    kinds: Counter[str] = Counter()
    bands: Counter[int] = Counter()
    for number in count():
        last = 0
        for step, fields in positions(number):
            drawing = '"phase"' not in fields["position"]
            full = drawing and kinds[DRAW] >= min(number + 1, wanted * MOST_OF_A_KIND)
            # Not two of one turn, and few from the start of a round, where all discards are alike.
            early = '"melds"' not in fields["position"] and step % 3
            if full or early or step - last < 5:
                continue
            found = drafted(fields)
            if found is None or kinds[found[0]] >= wanted * MOST_OF_A_KIND:
                continue
            if bands[band := found[1]["rating"] // BAND * BAND] < wanted * MOST_IN_A_BAND:
                kinds[found[0]] += 1
                bands[band] += 1
                last = step
                yield {"id": f"f{number}x{step}", **found[1], **fields}
                if sum(kinds.values()) == wanted:
                    print(dict(kinds), sorted(bands.items()))
                    return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    puzzles = sorted(made(parser.parse_args().count), key=lambda puzzle: puzzle["rating"])
    lines = (json.dumps(puzzle, separators=(",", ":")) for puzzle in puzzles)
    TARGET.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
