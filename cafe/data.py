"""Where the café keeps its SQLite file, and the lock that gives that file to one process."""

from __future__ import annotations

import os
import socket
import sqlite3
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL

from .errors import CafeError

FILE = "cafe.sqlite"


def data_file(folder: Path | None) -> Path:
    return (folder or user_data_path("joodi", appauthor=False)).expanduser().absolute() / FILE


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


def create_private(file: Path) -> None:
    """It holds hands and coming dice. SQLite gives its side files the same mode and owner."""
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        new = not file.exists()
        os.close(os.open(file, os.O_RDWR | os.O_CREAT, 0o600))
        if new:
            give_to_owner(file, file.parent)
    except OSError as error:
        raise CafeError(
            f"cannot write {file}: {str(error.strerror).lower()}; choose another folder with --data"
        ) from None


def give_to_owner(file: Path, folder: Path) -> None:
    """What root puts in the café's folder must stay open to the café's own user."""
    if os.name == "posix" and os.geteuid() == 0:
        os.chown(file, folder.stat().st_uid, folder.stat().st_gid)


class Lock:
    """Workers hear of each other only through PostgreSQL, so two must not share a SQLite file.

    It is a transaction left open on an empty file: portable, and freed however the process ends.
    """

    def __init__(self, database: Path) -> None:
        self._file, self._address = (beside(database.resolve(), e) for e in (".lock", ".address"))
        create_private(self._file)
        create_private(self._address)
        self._connection = sqlite3.connect(self._file, timeout=0, isolation_level=None)

    def take(self) -> bool:
        try:
            self._connection.execute("PRAGMA journal_mode=OFF")
            self._connection.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                return False
            raise CafeError(f"cannot lock {self._file}: {error}") from None
        self._address.write_text("")
        return True

    def announce(self, listener: socket.socket) -> None:
        """Tells those that wait for the lock where the café answers."""
        host, port = listener.getsockname()[:2]
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self._address.write_text(f"http://{f'[{host}]' if ':' in host else host}:{port}")

    def holder(self) -> str:
        return self._address.read_text()

    def close(self) -> None:
        self._connection.close()
