"""Names, errors and results as sentences. They need no browser."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from typing import Any

from ..engines.core import IllegalAction, RecordError, Result
from ..engines.core.registry import STANDARD
from ..locales import digits, has, listing, notation, number, own_words, separated, t
from ..match import Player
from ..regulars.cast import character

LONGEST_NAME = 48  # as shown; a link or a file may hold any length


def name_of(players: Sequence[Player], seat: int, left: Collection[int] = ()) -> str:
    """A seat in `left` was taken over by a bot, and is named as "Bot for Ali"."""
    if seat not in left:
        return own_name(players, seat, left)
    return about("common.bot_for", players, seat, left)


def bare_name(players: Sequence[Player], seat: int, left: Collection[int] = ()) -> str:
    """`name_of` for a screen that shows the seat's face, which marks a regular as a computer."""
    who = None if players[seat].name.strip() else character(players, seat, left)
    return t(f"regulars.{who}.name") if who else name_of(players, seat, left)


def own_name(players: Sequence[Player], seat: int, left: Collection[int] = ()) -> str:
    """Who sat down at this seat, whether or not a bot has taken it since."""
    if name := players[seat].name.strip():
        return own_words(name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…")
    if who := character(players, seat, left):
        return regular_name(who)
    return t("regulars.you") if is_you(players, seat, left) else t("common.player", number=seat + 1)


def regular_name(who: str) -> str:
    return t("regulars.marked", name=t(f"regulars.{who}.name"))


def is_you(players: Sequence[Player], seat: int, left: Collection[int] = ()) -> bool:
    """Whether the seat is the only person's, and has no name. Its name is then "You"."""
    people = [each for each, player in enumerate(players) if not player.bot or each in left]
    return people == [seat] and not players[seat].name.strip()


def about(key: str, players: Sequence[Player], seat: int, left: Collection[int] = ()) -> str:
    """A text with a `{name}`, or its wording in `regulars.you.<key>` where that name is "You"."""
    if is_you(players, seat, left):
        return t(f"regulars.you.{key}")
    return t(key, name=own_name(players, seat, left))


def names_of(players: Sequence[Player], left: Collection[int] = ()) -> str:
    return listing(name_of(players, seat, left) for seat in range(len(players)))


def title_of(game: str, variant: object = STANDARD) -> str:
    name = t(f"{game}.name")
    return name if variant == STANDARD else separated(name, t(f"{game}.variant.{variant}"))


def text_of(game: str, key: str, /, **facts: object) -> str:
    """A game's own text for this key, else the common one."""
    return t(f"{game}.{key}" if has(f"{game}.{key}") else f"common.{key}", **facts)


def refusal(game: str, error: IllegalAction) -> str:
    key = f"refusal.{error.reason}"
    known = has(f"{game}.{key}") or has(f"common.{key}")
    return (
        text_of(game, key, **shown_facts(error.facts)) if known else t("common.refusal.unreadable")
    )


def problem(error: RecordError, game: str | None = None) -> str:
    """`game`, where it is known, can name what is wrong with a position."""
    for key in (f"{game}.fault.{error.facts.get('fault')}", f"{game}.error.{error.reason}"):
        if game and has(key):
            return t(key, **shown_facts(error.facts))
    key = f"common.error.{error.reason}"
    return t(key, **shown_facts(error.facts)) if has(key) else t("common.error.unreadable")


def shown_facts(facts: dict[str, Any]) -> dict[str, object]:
    def shown(value: Any) -> object:
        if isinstance(value, (list, tuple)):
            # Isolate each item, so that the list follows the sentence's direction. The word
            # joiner keeps "6-4" on one line.
            return listing(notation(str(each).replace("-", "-\u2060")) for each in value)
        return notation(value) if isinstance(value, str) else value

    return {name: shown(value) for name, value in facts.items()}


def verdict(players: Sequence[Player], winners: Sequence[int], left: Collection[int] = ()) -> str:
    if len(winners) in (0, len(players)):
        return t("common.drawn")
    if any(is_you(players, seat, left) and seat not in left for seat in winners):
        return t("regulars.you.won", count=len(winners))
    names = (name_of(players, seat, left) for seat in winners)
    return t("common.won", name=t("common.and").join(names))


def verdict_for(
    players: Sequence[Player], winners: Sequence[int], left: Collection[int], here: Sequence[int]
) -> str:
    """`verdict`, said to the player if just one is `here`. It goes beside the winners' faces."""
    if len(here) != 1 or here[0] in left or len(winners) in (0, len(players)):
        return verdict(players, winners, left)
    if here[0] in winners:
        return t("regulars.you.won", count=len(winners))
    names = (bare_name(players, seat, left) for seat in winners)
    return t("regulars.you.lost", name=t("common.and").join(names))


def why_ended(game: str, result: Result) -> str:
    drawn = f"{game}.result.{result.reason}_drawn"
    if not result.winners and has(drawn):
        return t(drawn)
    return text_of(game, f"result.{result.reason}")


def day_of(ms: int) -> str:
    return notation(digits("/".join(map(str, time.localtime(ms // 1000)[:3]))))


def score_line(scores: Sequence[float]) -> str:
    """It follows the page's direction, so that each score lines up with its name."""
    return t("common.score_gap").join(map(number, scores))
