"""Who meets whom in a knockout or a round robin, and who leads. Entrants are numbers from 0."""

from __future__ import annotations

from .fixture import BYE, Fixture, Outcome, Outcomes
from .knockout import Knockout
from .round_robin import RoundRobin, Standing

FORMS: dict[str, type[Knockout | RoundRobin]] = {"knockout": Knockout, "round_robin": RoundRobin}

__all__ = ["BYE", "FORMS", "Fixture", "Knockout", "Outcome", "Outcomes", "RoundRobin", "Standing"]
