"""What is wrong with a game in another program's notation."""

from __future__ import annotations

from ..engines.core import RecordError
from ..locales import has, listing, notation, own_words, t
from .phrases import problem


def file_problem(error: RecordError, game: str) -> str:
    facts = error.facts
    if error.reason != "bad_game":
        return problem(error, game)
    keys = [f"{game}.{kind}.{facts['cause']}" for kind in ("cause", "refusal")]
    names = [own_words(str(facts[side])) for side in ("white", "black") if facts[side]]
    parts = (
        t("history.game_number", number=facts["number"]),
        t("common.score_gap").join(names),
        notation(str(facts["move"])) if facts["move"] else "",
    )
    where = listing(filter(None, parts))
    return f"{where}: {t(next(filter(has, keys), f'{game}.cause.unreadable'))}"
