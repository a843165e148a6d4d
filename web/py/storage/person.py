"""A person who plays on this device: a value of the entry `PEOPLE`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ..engines.core.reading import check_dict, check_int, check_list, check_text
from ..match.names import MAX_NAME
from .entry import MAX_TIME

UNNAMED = ""  # the name, and the key, of whoever plays the computer alone without giving one
COLOURS = ("teal", "brick", "indigo", "plum", "olive", "sky", "rose", "coffee")
PICTURES = (
    "istikan", "palm", "oud", "pomegranate", "lamassu", "dallah",
    "malwiya", "mashhoof", "nightingale", "lantern", "flower", "fish",
)  # fmt: skip

# Letters that are typed for one another, and those of Persian and Kurdish keyboards.
_ALIKE = str.maketrans("أإآٱةىیکۀ٠١٢٣٤٥٦٧٨٩", "ااااهييكه0123456789")
_IGNORED = re.compile("[\\s\u0640\u064b-\u0652\u0670\u200b-\u200f\u2066-\u2069]")


@lru_cache(maxsize=512)
def name_key(name: str) -> str:
    """The same for each way in which one name is typed. UNNAMED for one such as "Player 2"."""
    key = _IGNORED.sub("", unicodedata.normalize("NFKC", name)).casefold().translate(_ALIKE)
    return UNNAMED if re.fullmatch(r"(player|اللاعب)\d?", key) else key


class Person(NamedTuple):
    name: str
    picture: str  # one of COLOURS or PICTURES
    used: int  # when they last played, in ms since 1970
    former: list[str]  # the keys of earlier names, which lead here until someone else takes them
    feats: dict[str, tuple[int, str]]  # when each was earned, and the match's id

    @property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def all_keys(self) -> set[str]:
        """Of their name, and of each earlier one that still leads to them."""
        return {self.key, *self.former}

    def joined(self, other: Person) -> Person:
        """With what `other` has earned too. A feat keeps its earlier date."""
        earlier = {n: it for n, it in other.feats.items() if it < self.feats.get(n, (MAX_TIME,))}
        former = sorted({*self.former, *other.former, other.key} - {self.key})
        used = max(self.used, other.used)
        return self._replace(used=used, former=former, feats=self.feats | earlier)

    @classmethod
    def check(cls, value: object) -> Person:
        """A picture or a feat that this version lacks is kept."""
        name, picture, used, former, feats = check_list(value, 5, 5, "people")
        earned = {n: check_list(it, 2, 2, "feats") for n, it in check_dict(feats, "feats").items()}
        return cls(
            check_text(name, MAX_NAME, "name"),
            check_text(picture, 40, "picture"),
            check_int(used, 0, MAX_TIME, "used"),
            [check_text(each, 999, "former") for each in check_list(former, 0, 9999, "former")],
            {
                feat: (check_int(at, 0, MAX_TIME, "feats"), check_text(match, 32, "feats"))
                for feat, (at, match) in earned.items()
            },
        )


class Pictures:
    """Where markup, which has no store, asks for a name's picture. The device sets `of`."""

    of: Callable[[str], str] = staticmethod(lambda _: "")
