"""The games, in the menu's order. Nothing else outside a game's own files names one."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from .errors import RecordError
from .rules import Options, Rules, Value

GAMES = ("dominoes", "chess", "tawli", "billiards", "fifty_one")
STANDARD = "standard"

_ROOT = __name__.rsplit(".", 3)[0]


def part(layer: str, game: object) -> ModuleType:
    """A game's module in one layer, such as "bots". Its code loads only now."""
    if game not in GAMES:
        raise RecordError("unknown_game")
    return import_module(f"{_ROOT}.{layer}.{game}")


def variants(game: str) -> Mapping[str, type[Rules[Any]]]:
    found: Mapping[str, type[Rules[Any]]] = part("engines", game).VARIANTS
    return found


def rules_for(
    game: str, seats: int | None, options: Options, version: int | None = None
) -> Rules[Any]:
    """Check a set-up, and fill in its defaults. `version` picks older rules than today's."""
    variant = options.get("variant", STANDARD)
    kind = variants(game).get(variant) if isinstance(variant, str) else None
    if kind is None:
        raise RecordError("bad_option", option="variant")
    if version is not None and version > kind.version:
        raise RecordError("newer_version")
    seats = kind.seat_counts[0] if seats is None else seats
    if not _among(seats, kind.seat_counts):
        raise RecordError("bad_seats", allowed=kind.seat_counts)
    for name, value in options.items():
        option = kind.choices.get(name)
        if name != "variant" and not (option and _among(value, option.choices)):
            raise RecordError("bad_option", option=name)
    defaults = {name: option.default for name, option in kind.choices.items()}
    rules = kind(seats, {"variant": variant, **defaults, **options})
    rules.played_under = version or kind.version
    return rules


def recorded_rules(game: str, seats: int, options: Options, version: int) -> Rules[Any]:
    """For a set-up that Joodi wrote: a variant or option unknown here is a later release's."""
    try:
        return rules_for(game, seats, options, version)
    except RecordError as error:
        well_formed = all(isinstance(value, (int, str)) for value in options.values())
        if error.reason == "bad_option" and well_formed:
            raise RecordError("newer_version") from None
        raise


def _among(value: object, choices: tuple[Value, ...]) -> bool:
    # True == 1 and 2.0 == 2, but neither would be written back the same.
    return any(type(value) is type(choice) and value == choice for choice in choices)
