"""`joodi cafe backup FILE`."""

from __future__ import annotations

import signal
from argparse import Namespace

from joodi_cafe.backup import back_up

from .database import database_file


def main(args: Namespace) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its draft is removed
    back_up(database_file(args, "pg_dump"), args.file)
    print(f"Backed up to {args.file}")
