"""`#/drills`, `…/mistakes`, `…/<game>` and `…/progress`. A person's code may follow each.

`#/drills/for/<code>` is that person's `#/drills`. With no code, it is whoever was last active.
"""

from __future__ import annotations

from ....career.address import code_of
from ....drills.progress import trainees
from ... import router
from ...platform.device import people, store
from . import home, own_mistakes, progress, rated
from .parts import PUZZLE_GAMES


async def show(part: str = "", code: str = "", *_: str) -> None:
    everyone = trainees(store, people)
    person = next((each for each in everyone if code_of(each) == code), everyone[0])
    if part in ("", "for"):
        home.show(person, everyone)
    elif part == "progress":
        await progress.show(person, everyone)
    elif part == "mistakes":
        await own_mistakes.show(person)
    elif part in PUZZLE_GAMES:
        await rated.show(person, part)
    else:
        router.not_found()
