import ast
import json
import re
from pathlib import Path

import pytest

import joodi
from joodi import locales
from joodi.challenges import levels
from joodi.engines.core.registry import GAMES, variants
from joodi.locales import has, notation, number, own_words, t

PACKAGE = Path(joodi.__file__).parent
FILES = sorted((PACKAGE / "locales").rglob("*.json"))
ARABIC = re.compile("[\u0621-\u06ff]")


def pairs(value):
    if isinstance(value, dict) and {"ar", "en"} & set(value):
        yield value
    else:
        if isinstance(value, dict):  # a section of the rules page names its variants by their ids
            value = {key: each for key, each in value.items() if key != "variants"}
        assert not isinstance(value, str), f"{value!r} exists in one language only"
        for inner in value.values() if isinstance(value, dict) else value:
            yield from pairs(inner)


def first_arguments(folder, function):
    """The plain texts that are given first to this function anywhere in a folder."""
    for path in (PACKAGE / folder).rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            named = isinstance(call, ast.Call) and getattr(call.func, "id", "") == function
            if named and isinstance(call.args[0], ast.Constant):
                yield call.args[0].value


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_text_exists_in_both_languages_with_the_same_facts_and_all_plurals(path):
    for pair in pairs(json.loads(path.read_text("utf-8"))):
        assert set(pair) == {"ar", "en"}
        arabic, english = (
            {"other": x} if isinstance(x, str) else x for x in (pair["ar"], pair["en"])
        )
        assert all([*arabic.values(), *english.values()]), pair
        facts = [set(re.findall(r"{(\w+)}", forms["other"])) for forms in (arabic, english)]
        assert facts[0] == facts[1], pair
        assert len(arabic) == 1 or {"one", "two", "few", "many"} <= set(arabic), pair
        if len(re.findall("[a-z]{3}", re.sub("{.*?}", "", english["other"]))) > 2:
            assert ARABIC.search(arabic["other"]), pair


def test_every_text_that_the_code_names_exists():
    assert [key for key in first_arguments("", "t") if not has(key)] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_refusal_variant_option_and_goal_has_its_words(game):
    reasons = set(first_arguments(f"engines/{game}", "IllegalAction"))
    keys = [f"{game}.refusal.{reason}" for reason in reasons if not has(f"common.refusal.{reason}")]
    for name, rules in variants(game).items():
        keys.append(f"{game}.variant.{name}")
        keys += [f"{game}.option.{key}" for key, option in rules.choices.items() if option.offered]
    for level in levels(game):
        keys.append(f"{game}_goals.{level.goal['kind']}")
        keys += [f"{game}_goals.lesson.{level.lesson}"] * bool(level.lesson)
    assert [key for key in keys if not has(key)] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_have_four_steps_and_a_note(game):
    rules = json.loads((PACKAGE / "locales" / "rules" / f"{game}.json").read_text("utf-8"))
    assert (len(rules["steps"]), set(rules["note"])) == (4, {"ar", "en"})


def test_arabic_plurals_and_digits():
    locales.speak("ar", arabic_digits=True)
    assert [t("dominoes.tiles", count=n) for n in (0, 1, 2, 3, 10, 11, 100, 103)] == [
        *("ولا حجر", "حجر واحد", "حجرين", "٣ أحجار", "١٠ أحجار", "١١ حجر", "١٠٠ حجر", "١٠٣ أحجار")
    ]


def test_english_keeps_its_digits_and_large_numbers_stay_whole():
    locales.speak("en", arabic_digits=True)
    assert [t("dominoes.tiles", count=n) for n in (1, 2)] == ["1 tile", "2 tiles"]
    assert [number(n) for n in (2_000_000, 0.5, 1.0)] == ["2000000", "½", "1"]


def test_among_arabic_digits_no_dot_can_be_taken_for_a_zero():
    locales.speak("ar")
    assert t("tawli.standing", round=2, goal="x") == "الجولة 2 · x"
    assert locales.separated("a", "", "b") == "a · b"
    locales.speak("ar", arabic_digits=True)
    assert t("tawli.standing", round=2, goal="x · y") == "الجولة ٢، x · y"
    assert (locales.separated("a", "", "b"), locales.no_figure()) == ("a، b", "–")


def test_the_dot_is_written_only_where_arabic_digits_replace_it():
    dotted = [path for path in PACKAGE.rglob("*.py") if "·" in path.read_text("utf-8")]
    assert dotted == [PACKAGE / "locales" / "__init__.py"]
    texts = (path.read_text("utf-8").replace(" · ", "") for path in FILES)
    assert not any("·" in text for text in texts)


def test_a_name_cannot_turn_the_sentence_around_it():
    assert own_words("\u2069a\u202eb{x}") == "\u2068ab{x}\u2069"
    assert notation("6-4\u202c") == "\u2066\u202d6-4 \u202c\u2069"
