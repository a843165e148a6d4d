"""Teach level 6's nets: `python -m datagen.dominoes.self_play [NET ...]`. Needs gcc."""

from __future__ import annotations

import argparse
import zlib
from pathlib import Path

from joodi.bots.dominoes import deep

from .agreement import disagreements
from .trainer import as_bytes, trained

# A net is named for its variant and its number of seats.
ROUNDS = {
    "partners_4": 6_000_000,
    "standard_2": 4_000_000,
    "standard_3": 800_000,
    "standard_4": 800_000,
    "aznif_2": 1_000_000,
    "aznif_3": 400_000,
    "aznif_4": 400_000,
    "aznif_partners_4": 600_000,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nets", nargs="*", help=f"of {', '.join(ROUNDS)}; all, if none is named")
    parser.add_argument(
        "--check", action="store_true", help="only compare the bot with the trainer"
    )
    args = parser.parse_args()
    names = args.nets or list(ROUNDS)
    if unknown := [name for name in names if name not in ROUNDS]:
        parser.error(f"no net {unknown[0]}")
    for name in names:
        variant, _, seats = name.rpartition("_")
        if not args.check:
            data = zlib.compress(as_bytes(trained(variant, int(seats), ROUNDS[name])), 9)
            Path(deep.__file__).with_name(f"{name}.bin").write_bytes(data)
        if wrong := disagreements(variant, int(seats)):
            parser.exit(1, f"{name}: the bot and the trainer play {wrong} deals differently\n")
        print(f"{name}: the bot plays as the trainer does", flush=True)


if __name__ == "__main__":
    main()
