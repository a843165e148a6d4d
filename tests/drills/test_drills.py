from dataclasses import replace
from pathlib import Path

import pytest

from joodi import Match, RecordError
from joodi.career import changes
from joodi.coach import Reason, Verdict
from joodi.coach.puzzle import Puzzle
from joodi.drills import collecting, mistakes, stream
from joodi.drills.collecting import collect, owners
from joodi.drills.progress import commonest, reports_of, trainees
from joodi.match import Player
from joodi.storage.backup import merge, read_backup, write_backup
from joodi.storage.entries import SETTINGS
from joodi.storage.people import People
from joodi.storage.person import Person
from joodi.storage.progress import streak
from joodi.storage.saved import CONTINUED, RECEIVED, Imported, Saved
from joodi.storage.settings import Settings
from support.stores import Device

ALI, SARA, BOT = Player("Ali"), Player("Sara"), Player(bot=1)
PUZZLES = [Puzzle("chess", str(rating), rating, ["e2e4"]) for rating in range(600, 2400, 60)]
SAMPLE = Path(__file__).parents[1] / "samples" / "coach.json"
TODAY = 20_000


def person(name):
    return Person(name, "", 0, [], {})


def people_of(device):
    return People(device.store, device.library)


def reviewed(device, players=(ALI, BOT), opening="f2f3"):
    """The fool's mate, in which both of White's moves and Black's first are marked."""
    match = Match.new("chess", players=players)
    for action in (opening, "e7e6", "g2g4", "d8h4"):
        match.play(action)
    verdicts = [
        Verdict(0, 1, opening, "e2e4", 0.1, "inaccuracy", Reason("figures", {}), 0.6, 0),
        Verdict(1, 2, "e7e6", "e7e5", 0.1, "inaccuracy", Reason("figures", {}), 0.6, 0),
        Verdict(0, 3, "g2g4", "d2d4", 1, "blunder", Reason("mated", {}), 0, -1),
    ]
    saved = device.library.add(match)
    return saved, collect(match, saved, verdicts, device.store, people_of(device))


@pytest.mark.parametrize(
    ("players", "how", "expected"),
    [
        ([ALI, BOT], {}, {0: "Ali"}),
        ([BOT, Player()], {}, {1: ""}),
        ([ALI, Player("Huda")], {}, {0: "Ali", 1: "Huda"}),
        ([SARA, ALI], {"origin": RECEIVED, "seated": True}, {1: "Ali"}),
        ([ALI, ALI], {"origin": RECEIVED, "seated": True}, {}),
        ([SARA, ALI], {"origin": CONTINUED}, {1: "Ali"}),
        ([Player("Huda"), BOT], {"origin": RECEIVED}, {}),
        ([SARA, BOT], {"origin": CONTINUED}, {0: "Sara"}),
        ([Player("Carlsen"), SARA], {"imported": Imported(1, 1, "", "")}, {1: "Sara"}),
    ],
)
def test_a_seat_is_drilled_only_if_its_person_played_here(players, how, expected):
    device = Device()
    device.store.write(SETTINGS, {"online.name": "Ali"})
    people_of(device).remember(["Ali", "Sara"])
    saved = Saved("a", "chess", "standard", players=players, **how)
    assert owners(saved, device.store, people_of(device)) == expected


def test_mistakes_are_kept_once_worst_first_and_outlast_their_match():
    device = Device()
    saved, count = reviewed(device)
    assert (count, reviewed(device)[1]) == (2, 0)
    device.library.remove(saved.key)
    worst, other = mistakes.due(device.store, person("ali"), TODAY)
    assert (worst.match().view(0).table["san"], worst.mistake.best) == (["f3", "e6"], "d2d4")
    assert other.match().view(0).table["san"] == []
    assert mistakes.due(device.store, person(""), TODAY) == []
    with pytest.raises(RecordError):
        worst._replace(mistake=worst.mistake._replace(best="a1a8")).match()


def test_the_oldest_matches_mistakes_make_room(monkeypatch):
    device = Device()
    monkeypatch.setattr(collecting, "ROOM", 1)
    reviewed(device)
    reviewed(device, (SARA, BOT))
    counts = [len(mistakes.waiting(device.store, person(name))) for name in ("Ali", "Sara")]
    assert counts == [0, 2]


def test_the_intervals_grow_until_it_is_learnt_and_a_miss_starts_them_over():
    device, day, gaps = Device(), TODAY, []
    reviewed(device, (BOT, ALI))
    for right in (True, True, False, *[True] * 6):
        [drill] = mistakes.due(device.store, person("Ali"), day)
        gaps.append(mistakes.answer(device.store, drill, right, day))
        day += gaps[-1] or 999
        assert mistakes.due(device.store, person("Ali"), day - 1) == []
    assert gaps == [1, 3, 1, 1, 3, 7, 21, 60, None]


def test_no_puzzle_repeats_until_all_are_seen_and_the_rating_follows_the_answers():
    store, ali, asked = Device().store, person("Ali"), []
    for _ in range(len(PUZZLES) + 1):
        before = stream.rating_of(store, ali, "chess")
        asked.append(puzzle := stream.next_puzzle(before, PUZZLES))
        assert stream.next_puzzle(before, PUZZLES) == puzzle
        right = puzzle.rating <= 1500
        change = stream.answer(store, ali, puzzle, PUZZLES, right).rating - before.rating
        assert change >= 0 if right else change <= 0
    assert len({each.id for each in asked[:-1]}) == len(PUZZLES) and asked[-1] != asked[-2]
    assert abs(asked[0].rating - stream.START) <= 260
    assert stream.rating_of(store, ali, "chess").rating > 1200
    assert stream.rating_of(store, person("Sara"), "chess").rating == stream.START


