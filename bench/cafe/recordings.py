"""Matches played beforehand by the café's own referee, from which a database is filled.

Deals and rolls follow from a table's secret. So a table that is stored part of the way through a
recording takes the rest of its actions, and whoever plays them needs no engine.
"""

from __future__ import annotations

import random
import time
from itertools import cycle, islice
from typing import NamedTuple

from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.journal import ACT, Event, Journal
from joodi.online.server.outcome import TableEvent
from joodi_cafe.hosted import DAY_MS
from joodi_cafe.referee import CafeServer, TableSetup
from joodi_cafe.referee.summary import Summary, summary_of
from joodi_cafe.sodium import Sodium
from joodi_cafe.store.log_format import TABLE, Row, write_rows
from joodi_cafe.store.tables import Append
from support.probes import probe

LONGEST = 150  # actions; random play takes far more to finish some games than people do
SETUPS = {  # each variant with its seats
    "dominoes": [("standard", 2), ("partners", 4)],
    "chess": [("standard", 2)],
    "tawli": [("standard", 2), ("mahbousa", 2), ("thirty_one", 2), ("cube", 2)],
    "billiards": [("standard", 2), ("tournament", 2)],
    "fifty_one": [("standard", 2), ("hand", 4)],
}


class Stage(NamedTuple):
    """A table before an action, or after the last."""

    rows: int
    events: int
    summary: Summary


class Recording(NamedTuple):
    setup: TableSetup
    seeds: list[bytes]  # of the table's keys, by seat
    players: list[str]
    journal: Journal
    rows: list[Row]
    stages: list[Stage]
    actions: list[tuple[int, str]]  # each with its seat

    def stored(self, stage: int, room: str, players: list[str]) -> Append:
        """As a new table of these players, all of them away."""
        length, _, summary = self.stages[stage]
        rows, named = self.rows[:length], dict(zip(self.players, players))
        body = next(row.body for row in reversed(rows) if row.kind == TABLE)
        for old, new in named.items():
            body = body.replace(old, new)
        rows = [*(row for row in rows if row.kind != TABLE), Row(TABLE, None, body)]
        summary = summary._replace(
            names=[(named[player], name) for player, name in summary.names],
            standings={named[player]: each for player, each in summary.standings.items()},
        )
        setup, now = self.setup._replace(room=room), _now()
        members: dict[str, bool | None] = dict.fromkeys(players, True)
        return Append(setup, 0, rows, summary, (), None, now, now + DAY_MS, (), members, None)


def recordings(count: int) -> list[Recording]:
    """The games take turns, and so do each game's variants."""
    setups = {game: cycle(each) for game, each in SETUPS.items()}
    games = enumerate(islice(cycle(SETUPS), count))
    return [_record(game, *next(setups[game]), random.Random(number)) for number, game in games]


def _record(game: str, variant: str, seats: int, rng: random.Random) -> Recording:
    setup, now = TableSetup(rng.randbytes(16).hex(), game, 1, rng.randbytes(32)), _now()
    server = CafeServer.new(setup, "bench", seats, {"variant": variant}, 0)
    seeds = [rng.randbytes(32) for _ in range(seats)]
    players = [rng.randbytes(32).hex() for _ in range(seats)]
    rows = write_rows(_start(server, seeds, players, rng), None)
    live, stages, actions = server.table.live, [], list[tuple[int, str]]()
    assert live and live.referee.match
    match, journal = live.referee.match, live.journal
    while True:
        stages.append(Stage(len(rows), len(journal.events), summary_of(server.table)))
        if (seat := match.turn) is None or len(actions) == LONGEST:
            return Recording(setup, seeds, players, journal, rows, stages, actions)
        action = probe(game).random_action(match.view(seat), rng)
        live.act(Event(ACT, seat, action, 0, *signed(journal, seeds[seat], seat, action)), now)
        actions.append((seat, action))
        rows += write_rows(server.settle(now).events, journal.id)


def _start(
    server: CafeServer, seeds: list[bytes], players: list[str], rng: random.Random
) -> list[TableEvent]:
    """Everybody sits down, the match begins, and they all go away."""
    keys, now = [Sodium().public_key(seed).hex() for seed in seeds], _now()
    outcomes = [server.seat_owner(keys[0], players[0], "لاعب", now)]
    for key, player in zip(keys, players):
        hello = c.CafeHello("لاعب", 0, "", (), joining=True)
        outcomes.append(server.enter(key, key, player, hello, now))
        outcomes.append(server.hear(key, c.Share(0, rng.randbytes(32).hex()), now))
    outcomes.append(server.hear(keys[0], m.Start(), now))
    outcomes += [server.hear(key, c.Share(1, rng.randbytes(32).hex()), now) for key in keys]
    server.sessions.clear()
    return [event for each in (*outcomes, server.settle(now)) for event in each.events]


def signed(journal: Journal, seed: bytes, seat: int, action: str) -> tuple[int, str]:
    basis = len(journal.events)
    return basis, Sodium().sign(seed, journal.signed_text(ACT, seat, action, basis)).hex()


def _now() -> int:
    return int(time.time() * 1_000)
