"""The tawli bot's trials. Those of losses and of the cube need GNU Backgammon."""

from __future__ import annotations

import math
from functools import lru_cache, partial
from itertools import islice

from joodi import Match
from joodi.bots import choose
from joodi.engines.core import Chance
from joodi.engines.tawli.board import Board
from joodi.engines.tawli.gnubg_id import write_board
from joodi.engines.tawli.position import write_json
from joodi.engines.tawli.state import MOVE, State
from joodi.engines.tawli.turn import Turn
from support.greedy.tawli import greedy
from support.policies import bot
from support.tawli.oracle import Needs, oracle
from support.tawli.turns import choices

from . import Trial, duel, ladder
from .tawli_variants import VARIANT_TRIALS

STRETCH = 200  # moves in a row, from one round after another
# The last round, and the Crawford round from both sides: the cube is dead, and the score counts.
SCORES = [(1, 1), (1, 2), (2, 1)]


def error(outcomes: list[Board], chosen: Board, needs: Needs = ()) -> float:
    """The five best at 0-ply and the one chosen are judged at 2-ply, cubeless."""
    rough = dict(zip(outcomes, oracle().equities(outcomes, 0, needs)))
    rivals = [each for each in sorted(outcomes, key=lambda b: -rough[b])[:5] if each != chosen]
    equities = oracle().equities([chosen, *rivals], 2, needs)
    return max(equities) - equities[0]


@lru_cache(maxsize=1)
def stretch(name: str, level: int, number: int) -> list[tuple[Turn, Board]]:
    return list(islice(choices(f"{name} {number}", level), STRETCH))


def loss(level: int, index: int) -> float:
    turn, chosen = stretch("loss", level, index // STRETCH)[index % STRETCH]
    return error(list(turn.plays), chosen)


def loss_at_score(level: int, index: int) -> float:
    """Every level gets the same turns, from level 4's rounds."""
    turn, _ = stretch("score", 4, index // STRETCH)[index % STRETCH]
    needs = SCORES[index % len(SCORES)]
    scores, dice = tuple(3 - need for need in needs), tuple(turn.before["dice"])
    state = State(turn.start, 3, scores, phase=MOVE, dice=dice, crawford=needs != (1, 1))
    match = Match.new("tawli", options={"variant": "cube"}, position=write_json(state))
    action = choose("tawli", match.view(0), level)
    return error(list(turn.plays), match.rules.apply(state, 0, action).board_of(0), needs)


def cube_agrees(level: int, index: int) -> float:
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
    if choose("tawli", match.view(0), level) != ("double" if doubles else "roll"):
        return 0.0
    match.play("double")
    answer = "take" if taken < dropped else "drop"
    return float(not doubles or choose("tawli", match.view(1), level) == answer)


def losing(level: int, target: float) -> Trial:
    about = f"equity that level {level} loses per unforced move"
    return Trial(about, partial(loss, level), 2000, target, is_rate=False)


def losing_at_score(level: int, target: float) -> Trial:
    about = f"equity that level {level} loses per unforced move at the end of a match"
    return Trial(about, partial(loss_at_score, level), 300, target, is_rate=False)


def doubling(level: int, target: float) -> Trial:
    about = f"cube decisions of level {level} that agree with gnubg"
    return Trial(about, partial(cube_agrees, level), 300, target)


TRIALS = {
    "loss": losing(5, 0.005),
    "cube": doubling(5, 0.85),
    "score": losing_at_score(5, math.inf),  # it does not know the score, so it is only a baseline
    "loss6": losing(6, 0.0015),
    "cube6": doubling(6, 0.95),
    "score6": losing_at_score(6, 0.0027),  # what level 5 loses where the score does not count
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
