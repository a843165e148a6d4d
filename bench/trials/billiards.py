"""Billiards: clearing the table, and each level against the one below."""

from __future__ import annotations

import json
from functools import partial
from itertools import count

from joodi import Match
from support.policies import bot

from . import Trial, duel, ladder


def broken_rack(index: int) -> Match:
    """The table after level 5's break, with ball in hand. A break that sinks the 8 is retaken."""
    for attempt in count():
        match = Match.new("billiards", seed=f"clearance {index} {attempt}")
        while match.state.breaking:
            match.play(bot(5)(match.view(match.turn), f"{match.id}:{len(match.steps)}"))
        if not match.result:
            break
    position = {**json.loads(match.position()), "hand": "anywhere"}
    return Match.new("billiards", seed=match.record.seed, position=json.dumps(position))


def clears(index: int, level: int = 5) -> float:
    """1 if the level pots its group and the 8 without once giving up the table."""
    match = broken_rack(index)
    seat = match.turn
    while match.turn == seat:
        match.play(bot(level)(match.view(seat), f"{match.id}:{len(match.steps)}"))
    return float(match.result is not None and seat in match.result.winners)


TRIALS = {
    "clearance": Trial("level 5 clears the table from ball in hand", clears, 100, 0.5),
    "clearance6": Trial(
        "level 6 clears the table from ball in hand", partial(clears, level=6), 200, 0.9
    ),
    **ladder("billiards", 0.6),
    "level6": Trial("level 6 against level 5", duel("billiards", bot(6), bot(5)), 50, 0.5),
}
