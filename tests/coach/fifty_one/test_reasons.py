"""Each kind where it holds, and in a near position where it does not."""

import json
from functools import partial
from pathlib import Path

import pytest

import joodi
from joodi import locales
from joodi.coach.fifty_one import PLUGIN
from joodi.coach.reviewing import judge
from joodi.coach.words import words_for
from tests.engines.fifty_one.tables import table
from tests.engines.fifty_one.test_hand import HIGH_HAND
from tests.engines.fifty_one.test_konkan import KONKAN, NEARLY, NOTHING, TEN

TEXTS = json.loads((Path(joodi.__file__).parent / "locales/coach_fifty_one.json").read_text())
LOOSE = "2S 4D 9C JH 5S 3C TD 2H"
RUN = ["7H 8H 9H"]
RUNS = [*RUN, "4D 5D 6D", "7C 8C 9C"]
unopened = partial(table, opened=False)
drawing = partial(table, phase="draw")
hand = partial(unopened, variant="hand")
konkan = partial(unopened, variant="konkan")
WHOLE = KONKAN.replace(",", "")
SPLIT = "meld 2H 3H 4H 5H 6H, 7H 8H 9H TH JH, KS KH KC KD"
BEHIND = {"phase": "draw", "rounds": 3, "sheet": [[200, -60]] * 2}
TOOK = [[1, "take", "JC"], [1, "take", "QC"]]


def case(build, *cards, **fields):
    return partial(build, *cards, **fields)


# A code, its facts, then a position and an action where it holds, and a pair where it does not.
MARKS = [
    ("out_missed", {"line": ["add 0 TH", "discard KC"]},
     case(table, "TH KC", RUN), "discard KC", case(table, "TH KC KD", RUN), "discard KC"),
    ("hand_missed", {},
     case(hand, f"{HIGH_HAND} 2C", ["JS JH JC"], other="JK 5D"), "discard 2C",
     case(hand, f"{HIGH_HAND[:-3]} 2H 2C", other="JK 5D"), "discard 2C"),
    ("konkan_missed", {"line": [f"meld {KONKAN}", "discard 4C"]},
     case(konkan, f"{WHOLE} 4C", other="2C 5D", rounds=3), SPLIT,
     case(konkan, f"{WHOLE} 4C", rounds=3), SPLIT),  # an unopened player pays 200 anyway
    ("announcement_missed", {},
     case(konkan, NEARLY, discards="KD", **BEHIND), "take",
     case(konkan, NEARLY, discards="KD", phase="draw"), "take"),
    ("konkan_far", {"count": 9},
     case(konkan, NOTHING, phase="draw"), "konkan", case(konkan, NOTHING, **BEHIND), "konkan"),
    ("konkan_card", {"card": "5H"},
     case(konkan, f"{NEARLY} 9D", announced=[0]), "discard 5H",
     case(konkan, f"{NEARLY} 9D", announced=[0]), "discard 9D"),
    ("joker_thrown", {},
     case(table, "JK 9D QC 2D"), "discard JK", case(table, "JK JK", []), "add 0 JK"),
    ("opening_missed", {"value": 51},
     case(unopened, f"KS KD KC 6H 7H 8H {LOOSE} 2H"), "discard 2H",
     case(unopened, f"KS KD KC 5H 6H 7H {LOOSE} 2H"), "discard KS"),
    ("take_opens", {"card": "KC", "value": 51},
     case(hand, f"KS KD 6H 7H 8H {LOOSE}", phase="draw", discards="KC"), "draw",
     case(unopened, f"KS KD 5H 6H 7H {LOOSE}", phase="draw", discards="KC"), "draw"),
    ("joker_missed", {"cards": ["KC"]},
     case(table, "KC 9D 2C 5H QH 7C", ["KS KD JK"]), "discard KC",
     case(table, "KC 9D 2C 5H QH 7C", ["KS KD JK"], variant="hand"), "discard KC"),
    ("joker_left", {},
     case(drawing, "9D 9C 2C 5H QH", discards="JK"), "draw",
     case(drawing, "9D 9C 2C 5H QH", discards="KD"), "draw"),
    ("take_melds", {"card": "9H", "meld": ["9H", "9C", "9D"]},
     case(drawing, "9D 9C 2C 5H QH", discards="9H"), "draw",
     case(drawing, "9D 9C 2C 5H QH", discards="9D"), "draw"),
    ("take_fits", {"card": "TH", "meld": RUN[0].split()},
     case(drawing, "KD 2C", RUN, discards="TH"), "draw",
     case(drawing, "KD 2C", RUN, discards="JH"), "draw"),
    ("idle_take", {"card": "KD"},
     case(drawing, "7D AS 7C", discards="KD"), "take",
     case(drawing, "KH KC 2D", discards="KD"), "take"),
    ("fed_meld", {"seat": 1, "card": "KC", "meld": ["JC", "QC", "KC"]},
     case(table, "KC KD", other="JC QC 9H", events=TOOK), "discard KC",
     case(table, "KC KD", other="JC QC 9H"), "discard KC"),  # the same cards, never seen
    ("fed_table", {"seat": 1, "card": "TH"},
     case(unopened, f"TH {LOOSE}", RUN, other="KC"), "discard TH",
     case(hand, f"TH {LOOSE}", RUN, other="KC"), "discard TH"),
    ("lay_missed", {"cards": ["KC", "KD", "KH"]},
     case(table, "KC KD KH 2D 9H", RUNS, other="4H"), "discard 9H",
     case(table, "KC KD QH 2D 9H", other="4H"), "discard 2D"),
    ("joker_spent", {},
     case(table, "JK 9D QC 2D", RUN), "add 0 JK high",
     case(table, "JK 9D", RUN, other="QC"), "add 0 JK high"),
    ("meld_broken", {"card": "KS", "meld": ["KS", "KC", "KD"]},
     case(unopened, f"KS KD KC 5H 6H 7H {LOOSE} 2H"), "discard KS",
     case(unopened, f"KS KS KD KC 5H 6H 7H {LOOSE}"), "discard KS"),
    ("high_card", {"seat": 1, "count": 1, "card": "AD", "cost": 11},
     case(table, "AD 2C", RUNS, other="4H"), "discard 2C",
     case(table, "AD 2C", RUNS), "discard 2C"),
    ("pair_broken", {"card": "9D", "other": "9C", "count": 4},
     case(table, "9D 9C QH 2D", ["3H 4H 5H"]), "discard 9D",
     case(table, "9D 9C QH 2D", ["3H 4H 5H"], discards="9H 9H 9S 9S"), "discard 9D"),
    ("near_fit", {"card": "JH", "link": "TH"},
     case(table, "JH AC QC", RUN), "discard JH",
     case(table, "JH AC QC", RUN, discards="TH TH"), "discard JH"),
]  # fmt: skip

