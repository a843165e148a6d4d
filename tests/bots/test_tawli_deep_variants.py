"""Level 6 and the deeper look in mahbousa and 31."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import pytest

from joodi import Match
from joodi.bots import choose, score
from joodi.bots.tawli.deep import variants
from joodi.bots.tawli.deep.variants.worth import NetValuer, VariantNet, valuer
from joodi.coach import deeper_look
from joodi.coach.reviewing import lines
from joodi.engines.core import View
from joodi.engines.tawli.board import Board, side
from joodi.engines.tawli.turn import Turn
from support.policies import bot, play_out
from tests.engines.tawli.tables import after, table

each_variant = pytest.mark.parametrize("variant", variants.NAMES)


@cache
def views(variant: str) -> list[View[Any]]:
    """The turns with a choice, in a round between weak bots."""
    match = play_out(Match.new("tawli", 2, "deep", {"variant": variant, "target": 1}), [bot(1)] * 2)
    steps = enumerate(match.steps[1:])
    seen = (match.view(step.seat, at) for at, step in steps if step.seat in (0, 1))
    return [view for view in seen if len(view.moves) > 1]


def test_the_nets_are_under_300_kb() -> None:
    files = list(Path(variants.__file__).parent.glob("*.bin"))
    assert len(files) == 2
    assert sum(file.stat().st_size for file in files) < 300_000


@each_variant
def test_it_ranks_every_legal_play_and_always_alike(variant: str) -> None:
    for view in views(variant)[::7]:
        found = score("tawli", view, 6, "seed")
        values = [each.value for each in found]
        assert sorted(each.action for each in found) == view.moves
        assert values == sorted(values, reverse=True)
        assert choose("tawli", View.loads(view.dumps()), 6, "another") == found[0].action


@each_variant
def test_a_value_does_not_depend_on_the_boards_before_it(variant: str) -> None:
    net, boards = VariantNet(variant), [Turn.of(view).start for view in views(variant)]
    forward = [list(net.prospects(board)) for board in boards]
    assert [list(net.prospects(board)) for board in boards[::-1]] == forward[::-1]


@each_variant
def test_with_no_time_it_looks_no_further_than_its_own_plays(
    variant: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    view, valued, value = views(variant)[10], set(), NetValuer.after
    monkeypatch.setattr(variants, "IN_PLAY", (3, 9.0))
    monkeypatch.setattr(NetValuer, "after", lambda self, b: valued.add(b) or value(self, b))
    assert choose("tawli", view, 6, time_cap=0) in view.moves
    assert valued == set(Turn.of(view).plays)


@each_variant
def test_the_side_on_roll_at_the_start_is_a_little_ahead(variant: str) -> None:
    start = side({24: 15})
    assert 0 < valuer(variant, True).on_roll(Board(start, start)) < 0.2


@pytest.mark.parametrize(
    ("variant", "left", "worth"),
    [("mahbousa", 15, 2), ("mahbousa", 3, 1), ("thirty_one", 15, 2), ("thirty_one", 3, 0.4)],
)
def test_a_finished_round_is_worth_its_points(variant: str, left: int, worth: float) -> None:
    won = Board(side({}), side({3: left}))
    assert valuer(variant, False).after(won) == pytest.approx(worth)
    assert valuer(variant, True).after(won) == 1


def test_a_mars_counts_only_while_the_match_has_a_use_for_it() -> None:
    def best(scores: list[int]) -> float:
        match = table({7: 1, 13: 14}, {24: 1, 14: 14}, (6, 5), "mahbousa", scores=scores)
        return score("tawli", match.view(0), 6)[0].value

    assert (best([0, 0]), best([4, 4])) == pytest.approx((2, 1), abs=0.01)


def test_the_deeper_look_marks_a_mother_that_was_left_unpinned() -> None:
    def verdict(action: str) -> Any:
        match = after(table({7: 1, 13: 14}, {24: 1, 20: 2, 8: 12}, (6, 5), "mahbousa"), action)
        return deeper_look(match, len(match.steps) - 1)

    missed = verdict("13/7 13/8")
    assert missed.mark == "blunder"
    assert "7/1*" in missed.best
    assert verdict(missed.best).loss == 0


@each_variant
def test_the_deeper_lines_are_the_nets_own(variant: str) -> None:
    view = views(variant)[10]
    found = lines(view, level=6)
    assert len(found) == min(5, len(view.moves))
    assert [line[1] for line in found] == sorted((line[1] for line in found), reverse=True)
    assert {line[0][0] for line in found} <= set(view.moves)
    assert found != lines(view)
