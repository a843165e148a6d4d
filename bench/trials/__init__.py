"""What the bots must show. `trials/<game>.py` lists a game's trials in `TRIALS`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from joodi import Match
from joodi.engines.core import Options
from support.policies import Policy, bot, play_out


@dataclass(frozen=True)
class Trial:
    """`run(index)` gives one sample. It depends on the index alone, so runs resume and add up."""

    about: str
    run: Callable[[int], float]
    count: int
    target: float
    is_rate: bool = True  # a share that must reach the target; else a mean that must stay under


def duel(
    game: str, ours: Policy, theirs: Policy, options: Options | None = None, seats: int = 2
) -> Callable[[int], float]:
    """1 for a win, half for a draw. Each seed is played from both sides."""

    def run(index: int) -> float:
        side = index % 2
        match = Match.new(game, seats, f"duel {index // 2}", options)
        policies = [ours if seat % 2 == side else theirs for seat in range(seats)]
        result = play_out(match, policies).result
        assert result is not None
        if len(result.winners) in (0, seats):
            return 0.5
        return float(side in result.winners)

    return run


def ladder(game: str, target: float, options: Options | None = None) -> dict[str, Trial]:
    return {
        f"level{level}": Trial(
            f"level {level} against level {level - 1}",
            duel(game, bot(level), bot(level - 1), options),
            count=50,
            target=target,
        )
        for level in (2, 3, 4, 5)
    }
