"""`joodi cafe restore FILE`."""

from __future__ import annotations

from argparse import Namespace

from joodi_cafe.backup import restore

from .database import database_file


def main(args: Namespace) -> None:
    database = database_file(args, "pg_restore")
    kept = restore(args.file, database)
    print(f"Restored {database}" + (f"; what was there is now {kept.name}" if kept else ""))
