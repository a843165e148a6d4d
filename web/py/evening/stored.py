"""Evenings in storage. Every change starts from what is stored, with the latest results."""

from __future__ import annotations

from collections.abc import Callable

from ..competition.drop_in import FORMS
from ..engines.core import RecordError
from ..engines.core.reading import check_bool, check_int, check_list, check_text
from ..engines.core.registry import GAMES
from ..storage import scorecards
from ..storage.entries import EVENING
from ..storage.json_store import JsonStore
from ..storage.library import Library
from ..storage.scorecard import Scorecard
from .evening import COME, DRAWN, ELSEWHERE, GO, LAP, MAX_LOG, PAD, TABLE, Evening, Event, Meeting
from .games import Game
from .results import follow


def keep(store: JsonStore, evening: Evening) -> None:
    scorecards.keep(store, EVENING, card_of(evening))


def change(
    store: JsonStore, library: Library, key: str, act: Callable[[Evening], Evening] = lambda it: it
) -> Evening | None:
    """None if there is no such evening. One that cannot be read is set aside, with a warning."""
    card = store.read(EVENING.at(key))
    if card is None:
        return None
    try:
        before = _check(card)
    except RecordError as error:
        store.reject(EVENING.at(key).key, error)
        return None
    after = act(follow(before, store, library))
    if after != before:
        keep(store, after)
    return after


def card_of(evening: Evening) -> Scorecard:
    game, variant, _ = evening.games[0]
    scores = {each.standing.entrant: each.score for each in evening.form.places()}
    totals = [scores[person] for person in range(len(evening.names))]
    body = {"form": evening.form_name, "games": evening.games, "log": evening.log}
    names, winners = list(evening.names), evening.form.leaders()
    return Scorecard(evening.key, game, variant, names, totals, winners, evening.over, body)


def check_games(value: object, form: object) -> tuple[Game, ...]:
    if check_text(form, 40, "form") not in FORMS:
        raise RecordError("newer_version")
    games = []
    for each in check_list(value, 1, len(GAMES) if form == "league" else 1, "games"):
        game, variant, goal = check_list(each, 3, 3, "games")
        names = check_text(game, 40, "games"), check_text(variant, 40, "games")
        games.append(Game(*names, check_int(goal, 0, 10**6, "games")))
    if not all(game.known for game in games):
        raise RecordError("newer_version")
    return tuple(games)


def _check(card: Scorecard) -> Evening:
    body, log = card.body, list[Event | Meeting]()
    games = check_games(body.get("games"), body.get("form"))
    here, came = set[int](), set[int]()
    for value in check_list(body.get("log"), 0, MAX_LOG, "log"):
        fields = check_list(value, 2, 7, "log")
        if fields[0] in (TABLE, PAD, ELSEWHERE):
            log.append(_check_meeting(fields, games, came))
            continue
        if fields[0] not in (COME, GO, LAP):
            raise RecordError("newer_version")
        event = Event(fields[0], check_int(fields[1], 0, len(card.names) - 1, "log"))
        if event.kind != LAP:
            if (event.person in here) != (event.kind == GO):
                raise RecordError("bad_field", field="log")
            here, came = here ^ {event.person}, came | {event.person}
        log.append(event)
    if len(came) < len(card.names):
        raise RecordError("bad_field", field="log")
    return Evening(card.key, body["form"], games, tuple(card.names), tuple(log), card.over)


def _check_meeting(fields: object, games: tuple[Game, ...], came: set[int]) -> Meeting:
    place, game, sides, winner, by_hand, ended, key = check_list(fields, 7, 7, "log")
    size = games[check_int(game, 0, len(games) - 1, "log")].size
    one, other = (
        tuple(check_int(person, 0, 99, "log") for person in check_list(side, size, size, "log"))
        for side in check_list(sides, 2, 2, "log")
    )
    if len(came.intersection(one + other)) < 2 * size:
        raise RecordError("bad_field", field="log")
    return Meeting(
        place,
        game,
        (one, other),
        None if winner is None else check_int(winner, 0, DRAWN, "log"),
        check_bool(by_hand, "log"),
        check_bool(ended, "log"),
        check_text(key, 64, "log"),
    )
