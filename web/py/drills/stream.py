"""A game's rated puzzles, each chosen near the person's own rating."""

from __future__ import annotations

from collections.abc import Sequence

from ..coach.puzzle import Puzzle
from ..engines.core import Chance
from ..storage.coaching import PuzzleRating
from ..storage.entries import RATINGS
from ..storage.json_store import JsonStore
from ..storage.person import Person, name_key
from ..storage.tables import now

START, FLOOR = 1000, 400
# The most that one puzzle can change a rating. It is more at first, to find a person's level soon.
FIRST_STEP, STEP, FIRST_PUZZLES = 80, 32, 10
NEAREST = 8


def rating_of(store: JsonStore, person: Person, game: str) -> PuzzleRating:
    own = (each for each in store.read(RATINGS) or [] if _is_of(each, person, game))
    new = PuzzleRating(person.name, game, START, 0, 0, [], 0)
    return max(own, key=lambda each: each.tried, default=new)


def next_puzzle(rating: PuzzleRating, puzzles: Sequence[Puzzle]) -> Puzzle:
    """The same until it is answered, so that a reload does not get round a hard one."""
    seen = set(rating.seen)
    unseen = [each for each in puzzles if each.id not in seen] or list(puzzles)
    unseen.sort(key=lambda each: (abs(each.rating - rating.rating), each.id))
    return Chance(rating.name, rating.tried).pick(unseen[:NEAREST])


def answer(
    store: JsonStore, person: Person, puzzle: Puzzle, puzzles: Sequence[Puzzle], right: bool
) -> PuzzleRating:
    """Elo's method, against the puzzle's fixed rating. It counts once, from two tabs too."""
    old, ids = rating_of(store, person, puzzle.game), {each.id for each in puzzles}
    if puzzle.id in old.seen and not ids <= set(old.seen):
        return old
    expected = 1 / (1 + 10 ** ((puzzle.rating - old.rating) / 400))
    change = round((FIRST_STEP if old.tried < FIRST_PUZZLES else STEP) * (right - expected))
    seen = [*old.seen, puzzle.id]
    if ids <= set(seen):
        seen = [puzzle.id]  # so that the next round does not open with it
    rating = max(FLOOR, old.rating + change)
    new = PuzzleRating(
        person.name, old.game, rating, old.tried + 1, old.solved + right, seen, now()
    )
    others = [each for each in store.read(RATINGS) or [] if not _is_of(each, person, old.game)]
    store.write(RATINGS, [*others, new])
    return new


def _is_of(rating: PuzzleRating, person: Person, game: str) -> bool:
    return rating.game == game and name_key(rating.name) in person.all_keys
