"""A match of chess between two devices, for tests of what surrounds the café."""

from __future__ import annotations

import random
from functools import partial
from typing import Self

from joodi.online import messages as m
from joodi.online.journal import ACT
from support.cafe import take_turn, to_act
from support.cafe_client import CafeClient

NAMES = ("Amal", "Basim")


class ChessTable:
    def __init__(self, hers: str, his: str = "") -> None:
        """Each player's address of the café."""
        self.clients = [CafeClient(hers), CafeClient(his or hers)]
        self._rng = random.Random(1)

    async def __aenter__(self) -> Self:
        """The first time it opens the table; later it comes back from what was stored."""
        a, b = [await client.__aenter__() for client in self.clients]
        if a.tables:
            for client in self.clients:
                await client.reload(client.tables[0])
        else:
            hers = await a.open(NAMES[0], "chess", 2, {})
            await b.join(hers.invitation, NAMES[1])
            hers.command(m.Start())
        return self

    async def __aexit__(self, *_: object) -> None:
        for client in self.clients:
            await client.__aexit__()

    async def play(self, moves: int) -> None:
        """Returns once both devices have them all."""
        await self._until_level()
        for _ in range(moves):
            [client] = [each for each in self.clients if to_act(each.tables[0])]
            await take_turn(client, client.tables[0], self._rng)
            await self._until_level()

    def moves(self) -> list[int]:
        """How many each device has; -1 before the match."""
        return [_moves(client) for client in self.clients]

    async def _until_level(self) -> None:
        most = max(0, *self.moves())
        for client in self.clients:
            await client.until(partial(_has, client, most))


def _moves(client: CafeClient) -> int:
    log = client.tables[0].me.log
    return sum(event.kind == ACT for event in log.journal.events) if log and log.view else -1


def _has(client: CafeClient, moves: int) -> bool:
    return _moves(client) >= moves
