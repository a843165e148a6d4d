"""What the bot of 51 must show."""

from __future__ import annotations

from support.greedy.fifty_one import greedy
from support.policies import bot

from . import Trial, duel, ladder

TRIALS = {
    "greedy": Trial(
        "level 5 against the greedy player, five rounds",
        duel("fifty_one", bot(5), greedy),
        count=200,
        target=0.7,
    ),
    **ladder("fifty_one", 0.55),
}
