from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import pytest

from joodi import Match, locales
from joodi.engines.core import CHANCE
from joodi.highlights import highlights
from joodi.match import Player
from joodi.regulars.lines import Memory
from joodi.regulars.talk import Talk
from tests.highlights.test_highlights import blocked, partners
from tests.playouts import played, short_match, tables

from .test_lines import Notes, topic_of


def talk_at(*levels, notes=None, here=None, left=()):
    people = [seat for seat, level in enumerate(levels) if not level]
    players = [Player(bot=level) for level in levels]
    seating = SimpleNamespace(players=players, left=left, here=here or people)
    return Talk(seating, Memory(Notes() if notes is None else notes, Notes(), "match"))


def listen(talk, match, viewer=0, start=1):
    """Each remark, with the views before and after its step."""
    views = [match.view(viewer, at) for at in range(start - 1, len(match.steps))]
    for before, after in pairwise(views):
        if remark := talk.on_step(before, after, bool(after.table.get("ending"))):
            yield remark, before, after


def topics(talk, match):
    return [(each.who, *map(topic_of, each.lines)) for each, _, _ in listen(talk, match)]


@cache
def whole(game, variant, seats):
    return played(short_match(game, variant, seats))


SEATED = [table for table in tables() if table[2] > 1 and table[1] != "practice"]


@pytest.mark.parametrize(("game", "variant", "seats"), SEATED)
def test_through_a_match_they_speak_seldom_truly_and_never_twice(game, variant, seats):
    match, levels = whole(game, variant, seats), (0, 2, 2, 2)[:seats]
    heard = list(listen(talk_at(*levels), match))
    for language in locales.LANGUAGES:
        locales.speak(language)
        assert max(Counter(remark.words() for remark, _, _ in heard).values()) == 1
    turns = sum(a.turn != b.turn for a, b in pairs_of(match)) / seats
    in_play = [each for each in heard if not (each[2].result or each[2].table.get("ending"))]
    assert len(in_play) <= 1 + turns / 3
    for remark, before, after in heard:
        assert levels[remark.seat]
        if remark.roll:
            assert (after.actor, after.turn) == (CHANCE, remark.seat)
            assert sorted(map(int, remark.roll.split("-"))) == sorted(after.table["dice"][:2])
        elif (topic := topic_of(remark.lines[0])).startswith(game):
            _, kind, side = topic.split(".")
            doer = remark.seat if side == "mine" else 0
            assert (kind, doer, remark.facts) in highlights(before, after)
    assert heard[-1][2].result
    # They say the same to one who sees no hand at all.
    unseeing = listen(talk_at(*levels), match, viewer=None)
    assert [each[0] for each in unseeing] == [each[0] for each in heard]


def pairs_of(match):
    views = [match.view(None, at) for at in range(len(match.steps))]
    return pairwise(views)


def test_the_carpenter_says_less_than_the_taxi_driver():
    match = whole("billiards", "standard", 2)
    long = played(Match.new("dominoes", 2, "seed", {"target": 151}))
    counts = [len(topics(talk_at(0, n), match) + topics(talk_at(0, n), long)) for n in (4, 2)]
    assert 0 < counts[0] < counts[1]


def test_a_regular_calls_some_of_their_rolls_by_the_cafes_names():
    locales.speak("ar")
    heard = listen(talk_at(0, 3), played(Match.new("tawli", 2, "seed", {"target": 5})))
    calls = [remark for remark, _, _ in heard if remark.roll]
    assert len(calls) > 3
    assert all(locales.t(f"tawli.roll.{each.roll}") in each.words() for each in calls)
    assert [each.lines[0].split(".")[0] for each in calls[:4]] == ["sitt_nawal"] * 3 + ["call"]


def test_a_block_is_told_from_the_speakers_side():
    won, lost = blocked("1-0", "3-3"), blocked("3-3", "1-0")
    assert topics(talk_at(0, 4), won) == [("usta_jabbar", "dominoes.block.yours")]
    assert topics(talk_at(4, 0), won) == [("usta_jabbar", "dominoes.block.mine")]
    assert topics(talk_at(4, 0), lost) == [("usta_jabbar", "dominoes.bad_block.mine")]


def test_a_step_that_is_made_again_after_an_undo_or_a_reload_draws_no_second_remark():
    match, notes = blocked("1-0", "3-3"), Notes()
    assert topics(talk_at(0, 4, notes=notes), match)
    assert topics(talk_at(0, 4, notes=notes), match) == []


def test_only_who_passed_complains_of_it():
    match = partners("2-2", "pass")
    remark = talk_at(0, 1, 5, 2).on_step(match.view(0, 1), match.view(0, 2), True)
    assert (remark.seat, remark.lines) == (1, ("hammoudi.dominoes.forced_pass.yours.1",))
    assert talk_at(0, 0, 5, 2).on_step(match.view(0, 1), match.view(0, 2), True) is None


def test_nobody_says_you_of_a_person_at_another_device():
    match = partners("2-2", "pass")
    talk = talk_at(0, 1, 0, 2, here=[2])
    assert talk.on_step(match.view(2, 1), match.view(2, 2), True) is None


def test_an_opponent_greets_once_and_a_bot_that_took_a_persons_seat_never():
    view, notes = short_match("dominoes", "partners", 4).view(0), Notes()
    assert talk_at(0, 5, 1, 5, notes=notes).greeting(view).who == "hajji_nouri"
    assert talk_at(0, 5, 1, 5, notes=notes).greeting(view) is None
    assert talk_at(0, 0, 0, 3, left=[3]).greeting(view) is None


def test_the_parting_word_follows_a_word_on_the_mate():
    match = Match.new("chess")
    for move in ("f2f3", "e7e5", "g2g4", "d8h4"):
        match.play(move)
    assert topics(talk_at(0, 5), match) == [("hajji_nouri", "chess.mate.mine", "won")]
    assert topics(talk_at(5, 0), match) == [("hajji_nouri", "chess.mate.yours", "lost")]


@pytest.mark.parametrize(
    ("variant", "levels", "winners", "expected"),
    [
        ("partners", (0, 1, 5, 2), (0, 2), ("hammoudi", "lost")),
        ("partners", (0, 1, 5, 2), (1, 3), ("hammoudi", "won")),
        ("partners", (0, 0, 5, 0), (0, 2), ("hajji_nouri", "together")),
        ("standard", (0, 3, 3, 3), (2,), ("salam", "won")),
        ("standard", (0, 0, 3, 3), (1,), ("sitt_nawal", "lost")),
        ("standard", (0, 3, 3, 3), (), ("sitt_nawal", "drawn")),
        ("standard", (0, 3, 3, 3), (0, 1, 2, 3), ("sitt_nawal", "drawn")),
    ],
)
def test_who_has_the_parting_word(variant, levels, winners, expected):
    view = whole("dominoes", variant, 4).view(0)
    ended = replace(view, actor=None, result=replace(view.result, winners=winners))
    remark = talk_at(*levels).on_step(view, ended, False)
    assert (remark.who, *map(topic_of, remark.lines)) == expected
