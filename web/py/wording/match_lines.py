"""A finished match in a few lines. It needs no browser."""

from __future__ import annotations

import re

from ..locales import digits, notation, own_words, separated, t
from ..match.match import FLAG, RESIGN
from ..storage.saved import Saved
from .phrases import day_of, name_of, names_of, score_line, text_of, title_of, verdict

# Endings that a file states. It seldom says that the loser resigned, so a row does not either.
STATED = (FLAG, "abandoned", "adjudication", "rules_infraction", "stated")


def lines_of(saved: Saved) -> list[str]:
    title, day = title_of(saved.game, saved.variant), day_of(saved.updated)
    if saved.solo:
        return [title, day]
    players = saved.players
    over = saved.turn is None
    outcome = verdict(players, saved.winners, saved.left) if over else t("history.unfinished")
    told = STATED if saved.imported else (*STATED, RESIGN)
    ending = text_of(saved.game, f"result.{saved.reason}") if saved.reason in told else ""
    names = names_of(players, saved.left)
    if saved.imported:
        # Names in a file have commas of their own.
        names = t("common.score_gap").join(name_of(players, seat) for seat in range(len(players)))
        event = saved.imported.event
        details = [own_words(event) if event else "", _stated_day(saved.imported.date), ending]
    else:
        details = [title, day, (ending or score_line(saved.scores)).replace(" ", "\u00a0")]
    lines = [outcome, names, separated(*details)]
    return list(filter(None, lines))


def _stated_day(date: str) -> str:
    """PGN writes "1972.07.??" where the day is unknown."""
    if known := re.fullmatch(r"(\d{4}(?:\.\d\d?){0,2})[.?]*", date, re.ASCII):
        return notation(digits("/".join(str(int(part)) for part in known[1].split("."))))
    return own_words(date) if date else ""
