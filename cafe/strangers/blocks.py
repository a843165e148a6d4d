"""Queries of who never wants to meet whom again."""

from __future__ import annotations

from sqlalchemy import Connection, delete, func, insert, select

from joodi.online.cafe.strangers import MAX_BLOCKS, Blocked

from ..store.results import lock_venues
from .schema import blocks, seekers


def set_block(connection: Connection, player: str, other: str, name: str, on: bool) -> None:
    """Past `MAX_BLOCKS`, the oldest goes."""
    lock_venues(connection)
    own = blocks.c.player == player
    number = (connection.scalar(select(func.max(blocks.c.number)).where(own)) or 0) + 1
    connection.execute(delete(blocks).where(own, blocks.c.blocked == other))
    if on:
        row = {"player": player, "blocked": other, "number": number, "name": name}
        connection.execute(insert(blocks), row)
        oldest = select(blocks.c.number).where(own).order_by(blocks.c.number.desc())
        connection.execute(
            delete(blocks).where(own, blocks.c.number.in_(oldest.offset(MAX_BLOCKS)))
        )


def remove(connection: Connection, player: str, number: int) -> None:
    lock_venues(connection)
    connection.execute(delete(blocks).filter_by(player=player, number=number))


def of_player(connection: Connection, player: str) -> dict[str, Blocked]:
    """By the other's key, the latest first."""
    query = select(blocks).filter_by(player=player).order_by(blocks.c.number.desc())
    return {row.blocked: Blocked(row.number, row.name) for row in connection.execute(query)}


def among_seekers(connection: Connection) -> set[tuple[str, str]]:
    waiting = select(seekers.c.player)
    both = blocks.c.player.in_(waiting), blocks.c.blocked.in_(waiting)
    return {(row.player, row.blocked) for row in connection.execute(select(blocks).where(*both))}
