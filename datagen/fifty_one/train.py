"""Train a net of level 6 by self-play: `python -m datagen.fifty_one.train NET --rounds N`.

The rounds are played by the C in `self_play/`, which gcc builds here.
"""

from __future__ import annotations

import argparse
import ctypes
import subprocess
import time
import zlib
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from joodi.bots.fifty_one.deep import inputs
from joodi.bots.fifty_one.deep.inputs import FIRST, FIRST_SCALE, INPUTS, RAMPS, SCALE, SECOND, UNITS

SOURCE = Path(__file__).parent / "self_play/self_play.c"
OPTIMISED = ("-O3", "-march=native", "-mprefer-vector-width=256", "-ffast-math")
# For each row: its level, and how much its step counts. Many levels must not add up to a leap.
LEVEL = [level for levels, copies in INPUTS.values() for level in [*range(levels)] * copies]
STEP = [0.7 / levels**0.5 for levels, copies in INPUTS.values() for _ in range(levels * copies)]
OUTPUTS = 1 + RAMPS
SIZES = (len(LEVEL) * FIRST, (FIRST + 1) * SECOND, OUTPUTS * SECOND, OUTPUTS)
STAGES = 100  # the rate and lambda fall from one to the next
RATE = 1.5e-3
LAMBDAS = (0.8, 0.4)

Floats = NDArray[np.float32]


def header() -> str:
    def listed(values: object) -> str:
        return str(values).replace("[", "{").replace("]", "}")

    starts = [0, *accumulate(levels * copies for levels, copies in INPUTS.values())]
    return f"""
        enum {{ {", ".join(f"IN_{name.upper()}" for name in INPUTS)} }};
        enum {{ ROWS = {len(LEVEL)}, FIRST = {FIRST}, SECOND = {SECOND}, RAMPS = {RAMPS} }};
        static const int START[] = {listed(starts)}, LEVEL[] = {listed(LEVEL)};
        static const int LEVELS[] = {listed([levels for levels, _ in INPUTS.values()])};
        static const float STEP[] = {listed(STEP)};
    """


def built(flags: tuple[str, ...] = OPTIMISED) -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        Path(folder, "sizes.h").write_text(header())
        library = f"{folder}/self_play.so"
        command = ["gcc", *flags, "-shared", "-fPIC", "-I", folder, str(SOURCE), "-o", library]
        subprocess.run([*command, "-lm"], check=True)
        return ctypes.CDLL(library)


def shared(library: ctypes.CDLL, name: str, count: int) -> Floats:
    return np.frombuffer(memoryview((ctypes.c_float * count).in_dll(library, name)), np.float32)


def stored(library: ctypes.CDLL) -> bytes:
    """Each row of the first layer less the level's before it, which compresses better."""
    rows = np.rint(shared(library, "rows", SIZES[0]) * FIRST_SCALE).reshape(-1, FIRST)
    steps = rows - np.roll(rows, 1, axis=0) * (np.array(LEVEL) > 0)[:, None]
    rest = np.rint(shared(library, "weights", sum(SIZES))[SIZES[0] :] * SCALE)
    return zlib.compress(np.concatenate([steps.ravel(), rest]).astype("<i2").tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=UNITS)
    parser.add_argument("--rounds", type=int, required=True)
    parser.add_argument("--out", type=Path, help="in place of the file that level 6 reads")
    args = parser.parse_args()
    library = built()
    spreads = np.repeat([0.1, FIRST**-0.5, 0.3 * SECOND**-0.5, 0], SIZES)
    shared(library, "weights", sum(SIZES))[:] = np.random.default_rng(51).normal(0, spreads)
    library.prepare(ctypes.c_uint64(51))
    report, number = (ctypes.c_double * 3)(), ctypes.c_float
    out = args.out or Path(inputs.__file__).with_name(f"{args.net}.bin")
    for stage in range(STAGES):
        left = 1 - stage / STAGES
        decay = LAMBDAS[1] + left * (LAMBDAS[0] - LAMBDAS[1])
        rules = args.net == "hand", number(UNITS[args.net])
        library.train(
            *rules, args.rounds // STAGES, number(RATE * left), number(decay), stage < 3, report
        )
        out.write_bytes(stored(library))
        print(
            f"{stage + 1}%: {report[0]:.1f} turns a round, {report[1]:+.2f} points against eager "
            f"seats, squared error {report[2]:.4f}, {time.process_time():.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
