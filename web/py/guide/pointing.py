"""Which of the things that a step asks to be tapped is the next one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

# How a spot or a control stands on the screen. An urged control is the table's primary button.
PLAIN, CHOSEN, URGED = "plain", "chosen", "urged"


def still_to_touch(touch: Sequence[str], shown: Mapping[str, str]) -> list[str]:
    """Of those that are shown. What is chosen is done, and so is all before an urged control."""
    left = [key for key in touch if key in shown and shown[key] != CHOSEN]
    urged = [at for at, key in enumerate(left) if shown[key] == URGED]
    return left[max(urged, default=0) :]
