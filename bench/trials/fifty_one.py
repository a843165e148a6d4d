"""What the bot of 51 must show."""

from __future__ import annotations

from collections.abc import Callable

from joodi import Match
from support.greedy.fifty_one import greedy
from support.policies import bot, play_out

from . import Trial, duel, ladder


def masters(variant: str, seats: int) -> Callable[[int], float]:
    """Level 6's share of the win. It has every other seat, and for the same seed then the rest."""

    def run(index: int) -> float:
        levels = [6 if seat % 2 == index % 2 else 5 for seat in range(seats)]
        match = Match.new("fifty_one", seats, f"masters {index // 2}", {"variant": variant})
        result = play_out(match, [bot(level) for level in levels]).result
        assert result is not None
        return sum(levels[seat] == 6 for seat in result.winners) / len(result.winners)

    return run


OTHER_TABLES = (("standard", 3), ("standard", 4), ("hand", 2), ("konkan", 2), ("hand_partners", 4))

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
    "level6": Trial(
        "level 6 against level 5, five rounds",
        duel("fifty_one", bot(6), bot(5)),
        count=400,
        target=0.58,
    ),
    **{
        f"level6_{variant}_{seats}": Trial(
            f"level 6 against level 5 in {variant}, {seats} seats, five rounds",
            masters(variant, seats),
            count=40,
            target=0.5,
        )
        for variant, seats in OTHER_TABLES
    },
}
