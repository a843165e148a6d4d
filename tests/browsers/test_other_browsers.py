"""Firefox and WebKit start Joodi and play each game against a bot."""

import pytest

from joodi.engines.core.registry import GAMES
from joodi_tools.site import built
from support.browser import hosted

from .webdriver import BROWSERS, Visitor, opened


@pytest.mark.slow
@pytest.mark.parametrize("name", BROWSERS)
def test_each_game_plays_against_a_bot_and_resumes(name, tmp_path):
    with opened(name) as page, hosted(built()) as host:
        person = Visitor(page, host.url).open()
        for game in GAMES:
            person.start(game, levels=(0, 1))
            began = person.step
            over = person.play(game, turns=3)
            person.settle()
            assert person.step >= began + 2, game
            (tmp_path / f"{game}.png").write_bytes(page.screenshot())
            if game == "chess" and not over:
                step = person.step
                person.reload().settle()
                assert person.step == step
            assert person.errors == []
            person.open().page.wait_for_selector("#games")
