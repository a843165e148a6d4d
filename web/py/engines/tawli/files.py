"""A match as a Jellyfish `.mat` file, which GNU Backgammon and others import."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..core import CHANCE, RecordError
from ..core.registry import STANDARD
from ..core.transcript import Transcript
from .cube import Cube
from .dice import is_turn
from .rules import Tawli
from .state import State

SUFFIX = ".mat"
VARIANTS = {STANDARD: Tawli, "cube": Cube}  # those that the format can hold
COLUMN = 28
NAME_BYTES = 31  # gnubg cuts a longer name, even within a letter
CUBE_WORDS = {"take": " Takes", "drop": " Drops"}
_DATE = re.compile(r"[0-9]{4}\.[0-9]{2}\.[0-9]{2}")

Entry = tuple[int, str]  # the seat, whose column it goes in, and the text


def write(transcript: Transcript) -> str:
    """A round that was resigned or is still under way is left without an end."""
    variant = str(transcript.options.get("variant", STANDARD))
    if variant not in VARIANTS:
        raise RecordError("not_in_mat", what="variant")
    rules = VARIANTS[variant](2, transcript.options)
    if transcript.position is not None:
        raise RecordError("not_in_mat", what="position")
    names = [_name(name, seat) for seat, name in enumerate(transcript.names)]
    lines, scores = [f" {transcript.options['target']} point match"], rules.start().scores
    if _DATE.fullmatch(date := transcript.tags.get("Date", "")):
        lines[:0] = [f'; [EventDate "{date}"]', ""]
    for entries, state in _rounds(rules, transcript):
        first, second = (f"{name} : {score}" for name, score in zip(names, scores))
        lines += ["", f" Game {state.round}", f" {first:<{COLUMN + 3}} {second}", *_rows(entries)]
        if state.ending:
            points = state.scores[state.mover] - scores[state.mover]
            wins = f"Wins {points} point{'s' * (points > 1)}"
            # After a drop in the left column, gnubg takes the right one's win only from that row.
            row = lines.pop() if state.mover > entries[-1][0] else ""
            lines.append(row.ljust(6 + COLUMN * state.mover) + wins)
        scores = state.scores
    return "\n".join(lines) + "\n"


def _rounds(rules: Tawli, transcript: Transcript) -> Iterator[tuple[list[Entry], State]]:
    """What was done in each round, and how it stood at the end."""
    state = rules.start()
    entries: list[Entry] = []
    for seat, action in transcript.steps:
        if seat == CHANCE:
            state = rules.resolve(state, action)
        elif is_turn(action) or action in ("double", "roll", *CUBE_WORDS):
            state = rules.apply(state, seat, action)
            if action != "roll":
                entries.append((seat, _entry(state, action)))
            if state.ending:
                yield entries, state
                entries = []
    if entries:
        yield entries, state


def _entry(after: State, action: str) -> str:
    if after.last and is_turn(action):
        dice, hops = after.last.dice, after.last.hops
        ways = (f" {hop.source}/{hop.target}{'*' * bool(hop.effect)}" for hop in hops)
        return f"{max(dice)}{min(dice)}:{''.join(ways)}"
    return CUBE_WORDS.get(action, f" Doubles => {2 * after.cube}")


def _rows(entries: list[Entry]) -> Iterator[str]:
    texts = [""] * entries[0][0] + [text for _, text in entries] + [""]
    for number, (left, right) in enumerate(zip(texts[::2], texts[1::2]), 1):
        yield f"{number:>3}) {left:<{COLUMN - 1}} {right}".rstrip()


def _name(name: str, seat: int) -> str:
    """Without the marks that mean something in the file."""
    kept = "".join(c if c.isprintable() and c not in ':;,#"[]()' else " " for c in name)
    cut = " ".join(kept.split()).encode()[:NAME_BYTES].decode(errors="ignore").strip()
    return cut or f"Player {seat + 1}"
