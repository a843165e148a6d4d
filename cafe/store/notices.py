"""What workers tell each other, by NOTIFY. A notice only names what has changed."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable

from sqlalchemy import Connection, bindparam, func, select

from .database import WAIT, Database

CHANNEL = "joodi"
RETRY = 1.0  # s
log = logging.getLogger(__name__)

_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("notice")))


def tell(connection: Connection, kind: str, worker: str, named: str) -> None:
    """The other workers hear it at the commit. The one that tells does not."""
    if connection.dialect.name == "postgresql":
        connection.execute(_NOTIFY, {"notice": f"{kind} {worker} {named}"})


async def listen(
    database: Database, hear: Callable[[str], None], missed: Callable[[], None]
) -> None:
    """Until cancelled. `missed` is called whenever some may have gone unheard."""
    import psycopg  # only the extra `postgres` has it

    url = database.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(
                url, autocommit=True, connect_timeout=WAIT, keepalives_idle=WAIT
            ) as connection:
                await connection.execute(f"LISTEN {CHANNEL}")
                missed()
                async for notice in connection.notifies():
                    hear(notice.payload)
        except psycopg.Error as error:
            log.warning("not hearing the other workers: %s", type(error).__name__)
        await asyncio.sleep(RETRY)
