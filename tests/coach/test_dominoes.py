"""The coach of dominoes: its verdicts, each kind of reason, its words and its puzzles."""

import json
import random
from dataclasses import replace

import pytest

from joodi import Match, locales
from joodi.bots.effort import Effort
from joodi.coach import review
from joodi.coach.dominoes import PLUGIN
from joodi.coach.dominoes.move import Move
from joodi.coach.dominoes.reasons import FOR, KINDS, explain, fault
from joodi.coach.dominoes.weighing import Weighing
from joodi.coach.puzzle import puzzles
from joodi.coach.reviewing import judge
from joodi.coach.verdict import Reason, figures
from joodi.coach.words import words_for
from joodi.engines.core import Chance
from joodi.engines.dominoes.tiles import SET, name
from support.probes.dominoes import reshuffled
from tests.playouts import play_on, played, short_match

SLOW = pytest.mark.slow
TABLES = [("standard", 2), ("partners", 4), ("aznif", 3), ("aznif_partners", 4)]
# It ends in a five, and every six but 6-5 is down.
ONE_SIX_LEFT = "6-6 6-0 0-1 1-6 6-2 2-3 3-6 6-4 4-5"
WORDS = words_for("dominoes")


def facing(hand, line, variant="partners", passes=(), **more):
    """The first seat's view. The three others share all other tiles, and may have passed."""
    named = f"{hand} {line}".split()
    rest = [name(tile) for tile in SET if not {name(tile), name(tile[::-1])} & set(named)]
    position = {
        "hands": [hand.split(), rest[0::3], rest[1::3], rest[2::3]],
        "line": line.split(),
        "events": [[seat, "pass", ends] for seat, *ends in passes],
        **more,
    }
    return Match.new("dominoes", 4, "s", {"variant": variant}, json.dumps(position)).view(0)


def aznif(hand, line, **more):
    return facing(hand, line, "aznif", **more)


LIGHT, HEAVY = "6-5 0-0 1-1", "6-5 5-5 4-4 5-3 5-2 4-3 3-3 4-2"
# A kind, the better and the worse move, a view with the facts, and one where the kind is untrue.
CASES = [
    (
        *("win_missed", "4-3 right", "6-1 left"),
        *(aznif("4-3 6-1", "6-3", scores=[140, 0, 0, 0]), {"points": 10}),
        aznif("4-3 6-1", "6-3", scores=[135, 0, 0, 0]),
    ),
    (
        *("points_missed", "4-3 right", "6-2 left"),
        *(aznif("4-3 6-2", "6-3"), {"points": 10, "instead": 5}),
        facing("4-3 6-2", "6-3"),
    ),
    (
        *("bad_block", "6-5 left", "6-5 right"),
        *(facing(HEAVY, ONE_SIX_LEFT), {"pips": 52, "odds": 0}),
        facing(LIGHT, ONE_SIX_LEFT),
    ),
    (
        *("block_missed", "6-5 right", "6-5 left"),
        *(facing(LIGHT, ONE_SIX_LEFT), {"pips": 2, "odds": 100}),
        facing(HEAVY, ONE_SIX_LEFT),
    ),
    (
        *("pass_missed", "4-3 right", "6-1 left"),
        *(facing("4-3 6-1", "6-3", passes=[(1, 6, 4)]), {"seat": 1, "numbers": [4, 6]}),
        facing("4-3 6-1", "6-3", passes=[(3, 6, 4)]),
    ),
    (
        # On 6 and 1, 6-4 makes 5 and 4-1 makes 10. On 0 and 3, only 5-3 scores.
        *("points_offered", "6-0 left", "3-1 right"),
        *(aznif("6-0 3-1 2-0", "6-3"), {"tiles": 2, "points": 10, "fewer": 1}),
        aznif("6-0 3-1 2-0 4-1", "6-3"),
    ),
    (
        *("partner_lacks", "6-1 left", "4-3 right"),
        *(facing("4-3 6-1", "6-3", passes=[(2, 4, 4)]), {"seat": 2, "number": 4}),
        facing("4-3 6-1", "6-3", passes=[(1, 4, 4)]),
    ),
    (
        *("own_end", "5-2 right", "6-5 left"),
        *(facing("6-5 5-2 1-1", ONE_SIX_LEFT), {"number": 6}),
        facing("6-5 5-2 1-1", ONE_SIX_LEFT[4:]),
    ),
    (
        *("opponent_lacks", "4-3 right", "6-1 left"),
        *(facing("4-3 6-1", "6-3", passes=[(3, 4, 4)]), {"seat": 3, "number": 4}),
        facing("4-3 6-1", "6-3", passes=[(2, 4, 4)]),
    ),
    (
        *("double_kept", "3-3 right", "6-1 left"),
        *(facing("3-3 6-1", "6-3"), {"tile": "3-3", "number": 3}),
        None,
    ),
    (
        *("last_of_number", "4-3 right", "6-1 left"),
        *(facing("4-3 6-1 4-0 3-0 6-2", "6-3"), {"number": 1, "unseen": 6}),
        facing("4-3 6-1 4-0 3-0 6-2 1-0", "6-3"),
    ),
    (
        *("no_follow_up", "6-1 left", "6-2 left"),
        *(facing("6-1 6-2 1-0 4-1", "6-3"), {"tiles": 2}),
        facing("6-1 6-2 1-0 4-2", "6-3"),
    ),
    (
        *("heavy_kept", "6-5 left", "3-0 right"),
        *(facing("6-5 3-0", "6-3"), {"tile": "6-5", "pips": 11}),
        None,
    ),
]