HINTS = [
    ("goes_out", case(table, "TH KC", RUN), "add 0 TH",
     case(table, "TH KC KD", RUN)),
    ("wins_match", case(konkan, NEARLY, discards="KD", **BEHIND), "konkan",
     case(konkan, NEARLY, **BEHIND)),
    ("gambles", case(konkan, NEARLY, **BEHIND), "konkan",
     case(konkan, WHOLE, **BEHIND)),
    ("collects", case(konkan, f"{NEARLY} 9D", announced=[0]), "discard 9D",
     case(konkan, f"{TEN} 9D", rounds=3)),
    ("wins_joker", case(table, "KC 9D 2C", ["KS KD JK"]), "swap 0 KC",
     case(table, "KC 9D", ["KS KD JK"])),
    ("opens", case(unopened, "KS KD KC 6H 7H 8H"), "meld KS KD KC, 6H 7H 8H",
     case(table, "KS KD KC 6H 7H 8H 2C 9D")),
    ("sheds", case(table, "TH KC KD", RUN), "add 0 TH",
     case(table, "TH KC", RUN)),
    ("no_use", case(drawing, "9D 9C 2C", discards="KD"), "draw",
     case(drawing, "9D 9C 2C", discards="9H")),
    ("melds", case(drawing, "9D 9C 2C KD", discards="9H"), "take",
     case(drawing, "9D 9C 2C KD", discards="8H")),
    ("fits", case(drawing, "KD 2C", RUN, discards="TH"), "take",
     case(drawing, "KD 2C", RUN, discards="JH")),
    ("lightens", case(table, "AD 2C", other="4H"), "discard AD",
     case(table, "AD 2C")),
    ("twin", case(table, "9D 9D 2C"), "discard 9D",
     case(table, "9D 9D 9C 9H 2C")),
    ("dead_pair", case(table, "9D 9C 2C", discards="9H 9H 9S 9S"), "discard 9D",
     case(table, "9D 9C 2C")),
    ("loner", case(table, "9D QC 2C"), "discard 9D",
     case(table, "9D JD 2C")),
]  # fmt: skip


@pytest.fixture(autouse=True)
def _arabic_afterwards():
    yield
    locales.speak("ar")


def assert_has_words(view, action, reason):
    words = words_for("fifty_one")
    for language in ("ar", "en"):
        locales.speak(language)
        said = words.reason(view, reason, "Ali".format), words.written(view, action)
        assert all(text and "{" not in text for text in (*said, words.occasion(view)))
        assert len(said[0]) < 130


@pytest.mark.parametrize("row", MARKS, ids=lambda row: row[0])
def test_a_mark_has_this_reason_only_where_it_is_true(row):
    code, facts, holds, played, near, played_near = row
    match = holds()
    view = match.view(0)
    verdict = judge(view, played, 1)
    assert verdict.mark, verdict
    assert verdict.reason.code == code
    assert {name: verdict.reason.facts[name] for name in facts} == facts
    assert json.loads(json.dumps(verdict.reason.facts)) == verdict.reason.facts
    assert_has_words(view, verdict.best, verdict.reason)
    for action in verdict.reason.facts.get("line", [verdict.best]):
        match.play(action)

    other = judge(near().view(0), played_near, 1)
    assert other.reason is None or other.reason.code != code


@pytest.mark.parametrize("row", HINTS, ids=lambda row: row[0])
def test_a_hint_has_this_reason_only_where_it_is_true(row):
    code, holds, action, near = row
    view = holds().view(0)
    reason = PLUGIN.explain(view, action)
    assert reason.code == code
    assert_has_words(view, action, reason)

    other = PLUGIN.explain(near().view(0), action)
    assert other is None or other.code != code


def test_every_sentence_has_a_case_and_every_marks_kind_has_a_name():
    def codes(prefix):
        return {key.removeprefix(prefix) for key in TEXTS if key.startswith(prefix)}

    marks = {"figures", *(row[0] for row in MARKS)}
    assert (codes("kind."), codes("reason.")) == (marks, marks | {row[0] for row in HINTS})
