"""Aznif's points from the ends, and its partners, in highlights, feats and records."""

import pytest

from joodi.career.feats import feats_in
from joodi.career.story import Story, moments
from joodi.highlights.plugin import of_match
from joodi.storage.played import Played
from joodi.storage.setups import Setup
from tests.engines.dominoes.test_aznif import LONG, after, table


@pytest.mark.parametrize(("from_ends", "earned"), [(25, False), (30, True)])
def test_a_fat_round_counts_what_the_ends_scored(from_ends, earned):
    match = table("6-1", "4-4", line=LONG, scores=[60, 0], scored=[from_ends, 0])
    story = Story(list(moments(after(match, "6-1 left"))), 0)
    assert ("dominoes.big_round" in feats_in(story)) == earned


@pytest.mark.parametrize(("line", "told"), [("6-2 2-2 2-1", False), ("6-2 2-1", True)])
def test_both_ends_needs_a_tile_that_fits_every_end(line, told):
    match = after(table("6-1", "", line=line), "6-1 left")
    assert any(each.kind == "both_ends" for _, each in of_match(match)) == told


@pytest.mark.parametrize(
    ("variant", "opponents"), [("aznif", [1, 2, 3]), ("aznif_partners", [1, 3])]
)
def test_partners_are_a_team_at_set_up_and_in_the_records(variant, opponents):
    setup = Setup.remembered("dominoes", None)
    setup.choose_variant(variant)
    assert setup.in_pairs == (len(opponents) == 2)
    assert Played(0, "dominoes", variant, "shared", [1] * 4, "wlll", True).opponents(0) == opponents


def test_the_tile_that_reaches_the_target_earns_its_feats():
    match = table("5-5", "4-4", line=LONG[4:], scores=[140, 0], scored=[30, 0])
    story = Story(list(moments(after(match, "5-5 left"))), 0)
    assert match.result and not match.state.ending
    assert {"dominoes.big_round", "dominoes.double_out"} <= set(feats_in(story))
