"""What a pad's sides and seats are called, and where its match stands."""

from __future__ import annotations

from collections.abc import Sequence

from ....locales import listing, notation, number, own_words, t
from ....match import Player
from ....score_pad.pad import Pad
from ....wording.scorecards import PAIRS, side_name, together
from ....wording.short_names import shortened


def short_names(pad: Pad) -> list[str]:
    return [each.name for each in shortened([Player(name) for name in pad.names])]


def side(pad: Pad, at: int) -> str:
    if pad.scoring.pairs:
        return t(f"dominoes.{PAIRS[at]}")
    return side_name(short_names(pad), pad.sides, at)


def partners(pad: Pad, at: int) -> str:
    return together(short_names(pad)[at::2]) if pad.scoring.pairs else ""


def unnamed_seat(pairs: bool, seat: int) -> str:
    if pairs:
        return f"{t(f'dominoes.{PAIRS[seat % 2]}')} {number(seat // 2 + 1)}"
    return t("common.player", number=seat + 1)


def seat(pad: Pad, at: int) -> str:
    name = short_names(pad)[at]
    return own_words(name) if name else unnamed_seat(pad.scoring.pairs, at)


def signed(points: int) -> str:
    return notation(f"+{number(points)}") if points > 0 else number(points)


def figures(pad: Pad, points: Sequence[int]) -> str:
    return t("common.comma").join(f"{side(pad, at)} {number(it)}" for at, it in enumerate(points))


def progress(pad: Pad) -> str:
    now = pad.score.rounds + 1
    if pad.scoring.option == "rounds":
        if now > pad.goal:
            return t("score_pad.extra_round")
        return t("score_pad.round_of", round=now, rounds=pad.goal)
    if pad.goal <= 1:
        return t("score_pad.one_round")
    said = t("score_pad.round_to", round=now, goal=pad.goal)
    return listing([said, t("score_pad.crawford")]) if pad.crawford_at(len(pad.lines)) else said
