"""Runs queries off the event loop. Writes that wait together share one commit."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import OperationalError, SQLAlchemyError

T = TypeVar("T")
Query = Callable[[Connection], T]

READERS = 2
MAX_BATCH = 200
WAIT = 5  # s for a lock, a connection or a statement
MIGRATION_LOCK = 51
NEVER_WAITS = "}"  # an order after every table's, for queries that skip locked rows
LAST = "~"  # an order after that one too
DEADLOCK = "40P01"
log = logging.getLogger(__name__)


class StorageError(Exception):
    """The database is full, or out of reach."""


class _Write(NamedTuple):
    order: str
    query: Query[Any]
    done: asyncio.Future[Any]


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _engine(url)
        self.shared = self.engine.dialect.name == "postgresql"  # with other workers
        # There each statement sees the latest commit anyway. A transaction would only add two round
        # trips, and its rollback makes psycopg forget what it has prepared.
        self._reading = _engine(url, isolation_level="AUTOCOMMIT") if self.shared else self.engine
        self._readers = ThreadPoolExecutor(READERS, "read")
        self._writer = ThreadPoolExecutor(1, "write")
        self._waiting: list[_Write] = []
        self._committing: asyncio.Task[None] | None = None

    def migrate(self, revision: str = "head") -> None:
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations"))
        with self.engine.connect() as connection, _writing(connection):
            if self.shared:  # workers may start together
                connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
                connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            command.upgrade(config, revision)

    async def read(self, query: Query[T]) -> T:
        """Raises StorageError."""

        def run() -> T:
            with self._reading.connect() as connection:
                return query(connection)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._readers, run)
        except SQLAlchemyError as error:
            raise _failure(error) from None

    async def write(self, query: Query[T], order: str = "") -> T:
        """Returns once it is durable. Raises StorageError.

        A query that finds that it must not write says so by its result, before it has written.
        Queries run in their `order`, so that two workers lock rows in the same one.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(order, query, done))
        if not self._committing:
            self._committing = asyncio.create_task(self._commit_all())
        return await asyncio.shield(done)

    async def purge(self) -> None:
        """SQLite keeps deleted rows in its write-ahead log until this."""

        def run() -> None:
            with closing(self.engine.raw_connection()) as raw, suppress(sqlite3.OperationalError):
                raw.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        if not self.shared:
            await asyncio.get_running_loop().run_in_executor(self._writer, run)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        self._readers.shutdown()
        self._writer.shutdown()
        self._reading.dispose()
        self.engine.dispose()

    async def _commit_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            await self._commit(sorted(batch, key=lambda each: each.order))
        self._committing = None

    async def _commit(self, batch: list[_Write]) -> None:
        def run() -> list[Any]:
            with self.engine.connect() as connection, _writing(connection):
                return [each.query(connection) for each in batch]

        try:
            results = await asyncio.get_running_loop().run_in_executor(self._writer, run)
        except Exception as error:
            if len(batch) > 1 and not _fails_all(error):
                for each in batch:  # so that only the one at fault fails
                    await self._commit([each])
                return
            failure = _failure(error) if isinstance(error, SQLAlchemyError) else error
            for each in batch:
                each.done.set_exception(failure)
        else:
            for each, result in zip(batch, results):
                each.done.set_result(result)


def _fails_all(error: Exception) -> bool:
    return isinstance(error, OperationalError) and getattr(error.orig, "sqlstate", "") != DEADLOCK


def _failure(error: SQLAlchemyError) -> StorageError:
    """Only the first line is logged, since the rest may quote a row."""
    cause = str(getattr(error, "orig", None) or type(error).__name__).partition("\n")[0]
    log.warning("the database failed: %s", cause)
    return StorageError(cause)


def _writing(connection: Connection) -> Any:
    return connection.execution_options(begin="BEGIN IMMEDIATE").begin()


def _engine(url: str, **options: Any) -> Engine:
    parsed = make_url(url)
    if parsed.get_backend_name() != "sqlite":
        arguments = {
            "connect_timeout": WAIT,
            "tcp_user_timeout": 1_000 * WAIT,
            "options": f"-c statement_timeout={WAIT}s -c synchronous_commit=on",
        }
        parsed = parsed.set(drivername="postgresql+psycopg")
        return create_engine(parsed, connect_args=arguments, hide_parameters=True, **options)
    engine = create_engine(parsed, connect_args={"timeout": WAIT}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        connection.isolation_level = None  # sqlite3 would begin no transaction for reads or DDL
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=1", "secure_delete=1"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(connection.get_execution_options().get("begin", "BEGIN"))

    return engine
