"""Chess: against Stockfish, on tactics, and level against level.

Games start from the bot's book, each opening with both colours. One is stopped as won when both
players have put one side `DECIDED` ahead for two moves each, and as drawn when both have called it
level for eight moves each after move 40.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from joodi import Match
from joodi.bots import choose, score
from joodi.bots.chess.book import openings
from joodi.engines.chess import fen, san
from support.stockfish import Stockfish

from . import Trial

CASES = Path(os.environ.get("JOODI_CASES", Path(__file__).parents[3] / "shared" / "cases"))
DECIDED, LEVEL = 300, 20  # in hundredths of a pawn

Player = Callable[[Match], tuple[str, float]]  # an action, and its value for the one who plays it


def bot(level: int) -> Player:
    def act(match: Match) -> tuple[str, float]:
        return score("chess", match.view(match.turn), level, f"{match.id}:{len(match.steps)}")[0]

    return act


@cache
def _stockfish(elo: int) -> Stockfish:
    return Stockfish(UCI_LimitStrength="true", UCI_Elo=elo)


def stockfish(elo: int) -> Player:
    def act(match: Match) -> tuple[str, float]:
        moves = [entry.action for entry in match.record.log]
        return _stockfish(elo).go(fen.START, moves, "movetime 500")

    return act


def white_scores(match: Match, players: list[Player]) -> float:
    values = []  # for White
    while (seat := match.turn) is not None:
        action, value = players[seat](match)
        match.play(action)
        values.append(-value if seat else value)
        if len(values) >= 4 and (min(values[-4:]) >= DECIDED or max(values[-4:]) <= -DECIDED):
            return float(values[-1] > 0)
        if len(match.steps) > 80 + 16 and max(map(abs, values[-16:])) <= LEVEL:
            return 0.5
    assert match.result
    return match.result.scores[0]


def duel(ours: Player, theirs: Player) -> Callable[[int], float]:
    def run(index: int) -> float:
        match, lines = Match.new("chess", seed=f"duel {index}"), openings()
        # Steps of five spread a short run over the whole book.
        for _, move in lines[index // 2 * 5 % len(lines)]:
            match.play(move.uci)
        if index % 2:
            return 1 - white_scores(match, [theirs, ours])
        return white_scores(match, [ours, theirs])

    return run


def against_stockfish(level: int, elo: int) -> Trial:
    def run(index: int) -> float:
        _stockfish(elo).new_game()
        return duel(bot(level), stockfish(elo))(index)

    about = f"level {level} against Stockfish at UCI_Elo {elo} and 0.5 s a move"
    return Trial(about, run, 100, 0.5)


def tactic(index: int) -> float:
    line = (CASES / "chess" / "tactics.epd").read_text().splitlines()[index]
    text, _, rest = line.partition(" bm ")
    answers = [san.read(fen.read(text), word).uci for word in rest.partition(";")[0].split()]
    match = Match.new("chess", seed="tactics", position=text)
    return float(choose("chess", match.view(match.turn), 5, "tactics") in answers)


TRIALS = {
    "stockfish": against_stockfish(5, 1800),
    "stockfish2200": against_stockfish(6, 2200),
    "tactics": Trial("level 5 on Win at Chess", tactic, 300, 0.8),
    **{
        f"level{level}": Trial(
            f"level {level} against level {level - 1}", duel(bot(level), bot(level - 1)), 50, 0.6
        )
        for level in (2, 3, 4, 5, 6)
    },
}
