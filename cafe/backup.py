"""Copies the SQLite file while the café runs, and puts a copy back."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .data import FILE, Lock, beside, give_to_owner, sqlite_url
from .errors import CafeError
from .opening import explained
from .store.database import Database

HEADER = b"SQLite format 3\0"
PARTS = ("", "-wal", "-shm")


def back_up(database: Path, target: Path) -> None:
    """`target` is replaced whole, or not at all."""
    if not database.is_file():
        raise CafeError(f"there is no café at {database}; name its folder with --data")
    if target.is_dir() or not target.parent.is_dir():
        raise CafeError(f"{target} is not a file's name in a folder that exists")
    if target.exists() and (target.samefile(database) or not _is_backup_or_empty(target)):
        raise CafeError(f"{target} exists and is no backup; choose another name")
    with _copy(database, target.parent) as copy:
        os.replace(copy, target)
    _sync(target.parent)


def restore(backup: Path, database: Path) -> Path | None:
    """Returns the name under which it kept the database that was there."""
    if not backup.is_file():
        raise CafeError(f"there is no file {backup}")
    with closing(Lock(database)) as lock:
        if not lock.take():
            raise CafeError(f"a café is running on {database}; stop it first")
        with _copy(backup, database.parent) as copy:
            with explained(backup):
                _migrate(copy)
            give_to_owner(copy, database.parent)
            kept = _set_aside(database)
            os.replace(copy, database)
        _sync(database.parent)
    return kept


def _is_backup_or_empty(file: Path) -> bool:
    with file.open("rb") as opened:
        start = opened.read(19)
    return not start or (start.startswith(HEADER) and start[18] == 1)  # 2 in a café's own file


@contextmanager
def _copy(source: Path, folder: Path) -> Iterator[Path]:
    """A checked copy, in one file on the disk of `folder`."""
    with TemporaryDirectory(dir=folder, prefix=".joodi-draft-") as draft:
        copy = Path(draft, FILE)
        copy.touch(0o600)
        try:
            with (
                closing(sqlite3.connect(source)) as original,
                closing(sqlite3.connect(copy)) as new,
            ):
                original.backup(new)  # in one step, which no writer waits for or restarts
                new.execute("PRAGMA journal_mode=DELETE")
                if new.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                    raise CafeError(f"{source} is damaged")
                names = {name for (name,) in new.execute("SELECT name FROM sqlite_master")}
        except sqlite3.Error as error:
            raise CafeError(f"cannot copy {source} into {folder}: {error}") from None
        if not {"alembic_version", "tables", "events"} <= names:
            raise CafeError(f"{source} is not a café's database")
        yield copy


def _migrate(file: Path) -> None:
    database = Database(sqlite_url(file))
    try:
        database.migrate()
    finally:
        database.engine.dispose()


def _set_aside(database: Path) -> Path | None:
    """With its write-ahead log, which SQLite would otherwise apply to the restored file."""
    kept = beside(database, time.strftime(".before-%Y%m%d-%H%M%S"))
    while kept.exists():
        kept = beside(kept, "+")
    for part in PARTS:
        if beside(database, part).exists():
            beside(database, part).rename(beside(kept, part))
    return kept if kept.exists() else None


def _sync(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
