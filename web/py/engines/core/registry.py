"""The games, and the loading of their code. Nothing else outside a game's own files lists them."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from .errors import RecordError
from .plugin import GameRules
from .rules import Options, Rules, among

T = TypeVar("T")


class Listing(NamedTuple):
    """What lists of matches must know of a game without loading its code."""

    imports: bool = False  # whether its notation has a reader
    solo: tuple[str, ...] = ()  # the variants whose rules are `solo`
    guided: bool = False  # whether `guide/scripts` has its guided round
    board: bool = False  # whether it has an analysis board


# In the menu's order. A new game goes last, since an invitation names its game by position.
LISTINGS = {
    "dominoes": Listing(guided=True),
    "chess": Listing(imports=True, board=True, guided=True),
    "tawli": Listing(board=True, guided=True),
    "billiards": Listing(solo=("practice",), guided=True),
    "fifty_one": Listing(guided=True),
}
GAMES = tuple(LISTINGS)
STANDARD = "standard"

_ROOT = __name__.rsplit(".", 3)[0]


def in_pairs(variant: object) -> bool:
    """Whether opposite seats are a team. The name says so, so that no game's code is needed."""
    return str(variant).endswith("partners")


def plugin(layer: str, game: object, kind: type[T]) -> T:
    """Import a game's module in one layer, such as "bots", and give its `PLUGIN`."""
    if game not in GAMES:
        raise RecordError("unknown_game")
    name = f"{_ROOT}.{layer}.{game}"
    found = import_module(name).PLUGIN
    if not isinstance(found, kind):
        raise TypeError(f"{name}.PLUGIN must be a {kind.__name__}")
    return found


def game_of_day(day: int) -> str:
    """Whose turn it is to give the daily challenge. `day` counts from 1970."""
    return GAMES[day % len(GAMES)]


def game_rules(game: str) -> GameRules:
    return plugin("engines", game, GameRules)


def variants(game: str) -> Mapping[str, type[Rules[Any]]]:
    return game_rules(game).variants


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
    if not among(seats, kind.seat_counts):
        raise RecordError("bad_seats", allowed=kind.seat_counts)
    for name, value in options.items():
        option = kind.choices.get(name)
        if name != "variant" and not (option and option.allows(value)):
            raise RecordError("bad_option", option=name)
    defaults = {name: option.default for name, option in kind.choices.items() if option.filled_in}
    rules = kind(seats, {"variant": variant, **defaults, **options})
    rules.played_under = version or kind.version
    return rules


def recorded_rules(game: str, seats: int, options: Options, version: int) -> Rules[Any]:
    """As `rules_for`, for a saved set-up: an unknown variant or option means a newer release."""
    try:
        return rules_for(game, seats, options, version)
    except RecordError as error:
        well_formed = all(isinstance(value, (int, str)) for value in options.values())
        if error.reason == "bad_option" and well_formed:
            raise RecordError("newer_version") from None
        raise
