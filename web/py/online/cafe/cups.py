"""The requests about a group's cup. The cups come in its snapshot, as the part `cups`."""

from __future__ import annotations

from dataclasses import dataclass

from ...engines.core import Value
from ..fields import read_options
from ..wire import BOOL, Layout
from .groups import IN_GROUP, GroupRequest
from .readers import NUMBER, WORD


@dataclass(frozen=True)
class NewCup(GroupRequest):
    game: str
    options: dict[str, Value]
    form: str  # one of `competition.FORMS`
    slow: bool


@dataclass(frozen=True)
class CupRequest(GroupRequest):
    cup: int


@dataclass(frozen=True)
class EnterCup(CupRequest):
    on: bool
    partner: int  # a member who has entered alone, or 0


@dataclass(frozen=True)
class DrawCup(CupRequest):
    pass


@dataclass(frozen=True)
class CancelCup(CupRequest):
    pass


_CUP = {**IN_GROUP, "cup": NUMBER}
CUP_LAYOUTS: dict[str, Layout] = {
    "new_cup": (
        NewCup,
        {
            **IN_GROUP,
            "game": WORD,
            "options": lambda value, *_: read_options(value),
            "form": WORD,
            "slow": BOOL,
        },
    ),
    "enter_cup": (EnterCup, {**_CUP, "on": BOOL, "partner": NUMBER}),
    "draw_cup": (DrawCup, _CUP),
    "cancel_cup": (CancelCup, _CUP),
}
