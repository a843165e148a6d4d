"""Imports, exports and the history's rows."""

import json
import time
from dataclasses import replace

import pytest

from joodi import Match, locales, read_pgn
from joodi.match import Player
from joodi.match.files import play_on
from joodi.storage.backup import merge, read_backup, write_backup
from joodi.storage.entries import DONE
from joodi.storage.exchange import FileImport, ending_of, ending_unsure, export
from joodi.storage.saved import Saved
from joodi.wording.head_to_head import head_to_head
from joodi.wording.match_lines import lines_of
from support.stores import Device

MATE = "1. f3 e5 2. g4 Qh4# 0-1\n\n"
NOON = int(time.mktime((2025, 3, 9, 12, 0, 0, 0, 0, -1)) * 1000)


def pgn(moves=MATE, **tags):
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n" + moves


def bring(device, text):
    """Whether each game was new."""
    games = FileImport(device.library, "chess")
    return [games.take(match)[1] for match in read_pgn(text)]


def played(device, *players, actions="f2f3 e7e5 g2g4 d8h4", **more):
    match = Match.new("chess", players=players, **more)
    for action in actions.split():
        match.play(action, ms=900)
    return match, device.library.add(match, Saved("", updated=NOON))


def unmarked(device):
    """As the first release stored it."""
    entries = {key: json.loads(text) for key, text in device.stored.items()}
    for fields in entries.values():
        del fields["imported"]
    return Device({key: json.dumps(fields) for key, fields in entries.items()})


def said(saved):
    locales.speak("en")
    return ["".join(filter(str.isprintable, line)) for line in lines_of(saved)]


