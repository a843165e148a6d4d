"""Arabic and English texts. `t("dominoes.draw")` is the key `draw` of `dominoes.json`.

Both languages stand side by side under each key, so that neither can be forgotten.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from ..resources import read_beside

LANGUAGES = ("ar", "en")

_ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
_LATIN_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "0123456789" * 2)
_DOT = " · "
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

_language = LANGUAGES[0]
_arabic_digits = False


def speak(language: str, arabic_digits: bool = False) -> None:
    """Set the language of all texts."""
    global _language, _arabic_digits
    _language, _arabic_digits = language, arabic_digits and language == "ar"


def language() -> str:
    return _language


@cache
def _texts(area: str) -> dict[str, Any]:
    texts: dict[str, Any] = json.loads(read_beside(__file__, f"{area}.json"))
    return texts


def has(key: str) -> bool:
    area, _, rest = key.partition(".")
    return rest in _texts(area)


def t(key: str, /, **facts: object) -> str:
    """Numbers among the facts get the player's digits, and `count` picks the plural."""
    area, _, rest = key.partition(".")
    text = _texts(area)[rest][_language]
    if isinstance(text, dict):
        text = text.get(_plural(facts["count"]), text["other"])
    shown = {k: number(v) if isinstance(v, (int, float)) else v for k, v in facts.items()}
    return digits(text).replace(_DOT, separator()).format(**shown)


def _plural(count: Any) -> str:
    if _language == "en":
        return "one" if count == 1 else "other"
    if count in (0, 1, 2):
        return ("zero", "one", "two")[int(count)]
    return "few" if 3 <= count % 100 <= 10 else "many" if count % 100 > 10 else "other"


def digits(text: str) -> str:
    return text.translate(_ARABIC_DIGITS) if _arabic_digits else text


def typed_digits(text: str) -> str:
    """What a player typed, with ٠١٢ read as 012."""
    return text.translate(_LATIN_DIGITS)


def number(value: float) -> str:
    text = "½" if value == 0.5 else digits(f"{value:.12g}")
    return notation(text.replace("-", "−")) if value < 0 else text


def notation(text: str) -> str:
    """Text such as "6-4" or "24/18", which must read left to right inside Arabic too."""
    return f"\u2066\u202d{_CONTROLS.sub(' ', text)}\u202c\u2069"


def own_words(text: str) -> str:
    """A player's text, isolated so that its direction cannot reorder the sentence around it."""
    return f"\u2068{_CONTROLS.sub('', text)}\u2069"


def separator() -> str:
    """Between the parts of a line. Among Arabic digits a dot would read as their zero."""
    return "، " if _arabic_digits else _DOT


def separated(*parts: str | None) -> str:
    """Blank ones are left out."""
    return separator().join(filter(None, parts))


def no_figure() -> str:
    """In a cell whose figure is still to come."""
    return "–" if _arabic_digits else _DOT.strip()


def listing(items: Iterable[str]) -> str:
    return t("common.comma").join(items)
