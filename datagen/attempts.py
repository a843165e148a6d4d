"""What the makers of challenge levels share: trying a level, and writing a game's list."""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from joodi import Match, challenges
from joodi.challenges import PLAYING, WON, Level, Standing
from support.policies import Policy, bot

LEVELS = Path(__file__).parent.parent / "web/py/challenges/levels"


class Attempt(NamedTuple):
    standing: Standing
    actions: list[str]
    match: Match


def attempt(level: Level, policy: Policy, seed: str = "solution") -> Attempt:
    match, actions = challenges.start(level), []
    while (standing := challenges.judge(level, match)).state == PLAYING:
        if match.turn == level.seat:
            actions.append(policy(match.view(level.seat), f"{seed}:{len(match.steps)}"))
            match.play(actions[-1])
        else:
            match.play(challenges.reply(level, match))
    return Attempt(standing, actions, match)


def too_easy(level: Level, tries: int, most_wins: int) -> bool:
    """Whether the level-1 bot wins more than so many of its tries."""
    wins = 0
    for number in range(tries):
        wins += attempt(level, bot(1), f"weakest {number}").standing.state == WON
        if wins > most_wins:
            return True
    return False


def make_levels(game: str, count: int, make: Callable[[int], Level]) -> None:
    """The command: makes the levels that the file lacks, and saves after each."""
    parser = argparse.ArgumentParser(description=f"Make the challenge levels of {game}.")
    parser.add_argument("--keep", type=int, default=count, help="0 remakes all: a bot changed")
    parser.add_argument("--seconds", type=float, default=float("inf"))
    args = parser.parse_args()
    path, deadline = LEVELS / f"{game}.json", time.monotonic() + args.seconds
    made = json.loads(path.read_text())[: args.keep] if path.exists() else []
    while len(made) < count and time.monotonic() < deadline:
        level = make(len(made) + 1)
        blank = asdict(Level(game, "", {}, []))
        made.append({name: value for name, value in asdict(level).items() if value != blank[name]})
        lines = ",\n".join(json.dumps(each, separators=(",", ":")) for each in made)
        path.write_text(f"[\n{lines}\n]\n")
        print(level.id, level.goal, f"{len(level.solution)} actions", flush=True)
