"""Make the billiards challenges: `python -m datagen.billiards.levels`.

Tables are drawn by seed until one can be solved with shots that forgive a person's errors.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path
from typing import Any, NamedTuple, cast

from joodi import Match, challenges
from joodi.bots import Effort, choose
from joodi.bots.billiards.search import Search
from joodi.bots.billiards.skill import SKILLS
from joodi.challenges import LOST, PLAYING, WON, Level
from joodi.engines.billiards.angles import TURN, bearing, direction
from joodi.engines.billiards.pots import bank_lines, clear, toward
from joodi.engines.billiards.rules import Billiards
from joodi.engines.billiards.shot import Shot
from joodi.engines.billiards.simulation import CUSHION, Run
from joodi.engines.billiards.table import CUE, GROUPS, LENGTH, POCKETS, WIDTH, Spot, in_the_way
from joodi.engines.core import Chance

TARGET = Path(__file__).parents[2] / "web/py/challenges/levels/billiards.json"
POWER_SLACK = 0.08
HARD_LEVELS, WEAK_TRIES = 10, 40
WITH_RULES = ("own", "escape", "kick", "eight")  # the other kinds are on the practice table
SWEPT = {"bank": 1, "combo": 0, "kick": 1, "escape": 1}  # with the cushions before the pot

# The least length of a bank's line, which counts the way twice, and the cut.
BANKS = {"banked": (20_000, 0), "cut_bank": (24_000, 2000), "long_bank": (42_000, 0)}


class Recipe(NamedTuple):
    kind: str
    balls: tuple[int, ...]
    slack: int  # each shot of the solution may be off by so many hundredths of a degree
    spare: int = 0  # shots allowed over par
    lesson: str = ""
    layout: str = "scattered"
    hand: bool = False


def solids(number: int, *others: int) -> tuple[int, ...]:
    return (*range(1, number + 1), *others)


RECIPES = (
    Recipe("pot", (1,), 200, 2, "aim"),
    Recipe("pot", (3,), 70, 2, "cut"),
    Recipe("own", (2, 8, 10, 11, 12), 80, lesson="groups"),
    Recipe("pot", (5,), 100, 0, "spin", "lined"),
    Recipe("own", (4, 8, 9, 13, 14, 15), 120, lesson="hand", layout="snookered", hand=True),
    Recipe("escape", (6, 8, 11), 150, lesson="foul", layout="snookered"),
    Recipe("eight", (8, 9, 12), 80, lesson="eight"),
    Recipe("clear", solids(2), 60, 2, "position"),
    Recipe("bank", (7,), 25, lesson="bank", layout="banked"),
    Recipe("combo", (1, 9), 60, lesson="combo", layout="lined"),
    Recipe("clear", solids(3), 40, 2),
    Recipe("eight", solids(1, 8, 10, 14, 15), 40),
    Recipe("kick", (2, 8, 13), 60, lesson="kick", layout="snookered"),
    Recipe("clear", solids(4), 30, 1),
    Recipe("bank", (3, 11), 20, layout="cut_bank"),
    Recipe("eight", solids(3, 8, 9, 10, 11, 12), 25),
    Recipe("combo", (4, 12, 6), 20),
    Recipe("clear", solids(5), 25, 1),
    Recipe("clear", solids(6), 20, 1),
    Recipe("eight", solids(5, 8, 9, 11, 13, 14, 15), 20),
    Recipe("bank", (14, 2, 6), 12, layout="long_bank"),
    Recipe("clear", solids(7), 20, 1),
    Recipe("clear", solids(7, 9, 10), 15),
    Recipe("eight", tuple(range(1, 16)), 15, hand=True),
)


def ahead(start: tuple[float, float], angle: int, length: float) -> Spot:
    x, y = direction(angle)
    return round(start[0] + x * length), round(start[1] + y * length)


def layout(recipe: Recipe, chance: Chance) -> dict[int, Spot] | None:
    order = (*recipe.balls, CUE)
    lying = {
        ball: (700 + chance.below(LENGTH - 1400), 700 + chance.below(WIDTH - 1400))
        for ball in order
    }
    pocket = chance.pick(POCKETS)
    angle = bearing(*pocket.inward) + TURN // 2 - 1500 + chance.below(3000)
    if recipe.layout in ("lined", "snookered"):
        lying[order[0]] = ahead(pocket.mouth, angle, 600 + chance.below(900))
    if recipe.layout == "lined":
        for before, ball in zip(order, order[1:]):
            lying[ball] = ahead(lying[before], angle, 2200 + chance.below(1500))
    if recipe.layout in BANKS:
        shortest, cut = BANKS[recipe.layout]
        lines = bank_lines(tuple(lying.get(ball) for ball in range(16)), order[0])
        line = next((line for line in lines if 0 < line.length - shortest < 8_000), None)
        if line is None:
            return None
        lying[CUE] = ahead(line.ghost, bearing(*line.heading) + TURN // 2 + cut, 1500)
    heading, length = toward(lying[CUE], lying[order[0]])
    if recipe.layout == "snookered":
        lying[order[-2]] = ahead(lying[CUE], bearing(*heading), length * 0.4)
    balls = tuple(lying.get(ball) for ball in range(16))
    on_table = all(300 < x < LENGTH - 300 and 300 < y < WIDTH - 300 for x, y in lying.values())
    if not on_table or any(in_the_way(balls, b, *spot) is not None for b, spot in lying.items()):
        return None
    if recipe.layout == "scattered" and not clear(balls, order[0], lying[CUE], heading, length):
        return None
    return lying if length > 1800 else None


def drafted(number: int, recipe: Recipe, lying: dict[int, Spot]) -> Level:
    position: dict[str, Any] = {"balls": dict(sorted(lying.items()))}
    options: dict[str, Any] = {"variant": "practice", "free_hand": False}
    if recipe.kind in WITH_RULES:
        position["groups"], options = list(GROUPS), {}
    if recipe.hand:
        position["hand"] = "anywhere"
    own = sum(ball <= 8 for ball in recipe.balls)
    par = {"clear": len(recipe.balls), "eight": own}.get(recipe.kind, 1)
    goal = {"kind": recipe.kind, "count": par + recipe.spare, "par": par}
    text = json.dumps(position, separators=(",", ":"))
    return Level(
        "billiards", f"billiards-{number}", goal, [], text, options=options, lesson=recipe.lesson
    )


def works(level: Level, match: Match, shot: Shot) -> bool:
    """Whether the shot meets the goal, or pots on the way there."""
    at = len(match.steps) - 1
    match.play(str(shot))
    standing = challenges.judge(level, match).state
    good = standing == WON or (standing == PLAYING and bool(match.state.last.pots))
    match.rewind(at)
    return good


def forgiving(level: Level, match: Match, shot: Shot, slack: int) -> bool:
    return all(
        works(level, match, Shot(shot.angle + off, round(shot.power * scale), *shot[2:]))
        for off in (0, slack, -slack, slack // 2, -slack // 2)
        for scale in (1, 1 - POWER_SLACK, 1 + POWER_SLACK)
    )


def planned(level: Level, match: Match) -> Iterator[tuple[list[str], Shot]]:
    """Level 5's plans with a steady hand, each with the actions that come before its shot."""
    rules, state = cast(Billiards, match.rules), match.state
    for plan in Search(rules, state, Effort(5, Chance("")), SKILLS[5].work).plans(bool(state.hand)):
        cue, call = plan.state.balls[CUE], plan.state.call
        placing = [f"place {cue[0]} {cue[1]}"] if state.hand and cue else []
        # A level of one shot needs no spin, but for the one that teaches it.
        shot = plan.shot if level.goal["par"] > 1 else Shot(*plan.shot[:2])
        if level.lesson == "spin":
            shot = Shot(shot.angle, 140, 0, -40)
        yield placing + ([f"call {call.pocket}"] if call else []), shot


