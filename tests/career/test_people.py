"""Records, and renaming, joining and forgetting people."""

import pytest

from joodi import Match, RecordError
from joodi.career import changes
from joodi.career.address import person_at, route_of
from joodi.career.ladder import ladder, matches_of
from joodi.career.records import overall, rivals, standing_after
from joodi.locales import has
from joodi.routes import resolve
from joodi.storage.entries import StoredSetup
from joodi.storage.person import COLOURS, PICTURES
from joodi.storage.played import SHARED, Played
from joodi_tools.workspace import PACKAGE
from tests.career.family import MATE_FEATS, Family, players_of


def against(family, name):
    found = rivals(family.people, matches_of(family.people, name))
    return {person.name: tuple(tally) for person, tally in found}


def test_each_match_moves_the_rating_and_the_streak():
    family = Family()
    family.beat("Ali", 2, times=2)
    family.beat("Ali", 2, helped=True)
    family.beat(2, "Ali", helped=True)
    family.beat("Ali", "Sara")
    matches = matches_of(family.people, "Ali")
    assert [standing_after(matches, match) for match, _, _ in matches] == [
        (1020, 20, 1, False),
        (1039, 19, 2, False),
        (1039, 0, 2, True),
        (1017, -22, 0, True),
        None,
    ]
    assert (overall(matches), ladder(family.people, "chess", "Ali").best_streak) == ((4, 0, 1), 2)


def test_a_partner_is_no_rival_and_neither_is_a_fellow_loser():
    family = Family()
    family.people.remember("ABCD")
    results = {
        "1": Played(1, "dominoes", "partners", SHARED, [*"ABCD"], "wlwl", True),
        "2": Played(2, "dominoes", "standard", SHARED, [*"ABC"], "llw", True),
        "3": Played(3, "chess", "standard", SHARED, [*"AB"], "dd", True),
    }
    family.people.merge_results(results)
    assert against(family, "A") == {"B": (1, 1, 0), "C": (0, 0, 1), "D": (1, 0, 0)}
    assert against(family, "B") == {"A": (0, 1, 1), "C": (0, 0, 2)}


@pytest.mark.parametrize("old", ["", "Ali"])
def test_a_new_name_keeps_the_record_the_page_and_the_match_under_way(old):
    family = Family()
    family.mate(old, 2)
    family.catch_up()
    [code] = resolve(route_of(family.people.find(old))).arguments
    under_way = Match.new("chess", players=players_of(old, 2))
    family.keep(under_way)
    changes.rename(family.people, old, "  أبو   علي ")
    under_way.play("resign", 1)
    family.keep(under_way)
    family = family.reopened()
    assert [person.name for person in family.people.everyone()] == ["أبو علي"]
    assert family.feats("أبو علي") >= MATE_FEATS
    assert ladder(family.people, "chess", "أبو علي").streak == 2
    assert person_at(family.people, code).name == "أبو علي"


def test_somebody_else_may_take_a_name_that_was_given_up_and_starts_afresh():
    family = Family()
    family.beat("Ali", 2)
    family.beat(2, "Sara")
    changes.rename(family.people, "Ali", "Abu Ali")
    changes.rename(family.people, "Sara", "Ali")
    assert overall(matches_of(family.people, "Ali")) == (0, 0, 1)
    assert overall(matches_of(family.people, "Abu Ali")) == (1, 0, 0)


def test_a_name_may_be_spelt_anew():
    family = Family()
    family.beat("ali", 2)
    assert changes.holder(family.people, "ali", "ALI") is None
    changes.rename(family.people, "ali", "Ali")
    assert family.people.names() == ["Ali"]


def test_taking_anothers_name_joins_the_two():
    family = Family()
    family.mate("Aly", 2)
    family.beat("Ali", 2, times=2)
    family.catch_up()
    changes.choose_picture(family.people, "Ali", "oud")
    assert changes.holder(family.people, "Aly", "ali ").name == "Ali"
    changes.rename(family.people, "Aly", "ali ")
    assert [(it.name, it.picture) for it in family.people.everyone()] == [("Ali", "oud")]
    assert family.feats("Ali") == {*MATE_FEATS, "first_win", "streak_3"}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("sara", "two_people"), (" \u202e", "no_name"), ("Player 2", "no_name"), ("", "no_name")],
)
def test_a_name_that_cannot_be_taken_changes_nothing(typed, reason):
    family = Family()
    family.beat("Ali", "Sara")
    family.catch_up()
    before = dict(family.stored)
    with pytest.raises(RecordError) as refusal:
        changes.rename(family.people, "Ali", typed)
    assert (refusal.value.reason, family.stored) == (reason, before)
    assert has(f"career.error.{reason}")


@pytest.mark.parametrize("name", ["", "Ali"])
def test_the_history_does_not_bring_the_forgotten_back(name):
    family = Family()
    family.mate(name, 2)
    family.beat("Sara", "Ali")
    changes.forget(family.people, name, family.settings)
    family = family.reopened()
    family.catch_up()
    assert family.people.find(name) is None
    assert (len(family.library.history()), overall(matches_of(family.people, "Sara"))) == (
        2,
        (1, 0, 0),
    )
    family.beat(2, name)
    assert (family.feats(name), overall(matches_of(family.people, name))) == (set(), (0, 0, 1))


def test_the_forgotten_leave_the_remembered_set_ups():
    family = Family()
    family.beat("Ali", "Sara")
    family.settings.remember_setup("chess", StoredSetup({}, players_of("ali", "Sara")))
    changes.rename(family.people, "Ali", "Abu Ali")
    changes.forget(family.people, "Abu Ali", family.settings)
    assert family.reopened().settings.setup("chess").players == players_of("", "Sara")


def test_every_picture_is_drawn_styled_and_named():
    assets = PACKAGE.parent / "assets"
    styles = "".join(path.read_text() for path in assets.glob("css/*.css"))
    assert {path.stem for path in assets.glob("pictures/people/*")} == set(PICTURES)
    for picture in COLOURS + PICTURES:
        assert f'[data-picture="{picture}"]' in styles
        assert has(f"career.picture.{picture}")
