"""Forms that people may join and leave at any time, alone or in pairs. People are numbers."""

from __future__ import annotations

from .form import Form, Sides
from .knockout import OpenKnockout
from .league import League
from .stays_on import StaysOn

FORMS: dict[str, type[Form]] = {"stays_on": StaysOn, "knockout": OpenKnockout, "league": League}

__all__ = ["FORMS", "Form", "League", "OpenKnockout", "Sides", "StaysOn"]