@pytest.mark.parametrize(
    "players",
    [(), (Player(), Player(bot=3)), (Player(' علي\u202e "A"\n'), Player("Sara"))],
    ids=["unnamed", "bot", "named"],
)
@pytest.mark.parametrize(
    "more",
    [
        {},
        {"options": {"clock": "5+0"}, "actions": "e2e4 resign"},
        {"position": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"},
        {"position": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "actions": "a1a8"},
    ],
)
def test_our_own_export_is_already_here(players, more):
    device = Device()
    text = export(*played(device, *players, **more))
    assert '[Date "2025.03.09"]' in text
    assert bring(device, text) == [False]
    assert len(device.stored) == 1


def test_an_export_without_a_date_or_the_bots_name_is_already_here():
    device = Device()
    played(device, Player("Sara"), Player(bot=3))
    assert bring(device, pgn(Event="?", Date="????.??.??", White="Sara", Black="?")) == [False]


@pytest.mark.parametrize(
    "other",
    [
        pgn(White="Sara", Black="Omar"),
        pgn(White="Ali", Black="Sara"),
        pgn(),
        pgn(White="Sara", Black="Ali", Date="2025.03.10"),
        pgn(White="Sara", Black="Ali", Event="Club night"),
        pgn("1. f3 e6 2. g4 Qh4# 0-1", White="Sara", Black="Ali"),
    ],
)
def test_the_same_short_game_of_other_people_or_another_day_is_new(other):
    device = Device()
    played(device, Player("Sara"), Player("Ali"))
    assert bring(device, other) == [True]


def test_an_import_is_already_here_from_its_file_and_from_its_export():
    device = Device()
    text = pgn("1. e4 *\n\n", Round="1", WhiteElo="1500", ECO="B00") + pgn("1. e4 1-0", Round="1")
    assert (bring(device, text), bring(device, text)) == ([True, True], [False, False])
    for saved in device.library.imports():
        assert bring(device, export(device.library.open(saved), saved)) == [False]
    assert bring(device, pgn("1. e4 0-1", Round="1")) == [True]


def test_imports_keep_their_files_order_and_stay_imports_through_a_backup():
    device, other = Device(), Device()
    events = [f"Cup {number}" for number in (7, 3, 11, 1, 5)]
    bring(device, "".join(pgn(Event=event, Date="1972.07.??", White="Ali") for event in events))
    list(merge(read_backup(write_backup(device.store).encode()), other.store))
    for library in (device.reopened().library, other.library):
        assert [said(saved)[2] for saved in library.imports()] == [f"{e} · 1972/7" for e in events]
        assert head_to_head(library.history()) == {}


def test_unmarked_imports_are_told_from_matches_played_here_or_played_on():
    device = Device()
    bring(device, pgn(Event="Cup", Date="1972.07.11") + pgn("1. d4 *"))
    imports = device.library.imports()
    played(device)
    original = device.library.open(imports[0])
    # The first release played on with the import's seed and tags, and here with its moves too.
    on = device.library.add(Match(replace(original.record, id="0123456789ab")), Saved(""))

    old, restored = unmarked(device), Device()
    list(merge(read_backup(write_backup(old.store).encode()), restored.store))
    for library in (old.library, restored.library):
        found = {saved.key: saved.imported.event for saved in library.imports()}
        assert found == {imports[0].key: "Cup", imports[1].key: ""}
        assert sum(map(sum, head_to_head(library.history()).values())) == 2
    assert "1972" not in export(old.library.open(on), on)


def test_a_match_played_on_from_an_import_is_the_familys_and_its_link_is_an_import():
    device = Device()
    [original] = read_pgn(pgn(Site="Reykjavik"))
    match = play_on(original, 3)
    saved = device.library.add(match)
    match.play("d8h4")
    assert device.library.keep(match, saved).imported is None
    assert device.library.receive(original)[0].imported


def test_practice_has_no_opponent_winner_or_score():
    fields = {"players": [Player()] * 2, "winners": [0], "scores": [1, 0], "updated": NOON}
    saved = Saved("1", "billiards", "practice", **fields)
    assert said(saved) == ["Billiards · Practice", "2025/3/9"]
    assert head_to_head([saved]) == {}


def test_who_resigned_is_not_named_the_winner_for_a_bots_play():
    players = [Player("Ali"), Player("Sara"), Player("Omar")]
    saved = Saved("1", "dominoes", "standard", players=players, winners=[0], left=[0])
    outcome, names, _ = said(saved)
    assert outcome.startswith("Bot for Ali")
    assert names == "Bot for Ali, Sara, Omar"


def as_released(text):
    """The first release read every file under rules 1, and stored no reason that a file stated."""
    device = Device()
    for match in read_pgn(text):
        saved = device.library.add(Match(replace(match.record, rules=1)), archived=True)
        if match.result:
            reason = "resign" if match.result.winners else "agreement"
            device.store.write(DONE.at(saved.key), replace(saved, reason=reason))
    return unmarked(device)


def test_an_unfinished_import_of_the_first_release_is_already_here():
    text = pgn("1. e4 e5 *", White="Ali")
    old, new = as_released(text), Device()
    [match] = read_pgn(text)
    assert (match.record.rules, bring(old, text), bring(new, text)) == (2, [False], [True])
    assert old.library.receive(match)[1] == "same"
    assert list(merge(read_backup(write_backup(old.store).encode()), new.store)) == ["known"]
    assert len(old.stored) == len(new.stored) == 1


def test_a_match_played_here_under_other_rules_is_another_line_of_play():
    match, _ = played(device := Device(), actions="e2e4")
    assert device.library.receive(Match(replace(match.record, rules=1)))[1] == "forked"


@pytest.mark.parametrize("result", ["1-0", "1/2-1/2"])
@pytest.mark.parametrize(
    ("termination", "details"),
    [
        ("Time forfeit", "Cup · Time ran out."),
        ("abandoned", "Cup · The game was abandoned."),
        ("adjudication", "Cup · By adjudication."),
        ("rules infraction", "Cup · For a breach of the rules."),
        ("death", "Cup · As the file states."),
        ("Normal", "Cup"),
    ],
)
def test_a_row_gives_the_ending_that_its_file_stated(result, termination, details):
    text = pgn(f"1. e4 e5 {result}", Event="Cup", Termination=termination)
    bring(device := Device(), text)
    [saved], [released] = device.library.imports(), as_released(text).library.imports()
    assert (said(saved)[2], ending_unsure(saved)) == (details, False)
    assert ending_unsure(released)
    assert said(replace(released, reason=ending_of(released)))[2] == details
