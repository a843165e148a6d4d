"""The rules pages as the build writes them."""

import json
import re

import pytest

from joodi import locales
from joodi.engines.core.registry import GAMES, STANDARD, variants
from joodi.ui.widgets.markup import to_html
from joodi_tools.site import rules_page as module
from joodi_tools.site.rules_page import rules_page


@pytest.fixture(autouse=True)
def english():
    locales.speak("en")
    yield
    locales.speak("ar")


@pytest.mark.parametrize("game", GAMES)
def test_a_page_opens_with_the_aim_in_one_sentence(game):
    html = to_html(rules_page(game))
    assert re.search(f'class="page rules {game}"><p class="aim">The aim [^.<]+\\.</p>', html)


@pytest.mark.parametrize("game", GAMES)
def test_every_variant_has_one_section(game):
    named = " ".join(re.findall('data-variants="(.*?)"', to_html(rules_page(game)))).split()
    assert sorted(named) == sorted(set(variants(game)) - {STANDARD})


def test_a_variant_has_steps_and_pictures_of_its_own(monkeypatch):
    def words(text):
        return {"en": text}

    plain = {"title": words("Deal"), "lines": [words("Seven each.")]}
    drawn = {**plain, "diagram": words("A hand")}
    section = {"title": words("Rows"), "variants": ["rows", "pairs"], "steps": [plain, drawn]}
    rules = {"steps": [drawn], "note": words(""), "options": [section]}
    monkeypatch.setattr(module, "read_beside", lambda *_: json.dumps(rules))
    html = to_html(rules_page("dominoes"))
    pictures = re.findall('<canvas role="img" aria-label="A hand" (.*?)>', html)
    assert pictures == ['data-step="0"', 'data-variant="rows" data-step="1"']
    assert html.count("<h3>") == 2
