"""Each game's feats: what a seat must have done in one match. It imports no game's code."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from ..engines.core.registry import GAMES
from .milestones import MILESTONES
from .story import Story

GENERAL = "general"


def _score_behind(story: Story) -> float:
    """The furthest that the seat ever trailed the leader."""
    return max(max(view.scores) - view.scores[story.seat] for view in story.views)


def _to_nil(story: Story, least_target: int) -> bool:
    """Whether the seat won a match to such a target, in which no opponent scored."""
    result = story.last.result
    if result is None or not story.won or result.reason != "target":
        return False
    losers = [score for seat, score in enumerate(result.scores) if seat not in result.winners]
    return story.last.options["target"] >= least_target and not any(losers)


def _best_round(tiles: Story) -> int:
    """A round of Aznif also scores from its ends, and the last one may have no ending."""
    best = 0
    for seen in (view.table for view in tiles.views):
        from_ends, ending = seen["scored"][tiles.seat] if "scored" in seen else 0, seen["ending"]
        won = ending["points"] if ending and tiles.seat in ending["winners"] else 0
        best = max(best, from_ends + won)
    return best


def _pips_behind(race: Story) -> int:
    pips = (view.table["pips"] for view in race.views)
    return max(int(each[race.seat] - each[1 - race.seat]) for each in pips)


def _longest_run(rack: Story) -> int:
    """The most shots in a row that each potted one of the seat's own balls, or its winning 8."""
    shots = (each for each in rack.moments if each.view.action.startswith("shoot"))
    potted = (bool(Story([each], rack.seat).facts("pot", "double_pot", "eight")) for each in shots)
    return max((len(list(run)) for good, run in groupby(potted) if good), default=0)


def _shot_alone(rack: Story) -> bool:
    return all(view.actor == rack.seat for view in rack.views if view.action.startswith("shoot"))


def _on_the_eight_first(rack: Story) -> bool:
    """Whether the opponent cleared their group while the seat had three or more to pot."""
    for view, found in rack.moments:
        if any(each.kind == "on_the_eight" and each.seat != rack.seat for each in found):
            first = 1 if view.table["groups"][rack.seat] == "solids" else 9
            return sum(map(bool, view.table["balls"][first : first + 7])) >= 3
    return False


def _caught_all(cards: Story) -> bool:
    return bool(cards.facts("out", "hand", "konkan")) and sum(cards.last.table["opened"]) == 1


def _every_round(story: Story) -> bool:
    rounds = len(story.last.table["sheet"])
    return story.won and len(story.facts("out", "hand", "konkan")) == rounds >= 3


FEATS: dict[str, dict[str, Callable[[Story], bool]]] = {
    "dominoes": {
        "block": lambda it: it.did("block"),
        "double_out": lambda it: it.did("double_out"),
        "both_ends": lambda it: it.did("both_ends"),
        "six_out": lambda it: it.did("double_out", number=6),
        "big_round": lambda it: _best_round(it) >= 40,
        "three_passes": lambda it: any(len(each.facts("forced_pass")) >= 3 for each in it.rounds),
        "comeback": lambda it: it.won and _score_behind(it) >= 50,
        "to_nil": lambda it: _to_nil(it, 101),
    },
    "chess": {
        "mate": lambda it: it.did("mate"),
        "quick_mate": lambda it: any(each["moves"] <= 15 for each in it.facts("mate")),
        "pawn_mate": lambda it: it.did("mate", piece="p"),
        "smothered_mate": lambda it: it.did("smothered_mate"),
        "knight_fork": lambda it: it.did("fork", piece="n"),
        "double_check": lambda it: it.did("double_check"),
        "en_passant": lambda it: it.did("en_passant"),
        "promotion": lambda it: it.won and it.did("promotion"),
    },
    "tawli": {
        "mars": lambda it: it.did("mars"),
        "triple": lambda it: it.did("mars", worth=3),
        "double_hit": lambda it: it.did("double_hit"),
        "full_prime": lambda it: any(each["length"] >= 6 for each in it.facts("prime")),
        "closed_home": lambda it: it.did("closed_home"),
        "mother": lambda it: it.did("mother"),
        "comeback": lambda it: any(
            each.facts("round", "mars") and _pips_behind(each) >= 50 for each in it.rounds
        ),
        "to_nil": lambda it: _to_nil(it, 5),
    },
    "billiards": {
        "double_pot": lambda it: it.did("double_pot"),
        "big_break": lambda it: any(each["count"] >= 2 for each in it.facts("break_pot")),
        "run": lambda it: any(_longest_run(each) >= 4 for each in it.rounds),
        "clean": lambda it: any(
            each.did("eight") and not each.facts("foul", "scratch") for each in it.rounds
        ),
        "comeback": lambda it: any(
            each.did("eight") and _on_the_eight_first(each) for each in it.rounds
        ),
        "seven_left": lambda it: it.did("eight", left=7),
        "break_and_run": lambda it: any(
            each.did("eight") and _shot_alone(each) for each in it.rounds
        ),
    },
    "fifty_one": {
        "joker_taken": lambda it: it.did("joker_taken"),
        "big_opening": lambda it: it.did("big_opening"),
        "long_run": lambda it: it.did("long_run"),
        "caught_all": lambda it: any(map(_caught_all, it.rounds)),
        "hand": lambda it: bool(it.facts("hand", "konkan")),
        "every_round": _every_round,
    },
}


def catalogue() -> dict[str, list[str]]:
    """Every feat's name as it is stored, by game, after the GENERAL ones."""
    by_game = {game: [f"{game}.{feat}" for feat in FEATS[game]] for game in GAMES if game in FEATS}
    return {GENERAL: list(MILESTONES), **by_game}


def feats_in(story: Story) -> list[str]:
    game = story.last.game
    return [f"{game}.{feat}" for feat, holds in FEATS.get(game, {}).items() if holds(story)]
