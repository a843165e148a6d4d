"""Tells a player who is away that a table waits for them."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable

from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.messages import CALLS
from joodi.online.cafe.pace import is_slow

from ..hosted import Done
from .notice import Notice

REMEMBERED = 10_000  # players at tables
LIVE_KEEP = 600  # s after which a live table's call is stale
MAX_NAMES = 3


class TableCalls:
    """One of `Hosting.observers`."""

    def __init__(self, notify: Callable[[str, Notice], None]) -> None:
        self._notify = notify
        # By a key at a table, its last call: a connection that keeps failing repeats none.
        self._told: OrderedDict[str, tuple[str, int, int]] = OrderedDict()

    def __call__(self, done: Done, cut_off: set[str]) -> None:
        if not done.before:
            return  # its owner is about to enter
        table = done.server.table
        for key, person in table.lobby.people.items():
            player = table.players[key]
            standing = done.after.standings.get(player, "")
            if person.here or standing not in CALLS:
                continue
            since = table.live.since if table.live and standing == "turn" else 0
            call = standing, table.number, since
            new = standing != done.before.standings.get(player) or key in cut_off
            if new and self._told.get(key) != call:
                self._remember(key, call)
                self._notify(player, _notice(done, player, standing))

    def _remember(self, key: str, call: tuple[str, int, int]) -> None:
        self._told[key] = call
        self._told.move_to_end(key)
        if len(self._told) > REMEMBERED:
            self._told.popitem(last=False)


def _notice(done: Done, player: str, standing: str) -> Notice:
    setup, lobby = done.server.setup, done.server.table.lobby
    seated = sum(isinstance(key, str) for key in lobby.seats)
    others = [name for each, name in done.after.names[:seated] if name and each != player]
    route = f"#/join/{CafeInvitation(setup.room, setup.game).code()}"
    facts = {"game": setup.game, "names": " · ".join(others[:MAX_NAMES])}
    notice = Notice(standing, route, facts)
    lasting = is_slow(lobby.timer) or standing == "result"
    return notice if lasting else notice._replace(keep_seconds=LIVE_KEEP)
