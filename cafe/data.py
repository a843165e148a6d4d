"""Where the café keeps its SQLite file."""

from __future__ import annotations

import os
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL

from .errors import CafeError

FILE = "cafe.sqlite"


def data_file(folder: Path | None) -> Path:
    return (folder or user_data_path("joodi", appauthor=False)).expanduser().absolute() / FILE


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def create_private(file: Path) -> None:
    """It holds hands and coming dice. SQLite gives its side files the same mode."""
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        os.close(os.open(file, os.O_RDWR | os.O_CREAT, 0o600))
    except OSError as error:
        raise CafeError(
            f"cannot write {file}: {str(error.strerror).lower()}; choose another folder with --data"
        ) from None
