"""`joodi cafe find`, `ban`, `unban` and `clear-name`."""

from __future__ import annotations

import asyncio
from argparse import Namespace

from sqlalchemy import Connection

from joodi_cafe.opening import explained, sqlite_file
from joodi_cafe.store.database import Database
from joodi_cafe.strangers import operator

from ..workspace import ToolError
from .database import database_url


def main(args: Namespace) -> None:
    file = sqlite_file(url := database_url(args))
    if file and not file.exists():
        raise ToolError(f"there is no café at {file}; name its folder with --data")
    with explained(file):
        print(asyncio.run(_run(Database(url), args)))


async def _run(database: Database, args: Namespace) -> str:
    try:
        return await database.write(lambda connection: _obey(connection, args))
    finally:
        await database.close()


def _obey(connection: Connection, args: Namespace) -> str:
    if args.task == "find":
        return "\n".join(map(_line, operator.find(connection, args.name))) or "Nobody"
    if args.task == "clear-name":
        return operator.clear_name(connection, args.key, args.name)
    return (operator.ban if args.task == "ban" else operator.unban)(connection, args.key)


def _line(known: operator.Known) -> str:
    """The name goes last, since Arabic would turn around what follows it."""
    marks = ["banned"] * known.banned + ["name cleared"] * known.cleared
    return f"{known.key}  {', '.join([f'blocked by {known.blocked_by}', *marks])}  {known.name}"
