"""What the coach leaves behind: the values of `REVIEW`, `REPORTS`, `MISTAKES` and `RATINGS`."""

from __future__ import annotations

from typing import NamedTuple

from ..engines.core.reading import check_dict, check_int, check_list, check_text
from ..match.record import LONGEST_LOG, MAX_ACTION, MAX_RECORD, MAX_TEXT
from .entry import MAX_ENTRY, MAX_TIME, Fields

MOST = 10**5  # in any list, and of any count
MAX_CHECKSUM = 2**32


class StoredReview(NamedTuple):
    at: int  # ms since 1970
    reached: int  # the last step that was judged
    checksum: int  # of the coach's version, and of the match up to that step
    packed: str  # the verdicts

    @classmethod
    def check(cls, _key: str, fields: Fields) -> StoredReview:
        return cls(
            check_int(fields.get("at"), 0, MAX_TIME, "at"),
            check_int(fields.get("reached"), 0, MAX_RECORD, "reached"),
            check_int(fields.get("checksum"), 0, MAX_CHECKSUM, "checksum"),
            check_text(fields.get("packed"), MAX_ENTRY, "packed"),
        )


class Report(NamedTuple):
    """How one person played a finished match."""

    name: str
    game: str
    match: str  # its id
    at: int  # when it ended, in ms since 1970
    accuracy: int  # from 0 to 100
    kinds: dict[str, int]  # how many marks had each reason

    @classmethod
    def check(cls, value: object) -> Report:
        name, game, match, at, accuracy, kinds = check_list(value, 6, 6, "reports")
        return cls(
            check_text(name, MAX_TEXT, "name"),
            check_text(game, 40, "game"),
            check_text(match, 64, "match"),
            check_int(at, 0, MAX_TIME, "at"),
            check_int(accuracy, 0, 100, "accuracy"),
            {k: check_int(n, 1, MOST, "kinds") for k, n in check_dict(kinds, "kinds").items()},
        )


class Mistake(NamedTuple):
    name: str  # whose it was
    checksum: int  # of the position and the action, which a match's copies share
    logged: int  # the entries of the log that lead to the decision
    best: str
    passes: int = 0  # how many times in a row it has been put right
    due: int = 0  # days since 1970
    answered: int = 0  # ms since 1970

    @classmethod
    def check(cls, value: object) -> Mistake:
        name, checksum, logged, best, passes, due, answered = check_list(value, 7, 7, "mistakes")
        return cls(
            check_text(name, MAX_TEXT, "name"),
            check_int(checksum, 0, MAX_CHECKSUM, "checksum"),
            check_int(logged, 0, LONGEST_LOG, "logged"),
            check_text(best, MAX_ACTION, "best"),
            check_int(passes, 0, MOST, "passes"),
            check_int(due, 0, MAX_TIME, "due"),
            check_int(answered, 0, MAX_TIME, "answered"),
        )


class MatchMistakes(NamedTuple):
    """They have their own copy of the match, so that they outlast it."""

    game: str
    at: int  # when they were found, in ms since 1970
    code: str  # the match as a link, up to the last of them
    mistakes: list[Mistake]

    @classmethod
    def check(cls, _key: str, fields: Fields) -> MatchMistakes:
        return cls(
            check_text(fields.get("game"), 40, "game"),
            check_int(fields.get("at"), 0, MAX_TIME, "at"),
            check_text(fields.get("code"), MAX_RECORD, "code"),
            list(map(Mistake.check, check_list(fields.get("mistakes"), 0, MOST, "mistakes"))),
        )


class PuzzleRating(NamedTuple):
    """One person at one game's puzzles."""

    name: str
    game: str
    rating: int
    tried: int
    solved: int
    seen: list[str]  # ids, since the last time that all had been seen
    at: int  # the last answer, in ms since 1970

    @classmethod
    def check(cls, value: object) -> PuzzleRating:
        name, game, rating, tried, solved, seen, at = check_list(value, 7, 7, "ratings")
        return cls(
            check_text(name, MAX_TEXT, "name"),
            check_text(game, 40, "game"),
            check_int(rating, 0, MOST, "rating"),
            check_int(tried, 0, MAX_TIME, "tried"),
            check_int(solved, 0, MAX_TIME, "solved"),
            [check_text(each, 64, "seen") for each in check_list(seen, 0, MOST, "seen")],
            check_int(at, 0, MAX_TIME, "at"),
        )


def check_reports(_name: str, fields: Fields) -> list[Report]:
    return list(map(Report.check, check_list(fields.get("reports"), 0, MOST, "reports")))


def check_ratings(_name: str, fields: Fields) -> list[PuzzleRating]:
    return list(map(PuzzleRating.check, check_list(fields.get("ratings"), 0, MOST, "ratings")))