def facts_of(code, view, better, worse):
    return KINDS[code](Move(view, better), Move(view, worse))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_kind_holds_where_it_is_true_and_only_there(case):
    code, better, worse, view, facts, untrue = case
    assert facts_of(code, view, better, worse) == facts
    assert facts_of(code, view, worse, better) is None
    assert untrue is None or facts_of(code, untrue, better, worse) is None


def test_a_double_or_a_heavy_tile_is_no_reason_beside_another():
    assert not facts_of("double_kept", facing("3-3 6-6", "6-3"), "3-3 right", "6-6 left")
    assert not facts_of("heavy_kept", facing("6-5 5-3", "6-3"), "6-5 left", "5-3 right")


@pytest.mark.parametrize("language", ["ar", "en"])
def test_every_kind_has_its_words(language):
    locales.speak(language)
    assert [case[0] for case in CASES] == list(KINDS)
    for code, better, _, view, facts, _ in CASES:
        marked, hinted = Reason(code, facts | {"better": better}), Reason(FOR + code, facts)
        said = WORDS.reason(view, marked, str)
        figures_said = [fact for fact in facts.values() if isinstance(fact, int) and fact != 2]
        assert all(str(fact) in said for fact in figures_said)  # Arabic has a word for two
        assert 10 < len(WORDS.reason(view, hinted, str)) < 120
        assert locales.has(f"coach_dominoes.kind.{code}")
    assert "60" in WORDS.reason(view, figures(0.2, -0.1), str)
    locales.speak("ar")


def test_a_move_is_written_with_what_it_is_laid_against_where_that_matters():
    def plain(view, action):
        return "".join(filter(str.isascii, WORDS.written(view, action)))

    locales.speak("en")
    view = facing("6-3 6-1", "6-2 2-3")
    assert [plain(view, move) for move in view.moves] == ["6-1", "6-3 on the 6", "6-3 on the 3"]
    view = aznif("6-1 0-0", "5-5 5-6 6-6 6-2 2-3 3-6", spinner="6-6")
    assert {plain(view, move) for move in view.moves} == {"6-1 on a new arm", "6-1 on the 6"}
    locales.speak("ar")


