"""A link as a QR code."""

from __future__ import annotations

import re
from typing import Any

from .markup import Child, h

QUIET_ZONE = 4  # modules


def qr_code(script: Any, url: str, label: str) -> Child:
    """`script` is what `online_libraries.load` gives."""
    rows = script.qr(url).split()
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer("1+", row))
    outline = "".join(f"M{run.start()} {y}.5h{len(run[0])}" for y, run in runs)
    side = len(rows) + 2 * QUIET_ZONE
    box = f"{-QUIET_ZONE} {-QUIET_ZONE} {side} {side}"
    return h("svg.qr", h("path", d=outline), viewBox=box, role="img", aria_label=label)
