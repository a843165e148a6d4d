"""The database that `--data` or `--database` names."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from joodi_cafe.data import data_file, sqlite_url
from joodi_cafe.opening import sqlite_file

from ..workspace import ToolError


def database_url(args: Namespace) -> str:
    return str(args.database or sqlite_url(data_file(args.data)))


def database_file(args: Namespace, otherwise: str) -> Path:
    """`otherwise` is PostgreSQL's own program for the job."""
    if not (file := sqlite_file(database_url(args))):
        raise ToolError(f"this is for SQLite; with PostgreSQL use {otherwise}")
    return file