def test_an_answer_from_a_second_tab_counts_for_nothing():
    device, ali = Device(), person("Ali")
    missed = stream.answer(device.store, ali, PUZZLES[7], PUZZLES, False)
    assert stream.answer(device.store, ali, PUZZLES[7], PUZZLES, True) == missed
    reviewed(device, (BOT, ALI))
    [drill] = mistakes.due(device.store, ali, TODAY)
    for right in (False, True):
        assert mistakes.answer(device.store, drill, right, TODAY) == 1
    assert [each.mistake.passes for each in mistakes.waiting(device.store, ali)] == [0]


def test_the_stream_goes_on_when_only_seen_puzzles_remain():
    store, ali = Device().store, person("Ali")
    for puzzle in PUZZLES[:2]:
        stream.answer(store, ali, puzzle, PUZZLES, True)
    assert stream.answer(store, ali, PUZZLES[0], PUZZLES[:2], True).seen == [PUZZLES[0].id]


def test_an_open_drill_does_not_bring_a_forgotten_person_back():
    device = Device()
    reviewed(device, (BOT, ALI))
    [drill] = mistakes.due(device.store, person("Ali"), TODAY)
    changes.forget(people_of(device), "Ali", Settings(device.store))
    mistakes.answer(device.store, drill, True, TODAY)
    assert mistakes.waiting(device.store, person("Ali")) == []


def test_a_mistake_answered_under_a_wrong_date_is_not_put_off_for_years():
    device, ali = Device(), person("Ali")
    reviewed(device, (BOT, ALI))
    mistakes.answer(device.store, mistakes.due(device.store, ali, TODAY)[0], True, TODAY + 900)
    assert len(mistakes.due(device.store, ali, TODAY)) == 1


def trained():
    device = Device()
    reviewed(device, (ALI, SARA))
    reviewed(device, opening="f2f4")
    stream.answer(device.store, person("Ali"), PUZZLES[7], PUZZLES, True)
    return device


def standing(device, name):
    store, who = device.store, person(name)
    reports = reports_of(store, who).get("chess", [])
    rating = stream.rating_of(store, who, "chess").rating
    return len(mistakes.due(store, who, TODAY)), [it.accuracy for it in reports], rating


def test_progress_has_each_persons_accuracy_and_commonest_kind():
    device = trained()
    assert (standing(device, "Ali"), standing(device, "Sara")) == (
        (4, [30, 30], 1042),
        (1, [60], 1000),
    )
    assert commonest(reports_of(device.store, person("Ali"))["chess"]) == [("mated", 2)]
    assert {each.name for each in trainees(device.store, people_of(device))} == {"Ali", "Sara"}
    assert [each.name for each in trainees(Device().store, people_of(Device()))] == [""]


def test_an_unfinished_match_gives_drills_but_no_report():
    device, match = Device(), Match.new("chess", players=[ALI, BOT])
    match.play("f2f3")
    verdict = Verdict(0, 1, "f2f3", "e2e4", 0.1, "mistake", Reason("figures", {}), 0.6, 0)
    saved = replace(device.library.add(match), origin="")
    collect(match, saved, [verdict], device.store, people_of(device))
    assert standing(device, "Ali") == (1, [], 1000)


def test_it_all_follows_a_new_name_and_goes_with_a_forgotten_person():
    device = trained()
    before = standing(device, "Ali")
    changes.rename(people_of(device), "Ali", "Abu Hasan")
    assert (standing(device, "Abu Hasan"), standing(device, "Ali")) == (before, (0, [], 1000))
    changes.forget(people_of(device), "Abu Hasan", Settings(device.store))
    assert (standing(device, "Abu Hasan"), standing(device, "Sara")[0]) == ((0, [], 1000), 1)


def test_a_backup_carries_it_all_and_undoes_no_later_answer():
    device, other = trained(), Device()
    entries = read_backup(write_backup(device.store).encode())
    assert set(merge(entries, other.store)) <= {"added", "known"}
    assert standing(other, "Ali") == standing(device, "Ali")
    mistakes.answer(other.store, mistakes.due(other.store, person("Ali"), TODAY)[0], True, TODAY)
    stream.answer(other.store, person("Ali"), PUZZLES[8], PUZZLES, True)
    later = standing(other, "Ali")
    assert set(merge(entries, other.store)) == {"known"}
    list(merge(read_backup(write_backup(other.store).encode()), device.store))
    assert standing(other, "Ali") == standing(device, "Ali") == later


def test_a_backup_from_before_a_new_name_counts_no_match_twice():
    device = trained()
    entries = read_backup(write_backup(device.store).encode())
    changes.rename(people_of(device), "Ali", "Abu Hasan")
    list(merge(entries, device.store))
    renamed = person("Abu Hasan")._replace(former=["ali"])
    assert len(reports_of(device.store, renamed)["chess"]) == 2


def test_the_sample_opens():
    device = Device()
    assert set(merge(read_backup(SAMPLE.read_bytes()), device.store)) == {"added"}
    assert standing(device, "Ali") == (4, [30, 30], 1042)
    assert all(each.match().turn == 0 for each in mistakes.due(device.store, person("Ali"), TODAY))


def test_the_streak_holds_until_the_day_is_over():
    stars = {"daily.7": 1, "daily.9": 3, "daily.10": 2, "chess.11": 3}
    assert [streak(stars, day) for day in (7, 8, 9, 10, 11, 12)] == [1, 1, 1, 2, 2, 0]
