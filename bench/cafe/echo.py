"""The café's peer: only aiohttp and a database driver. Each move is committed and sent back."""

from __future__ import annotations

import argparse
import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from socket import create_server
from typing import Any

from aiohttp import web

SQLITE = "sqlite:///"
CREATE = "CREATE TABLE echoes (body TEXT)"


def connect(url: str) -> Any:
    """Each statement is a commit, as durable as the café's."""
    if not url.startswith(SQLITE):
        import psycopg

        return psycopg.connect(url, autocommit=True, options="-c synchronous_commit=on")
    database = sqlite3.connect(url[len(SQLITE) :], isolation_level=None, check_same_thread=False)
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
    return database


def make_app(url: str) -> web.Application:
    database, writer = connect(url), ThreadPoolExecutor(1)
    insert = f"INSERT INTO echoes VALUES ({'?' if url.startswith(SQLITE) else '%s'})"

    async def echo(request: web.Request) -> web.WebSocketResponse:
        socket, loop = web.WebSocketResponse(compress=False), asyncio.get_running_loop()
        await socket.prepare(request)
        async for frame in socket:
            if frame.data != '{"t":"ping"}':
                await loop.run_in_executor(writer, database.execute, insert, [frame.data])
            await socket.send_str(frame.data)
        return socket

    app = web.Application()
    app.router.add_get("/cafe", echo)
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")  # it is started as `joodi` is
    parser.add_argument("--database", required=True)
    parser.add_argument("--port", type=int, required=True)
    asked = parser.parse_args()
    listener = create_server(("127.0.0.1", asked.port))
    app = make_app(asked.database)
    print(f"ws://127.0.0.1:{listener.getsockname()[1]}/cafe", flush=True)
    web.run_app(app, sock=listener, access_log=None, print=None)
