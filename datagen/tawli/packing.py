"""The file that a tawli net's weights are shipped in."""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import Any

import numpy as np


def write_weights(path: Path, weights: Any) -> None:
    if np.abs(weights).max() >= 1 << 15:
        raise SystemExit("a weight does not fit in 16 bits")
    path.write_bytes(zlib.compress(weights.astype("<i2").tobytes(), 9))
