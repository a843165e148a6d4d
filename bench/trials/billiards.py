"""Billiards: clearing the table, and each level against the one below."""

from __future__ import annotations

import json
from itertools import count

from joodi import Match
from support.policies import bot

from . import Trial, ladder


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


def clears(index: int) -> float:
    """1 if level 5 pots its group and the 8 without once giving up the table."""
    match = broken_rack(index)
    seat = match.turn
    while match.turn == seat:
        match.play(bot(5)(match.view(seat), f"{match.id}:{len(match.steps)}"))
    return float(match.result is not None and seat in match.result.winners)


TRIALS = {
    "clearance": Trial("level 5 clears the table from ball in hand", clears, 100, 0.5),
    **ladder("billiards", 0.6),
}
