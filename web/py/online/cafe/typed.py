"""A message as somebody typed or pasted it, made fit to stand among others."""

from __future__ import annotations

import re

from ...engines.core.reading import check_text

MAX_TYPED = 500  # characters
MAX_PASTED = 4_000
MAX_LINES = 8

# Listed, and not asked of `unicodedata`, which calls each emoji that is newer than it unprintable.
_CONTROLS = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffc\ufffe\uffff]"
)
_MARK = "[\u0300-\u036f\u0483-\u0489\u0610-\u061a\u064b-\u065f\u06d6-\u06ed\u1ab0-\u1aff"
_MARK += "\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]"
_PILED_MARKS = re.compile(f"({_MARK}{{4}}){_MARK}+")  # they would cover the lines around them
_INVISIBLE = re.compile(
    "[\\s\u034f\u115f\u1160\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e01ef]*"
)


def read_typed(value: object) -> str:
    """Without controls that could reorder or hide text. Blank if nothing would show.

    Joiners stay, since Kurdish and emoji need them. Raises RecordError for what is no text.
    """
    lines = (_CONTROLS.sub("", each) for each in check_text(value, MAX_PASTED, "text").splitlines())
    kept = [" ".join(each.split()) for each in lines if not _INVISIBLE.fullmatch(each)]
    text = "\n".join([*kept[: MAX_LINES - 1], " ".join(kept[MAX_LINES - 1 :])])
    return _PILED_MARKS.sub(r"\1", text)[:MAX_TYPED].strip()
