"""What the drills' pages share."""

from __future__ import annotations

from collections.abc import Sequence

from ....career.address import code_of
from ....engines.core.registry import GAMES
from ....locales import own_words, t
from ....storage.person import Person
from ... import router
from ...platform import bundles
from ...widgets.controls import choices
from ...widgets.markup import Child

PUZZLE_GAMES = [game for game in GAMES if bundles.file_of(f"{game}-puzzles")]


def route(part: str, person: Person) -> str:
    return f"#/drills/{part}/{code_of(person)}"


def who(part: str, person: Person, everyone: Sequence[Person]) -> Child:
    """Where several people use the device, a button for each. Their order never changes."""
    if len(everyone) < 2:
        return None
    by_code = {code_of(each): each for each in sorted(everyone, key=lambda each: each.key)}
    offered = [
        (code, own_words(each.name) if each.name else t("drills.unnamed"))
        for code, each in by_code.items()
    ]

    def choose(code: str) -> None:
        router.go(route(part, by_code[code]), replace=True)

    return choices("who", t("drills.who"), offered, code_of(person), choose)
