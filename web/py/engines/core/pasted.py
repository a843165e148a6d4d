"""Undoing what chat apps, word processors and browsers do to copied text."""

from __future__ import annotations

import re

_INVISIBLE = re.compile("[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_ESCAPES = re.compile("(?:%[0-9A-Fa-f]{2})+")


def visible(text: str, instead: str = "") -> str:
    """Without direction marks and characters of no width."""
    return _INVISIBLE.sub(instead, text)


def untangle(text: str) -> str:
    """A pasted URL without the percent-encoding and direction marks that apps add."""
    for _ in range(2):  # a redirecting link encodes the encoded
        text = _ESCAPES.sub(
            lambda run: bytes.fromhex(run[0].replace("%", "")).decode("utf-8", "replace"), text
        )
    return visible(text)
