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
    "konkan": Trial(
        "level 5 against the greedy player in Konkan, five rounds",
        duel("fifty_one", bot(5), greedy, {"variant": "konkan"}),
        count=200,
        target=0.65,
    ),
    "hand_partners": Trial(
        "two of level 5 against two greedy players in partnership Hand, five rounds",
        duel("fifty_one", bot(5), greedy, {"variant": "hand_partners"}, seats=4),
        count=200,
        target=0.65,
    ),
    **ladder("fifty_one", 0.55),
}
