"""A person's name, and their record in one line."""

from __future__ import annotations

from ....career.feats import catalogue
from ....career.ladder import Matches
from ....career.records import overall
from ....locales import own_words, separator, t
from ....storage.person import Person


def name_of(person: Person) -> str:
    return own_words(person.name) if person.name else t("career.unnamed")


def summary(person: Person, matches: Matches) -> str:
    wins = overall(matches).wins
    feats = sum(feat in person.feats for group in catalogue().values() for feat in group)
    parts = [
        t("career.matches", count=len(matches)),
        t("career.wins_count", count=wins) if wins else "",
        t("career.feats_count", count=feats) if feats else "",
    ]
    return separator().join(part.replace(" ", "\u00a0") for part in parts if part)
