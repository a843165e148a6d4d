"""From a tap to the painted frame, at the café and locally: `python -m bench.cafe.delay`.

As `bench.online.delay`, at a table of `joodi serve`: from one player's finger, through a durable
commit, to the other's screen.
"""

from __future__ import annotations

import argparse
import sys

from bench.online.delay import measure_at, report, some_game
from joodi_cafe.store import schema
from joodi_cafe.store.database import Database
from support.cafe_process import CafeProcess

TARGET = 2.0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=30, help="of each side")
    moves = some_game(2 * parser.parse_args().moves)
    with CafeProcess("serve") as cafe:
        local, online = measure_at(cafe.site, moves)
        with Database(cafe.database).engine.connect() as connection:
            logged = connection.execute(schema.events.select()).all()
        assert len(logged) > len(moves), "the table was not the café's"
    return report(local, online, TARGET)


if __name__ == "__main__":
    sys.exit(main())
