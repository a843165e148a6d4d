"""Who meets whom in a knockout or a round robin, and who leads. Entrants are numbers from 0."""

from __future__ import annotations

from .cup import FORMS, Cup
from .fixture import BYE, Fixture, Outcome
from .knockout import Knockout
from .round_robin import RoundRobin, Standing

__all__ = ["BYE", "FORMS", "Cup", "Fixture", "Knockout", "Outcome", "RoundRobin", "Standing"]
