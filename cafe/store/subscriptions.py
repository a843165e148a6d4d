"""Queries of the devices that asked for Web Push."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from .schema import cafe, subscriptions


class Subscription(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str
    language: str


def push_secret(connection: Connection) -> str:
    return str(connection.scalar(select(cafe.c.push_secret)))


def renew(connection: Connection, player: str, new: Subscription, now: int, most: int) -> None:
    """A browser has one endpoint, so it follows the key that gave it last."""
    connection.execute(delete(subscriptions).where(subscriptions.c.endpoint == new.endpoint))
    own = select(subscriptions.c.endpoint).where(subscriptions.c.player == player)
    oldest = own.order_by(subscriptions.c.renewed.desc()).offset(most - 1)
    connection.execute(delete(subscriptions).where(subscriptions.c.endpoint.in_(oldest)))
    connection.execute(insert(subscriptions).values(player=player, renewed=now, **new._asdict()))


def of_player(connection: Connection, player: str) -> list[Subscription]:
    query = select(*subscriptions.c[Subscription._fields]).where(subscriptions.c.player == player)
    return [Subscription(*row) for row in connection.execute(query)]


def remove(connection: Connection, player: str, endpoint: str | None = None) -> None:
    """With no endpoint, all of the player's."""
    query = delete(subscriptions).where(subscriptions.c.player == player)
    connection.execute(
        query if endpoint is None else query.where(subscriptions.c.endpoint == endpoint)
    )


def delete_older(connection: Connection, than: int) -> None:
    connection.execute(delete(subscriptions).where(subscriptions.c.renewed < than))
