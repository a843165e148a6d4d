"""Which of a group's screens a route opens."""

from __future__ import annotations

import re

from ....engines.core import RecordError
from ....engines.core.registry import GAMES
from ....locales import t
from ....wording.phrases import problem
from ... import router
from ..cafe import connection
from . import joining, new_table, review, screen
from .place import following

_ID = re.compile("[0-9a-f]{32}")


async def show(first: str = "", part: str = "", detail: str = "") -> None:
    if first not in ("new", "join") and not _ID.fullmatch(first):
        router.not_found()
        return
    try:
        async with connection.cafe_line() as line:
            if first in ("new", "join"):
                await (joining.create if first == "new" else joining.join)(line)
                return
            async with following(line, first) as place:
                if not await screen.arrive(place):
                    return
                if part in GAMES:
                    await new_table.show(place, part, detail if _ID.fullmatch(detail) else "")
                elif part == "match":
                    await review.show(place, detail)
                else:
                    await screen.show(place, part, detail)
                screen.shut_out(place)
    except RecordError as error:
        full = error.reason == "storage_full"
        router.message(t("groups.group"), t("home.no_storage") if full else problem(error))
