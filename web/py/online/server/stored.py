"""A table's state as JSON: whole, as a phone stores it, or rebuilt from its events."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...engines.core import RecordError
from ...engines.core.reading import check_bool, check_dict, check_int, check_list
from ...match.record import MAX_SEATS
from ..fields import MAX_NUMBER, hexed, read_actions
from ..lobby import MAX_PEOPLE, Lobby
from .config import ServerConfig
from .live_match import LiveMatch
from .outcome import EventLogged, MatchOpened, ShareKept, TableChanged, TableEvent, TurnStartMoved
from .state import MAX_FINISHED, MAX_GONE, FinishedMatch, TableState


def table_fields(table: TableState) -> dict[str, Any]:
    """A copy of all but the matches."""
    return {
        "lobby": table.lobby.plain(),
        "gone": list(table.gone),
        "unheard": {each.referee.journal.id: list(each.unheard) for each in table.finished},
        **_optional_fields(table),
        **table.extra_fields(),
    }


def catch_up(table: TableState, events: Iterable[TableEvent]) -> None:
    """Apply the events that follow those which the table has. For all of them, start from none."""
    events = list(events)
    changes = (each.fields for each in reversed(events) if isinstance(each, TableChanged))
    fields, live = next(changes, None) or table_fields(table), table.live
    _load_table(table, fields["lobby"], fields["gone"], fields)
    kept = {table.lobby.match, *fields["unheard"]}
    referees = {each.referee.journal.id: each.referee for each in table.finished}
    matches = {live.journal.id: live} if live else {}
    for event in events:
        if isinstance(event, MatchOpened):
            opened = table.new_match(event.terms, event.at)
            live = matches.setdefault(opened.journal.id, opened)
        elif live and live.journal.id in kept:
            _apply(live, event)
    referees |= {id_: each.referee for id_, each in matches.items()}
    unheard = fields["unheard"].items()
    table.finished = [FinishedMatch(referees[id_], list(keys)) for id_, keys in unheard]
    _with_live(table, matches.get(table.lobby.match)).load_extra_fields(fields)


def _apply(live: LiveMatch, event: TableEvent) -> None:
    match event:
        case ShareKept(seat, message):
            live.chance.receive(live.referee, seat, message)
        case EventLogged(logged, at, dealt):
            live.referee.dealt = dealt or live.referee.dealt
            live.apply(logged, at)
        case TurnStartMoved(since):
            live.since = since


def snapshot(table: TableState) -> dict[str, Any]:
    live = table.live and [table.live.referee.plain(), table.live.since]
    return {
        "table": [table.lobby.plain(), table.gone, live],
        "endings": [[each.referee.plain(), each.unheard] for each in table.finished],
        **_optional_fields(table),
    }


def from_snapshot(config: ServerConfig, fields: dict[str, Any]) -> TableState:
    """Raises RecordError. Release 1.0.0 wrote only `table`, so the rest is optional."""
    lobby, gone, live = check_list(fields.get("table"), 3, 3, "table")
    table = TableState(config, Lobby({}, [], []))
    _load_table(table, lobby, gone, fields)
    for finished in check_list(fields.get("endings", []), 0, MAX_FINISHED, "endings"):
        referee, unheard = check_list(finished, 2, 2, "endings")
        keys = _read_keys(unheard, MAX_SEATS, "endings")
        table.finished.append(FinishedMatch(_read_match(table, referee, 0).referee, keys))
    if live is not None:
        referee, since = check_list(live, 2, 2, "dealer")
        live = _read_match(table, referee, check_int(since, 0, MAX_NUMBER, "since"))
        if len(live.journal.terms.keys) != len(table.lobby.seats):
            raise RecordError("bad_field", field="seats")
    return _with_live(table, live)


def _optional_fields(table: TableState) -> dict[str, Any]:
    return {"closed": table.closed, "untold": list(table.untold), "knows": dict(table.knows)}


def _load_table(table: TableState, lobby: object, gone: object, fields: dict[str, Any]) -> None:
    table.lobby = table.config.wire.read_lobby(lobby, table.config.game)
    table.gone = _read_keys(gone, MAX_GONE, "gone")
    table.closed = check_bool(fields.get("closed", False), "closed")
    table.untold = _read_keys(fields.get("untold", []), MAX_GONE + MAX_PEOPLE, "untold")
    knows = check_dict(fields.get("knows", {}), "knows")
    table.knows = {key: read_actions(actions) for key, actions in knows.items()}


def _read_keys(value: object, most: int, field: str) -> list[str]:
    return [hexed(key, field) for key in check_list(value, 0, most, field)]


def _read_match(table: TableState, referee: object, since: int) -> LiveMatch:
    config, journal = table.config, check_list(referee, 4, 4, "referee")[0]
    terms = check_list(journal, 2, 2, "journal")[0]
    live = table.new_match(config.wire.read_terms(terms, config.game), since)
    live.referee.load(referee)
    return live


def _with_live(table: TableState, live: LiveMatch | None) -> TableState:
    table.live, table.tallied = live, bool(live and live.journal.ended)
    return table
