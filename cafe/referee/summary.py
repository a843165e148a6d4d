"""What a list of tables shows of one, kept beside its log so that listing loads none."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from joodi.online.cafe.messages import Listed
from joodi.online.cafe.pace import NO_LIMIT
from joodi.online.lobby import EMPTY

from .state import CafeState


class Summary(NamedTuple):
    variant: str
    timer: int
    move_due: int | None  # at a slow table with a limit
    names: list[tuple[str, str]]  # lasting keys with their names, the seated first
    standings: dict[str, str]  # by lasting key, for all who are to see the table in their list
    shown: Sequence[Any] = ()  # to its venue

    @classmethod
    def read(cls, plain: list[Any]) -> Summary:
        variant, timer, move_due, names, standings, *more = plain
        return cls(
            variant, timer, move_due, [(each[0], each[1]) for each in names], standings, *more
        )

    def listed(self, room: str, game: str, player: str, changed: int, now: int) -> Listed:
        others = [name for each, name in self.names if each != player]
        left = None if self.move_due is None else max(0, self.move_due - now)
        standing, idle = self.standings[player], max(0, now - changed)
        return Listed(room, game, self.variant, standing, others, self.timer, left, idle)


def summary_of(table: CafeState) -> Summary:
    lobby, live = table.lobby, table.live
    limited = table.playing and table.slow and lobby.timer != NO_LIMIT
    keys = [*(key for key in lobby.seats if isinstance(key, str)), *lobby.watchers]
    standings = {player: standing(table, key) for key, player in table.players.items()}
    return Summary(
        str(lobby.options["variant"]),
        lobby.timer,
        live.turn_since + 1_000 * lobby.timer if live and limited else None,
        [*((table.players[key], lobby.people[key].name) for key in keys), *table.expected.items()],
        {player: each for player, each in standings.items() if each}
        | dict.fromkeys(table.expected, "start"),
        table.shown,
    )


def standing(table: CafeState, key: str) -> str:
    """One of `STANDINGS`, or blank if the table holds nothing more for this key."""
    lobby, live = table.lobby, table.live
    inside = key in lobby.people and not table.closed
    if inside and live and (match := live.referee.match) and table.playing:
        if key not in lobby.seats:
            return "watching"
        if (seat := lobby.seats.index(key)) not in live.referee.contributors:
            return "replaced" if match.may_return(seat) else "watching"
        return "turn" if match.turn == seat else "waiting"
    if table.owed(key):
        return "result"
    if not inside:
        return ("closed" if table.closed else "removed") if key in table.untold else ""
    if live and not table.listed_when_over:
        return ""
    if live:
        asked = key in lobby.seats and any(each.ready for each in lobby.seated)
        return "rematch" if asked and not lobby.people[key].ready else "over"
    ready = key == table.owner and EMPTY not in lobby.seats and not table.absent
    return "start" if ready else "lobby"