def test_a_block_is_marked_and_explained_either_way():
    for hand, best, worst, code in [
        (LIGHT, "6-5 right", "6-5 left", "block_missed"),
        (HEAVY, None, "6-5 right", "bad_block"),
    ]:
        view = facing(hand, ONE_SIX_LEFT)
        verdict = judge(view, worst, 1)
        assert (bool(verdict.mark), verdict.reason.code) == (True, code)
        assert best in (None, verdict.best)
        assert explain(view, verdict.best).code == FOR + code
        assert judge(view, verdict.best, 1)[4:7] == (0, "", None)


def test_a_hint_is_not_praised_for_what_another_move_does_better():
    view = aznif("4-3 6-2 6-1", "6-3")
    assert explain(view, "4-3 right") == Reason("for_points_missed", {"points": 10, "instead": 0})
    assert getattr(explain(view, "6-2 left"), "code", "") != "for_points_missed"


def test_no_verdict_where_there_is_no_choice():
    for view in facing("6-1 0-0", "6-3"), facing("6-1 0-0", "6-6"), facing("0-0", "6-3"):
        assert judge(view, view.moves[0], 1) is None


def test_another_way_to_make_the_same_move_solves_a_puzzle():
    view = aznif("6-1 6-5 2-0", "3-6 6-6 6-2", scores=[140, 145, 145, 145])
    assert PLUGIN.solves(view, "6-5 down", ["6-5 up"])
    assert not PLUGIN.solves(view, "6-1 up", ["6-5 up"])
    assert not PLUGIN.solves(view, "pass", ["6-5 up"])


@pytest.mark.parametrize(("variant", "seats"), TABLES)
def test_the_verdict_is_the_same_whatever_the_hidden_tiles_were(variant, seats):
    match, rng = short_match("dominoes", variant, seats), random.Random(1)
    choices = (now.view(now.turn) for now in play_on(match) if len(now.state.line) > 5)
    view = next(view for view in choices if len({move[:3] for move in view.moves}) > 1)
    positions = {
        match.rules.write_position(reshuffled(match.state, view.seat, rng)) for _ in range(2)
    }
    verdicts = []
    for position in positions:
        other = Match.new("dominoes", seats, "other", view.options, position)
        other.play(view.moves[0])
        verdicts += review(other)
    assert len(verdicts) == 2 and verdicts[0] == verdicts[1]


@SLOW
@pytest.mark.parametrize(("variant", "seats"), TABLES)
def test_a_mark_is_no_noise_and_has_a_reason(variant, seats):
    match = played(short_match("dominoes", variant, seats), 60)
    marked = [verdict for verdict in review(match) if verdict.mark]
    assert marked
    for verdict in marked:
        view = match.view(verdict.seat, verdict.step - 1)
        assert verdict.best in view.moves and WORDS.reason(view, verdict.reason, str)
        assert verdict.reason.code == getattr(
            fault(view, verdict.best, verdict.played), "code", "figures"
        )
        # Far more deals than the coach's, or this check would be the noisier of the two.
        pair = replace(view, moves=[verdict.best, verdict.played])
        assert Weighing(pair, Effort(3, Chance("other deals"))).deal(1200).gap(*pair.moves) > 0.02


def test_with_no_time_to_tell_noise_nothing_is_marked():
    found = PLUGIN.judge(facing(HEAVY, ONE_SIX_LEFT), "6-5 right", Effort(3, Chance("a"), 0))
    assert found.loss > 0 and not found.mark


@pytest.mark.parametrize("every", [20, pytest.param(1, marks=SLOW)])
def test_each_puzzle_is_a_choice_with_a_reason(every):
    listed = puzzles("dominoes")
    assert len({puzzle.id for puzzle in listed}) == len(listed) == 200
    for puzzle in listed[::every]:
        match = puzzle.match()
        view = match.view(match.turn)
        assert set(puzzle.answers) < set(view.moves) and 600 <= puzzle.rating <= 2400
        assert explain(view, puzzle.answers[0])


@SLOW
def test_no_other_move_solves_a_puzzle():
    for puzzle in puzzles("dominoes")[::20]:
        view = puzzle.match().view(puzzle.match().turn)
        solving = [move for move in view.moves if PLUGIN.solves(view, move, puzzle.answers)]
        assert solving == puzzle.answers
