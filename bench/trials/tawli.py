"""The tawli bot's trials. `loss` and `cube` need GNU Backgammon."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice

from joodi import Match
from joodi.bots import choose
from joodi.engines.core import Chance
from joodi.engines.tawli.board import Board
from joodi.engines.tawli.gnubg_id import write_board
from joodi.engines.tawli.turn import Turn
from support.greedy.tawli import greedy
from support.policies import bot
from support.tawli.oracle import oracle
from support.tawli.turns import choices

from . import Trial, duel, ladder
from .tawli_variants import VARIANT_TRIALS

STRETCH = 200  # moves in a row, from one round after another


def error(outcomes: list[Board], chosen: Board) -> float:
    """The five best at 0-ply and the one chosen are judged at 2-ply, cubeless."""
    rough = dict(zip(outcomes, oracle().equities(outcomes, 0)))
    rivals = [each for each in sorted(outcomes, key=lambda b: -rough[b])[:5] if each != chosen]
    equities = oracle().equities([chosen, *rivals], 2)
    return max(equities) - equities[0]


@lru_cache(maxsize=1)
def stretch(number: int) -> list[tuple[Turn, Board]]:
    return list(islice(choices(f"loss {number}", 5), STRETCH))


def loss(index: int) -> float:
    turn, chosen = stretch(index // STRETCH)[index % STRETCH]
    return error(list(turn.plays), chosen)


def cube_agrees(index: int) -> float:
    """Even samples are gnubg's doubles, where the take or drop must agree as well."""
    chance = Chance(f"cube {index}")
    boards = (turn.start for turn, _ in choices(f"cube {index}", 3))
    while True:
        board = next(islice(boards, chance.below(40), None))
        held, taken, dropped = oracle().cube(board)
        doubles = min(taken, dropped) > held
        if doubles == (index % 2 == 0):
            break
    match = Match.new("tawli", options={"variant": "cube"}, position=write_board(board))
    if choose("tawli", match.view(0), 5) != ("double" if doubles else "roll"):
        return 0.0
    match.play("double")
    answer = "take" if taken < dropped else "drop"
    return float(not doubles or choose("tawli", match.view(1), 5) == answer)


TRIALS = {
    "loss": Trial("equity that level 5 loses per unforced move", loss, 2000, 0.005, is_rate=False),
    "cube": Trial("cube decisions of level 5 that agree with gnubg", cube_agrees, 300, 0.85),
    **ladder("tawli", 0.55),
    **{
        variant: Trial(
            f"rounds of {variant}, level 5 against a greedy player",
            duel("tawli", bot(5), greedy, {"variant": variant, "target": 1}),
            count=100,
            target=0.7,
        )
        for variant in ("mahbousa", "thirty_one")
    },
    **VARIANT_TRIALS,
}
