"""Level 6: a net in place of the evaluation, and a more selective search."""

from ..player import SKILLS
from .search import DeepSearch

SKILL = SKILLS[5]._replace(nodes=100_000, search=DeepSearch)