def swept(level: Level, match: Match) -> Iterator[tuple[list[str], Shot]]:
    """The middle of each fan of plain shots that work, with no more cushions than need be."""
    kind, (cue, *others) = level.goal["kind"], (spot for spot in match.state.balls if spot)
    angles = range(0, TURN, 20)
    if kind not in WITH_RULES:
        nearest = bearing(*min((toward(cue, spot) for spot in others), key=lambda way: way[1])[0])
        angles = range(nearest - 1200, nearest + 1200, 8)
    for power in (160, 240):
        fan = [Shot(angle % TURN, power) for angle in angles]
        for good, group in groupby(fan, lambda shot: works(level, match, shot)):
            shots = list(group)
            if good and _cushions(match, middle := shots[len(shots) // 2]) == SWEPT[kind]:
                yield [], middle


def _cushions(match: Match, shot: Shot) -> int:
    """Those that the cue ball meets before a ball, and those that a potted ball meets."""
    run = Run(match.state.balls, shot)
    potted = dict(run.outcome().pots)
    contact = min(legs[0][0] for ball, legs in run.legs.items() if ball != CUE)
    return sum(
        each.kind == CUSHION and (each.ball in potted or each.time < contact)
        for each in run.impacts
    )


def solved(level: Level, recipe: Recipe) -> list[str] | None:
    match = challenges.start(level)
    while challenges.judge(level, match).state == PLAYING:
        at = len(match.steps) - 1
        for actions, shot in (swept if recipe.kind in SWEPT else planned)(level, match):
            for action in actions:
                match.play(action)
            needless = level.lesson == "spin" and works(level, match, Shot(*shot[:2]))
            if not needless and forgiving(level, match, shot, recipe.slack):
                match.play(str(shot))
                break
            match.rewind(at)
        else:
            return None
    actions = [entry.action.partition(" = ")[0] for entry in match.record.log]
    return actions if challenges.judge(level, match).stars == 3 else None


def weakest_wins(level: Level, seed: int) -> bool:
    match = challenges.start(level)
    while (standing := challenges.judge(level, match).state) == PLAYING:
        match.play(choose("billiards", match.view(0), 1, f"weak {seed}:{len(match.steps)}"))
    return standing != LOST


def made(number: int, recipe: Recipe) -> Level:
    hard = number > len(RECIPES) - HARD_LEVELS
    tables = (layout(recipe, Chance(f"billiards {number}", attempt)) for attempt in count())
    drafts = (drafted(number, recipe, lying) for lying in tables if lying)
    return next(
        replace(level, solution=solution)
        for level in drafts
        if (solution := solved(level, recipe))
        and not (hard and any(weakest_wins(level, seed) for seed in range(WEAK_TRIES)))
    )


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    lines = []
    for number, recipe in enumerate(RECIPES, 1):
        fields = vars(made(number, recipe))
        print(fields["id"], *fields["solution"], sep="; ", flush=True)
        kept = ("id", "goal", "solution", "position", "options", "lesson")
        lines.append(json.dumps({k: fields[k] for k in kept if fields[k]}, separators=(",", ":")))
    TARGET.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
