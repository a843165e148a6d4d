"""Speed and memory, each beside a peer or a baseline in the same run."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median


def report(what: str, ours: Sequence[float], peer: Sequence[float], unit: str, most: float) -> None:
    ratio = median(ours) / median(peer)
    print(
        f"{what}: {median(ours):,.0f} against {median(peer):,.0f} {unit}, {ratio:.3f}×; "
        f"target {most}×, {'met' if ratio <= most else 'missed'}",
        flush=True,
    )
