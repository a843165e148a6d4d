"""Says in one line why a database cannot be used. No line holds its password."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic.util import CommandError
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from .errors import CafeError
from .store.database import StorageError

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_FORM = "--database takes postgresql://USER@HOST/NAME or sqlite:///FILE"


def sqlite_file(url: str) -> Path | None:
    """None for PostgreSQL. Raises CafeError for anything else."""
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise CafeError(_FORM) from None
    kind = parsed.get_backend_name()
    if kind == "sqlite" and parsed.database and parsed.database != ":memory:":
        return Path(parsed.database).absolute()
    if kind not in ("postgres", "postgresql"):
        raise CafeError(_FORM)
    if "@" in f"{parsed.host}{parsed.database}":  # else the password's end is taken for a host
        raise CafeError("in --database, write an @ of the password as %40")
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise CafeError(
            "PostgreSQL needs Joodi's extra `postgres`: pip install 'psycopg[binary]'"
        ) from None
    return None


@contextmanager
def explained(file: Path | None) -> Iterator[None]:
    """`file` is the SQLite file, or None for PostgreSQL."""
    name = file or "the database"
    try:
        yield
    except CommandError:  # Alembic does not know its revision
        raise CafeError(f"{name} was written by a newer Joodi; update this one") from None
    except (SQLAlchemyError, StorageError, sqlite3.Error) as error:
        cause = getattr(error, "orig", None) or error
        if getattr(cause, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
            raise CafeError(
                f"{name} is damaged; move it away, or use `joodi cafe restore` with a backup"
            ) from None
        first_line = " ".join(str(cause).partition("\n")[0].split())
        raise CafeError(f"cannot use {name}: {first_line}") from None
