"""Firefox and WebKit start Joodi and play each game against a bot."""

import pytest

from joodi import Match
from joodi.engines.core.registry import GAMES
from tests.e2e.positions import link_to
from tests.e2e.test_start_up import EXPORTS_SPY, WASM_GC, answer

pytestmark = pytest.mark.slow

# Selenium cannot run a script in a worker, so the page asks it over a channel.
TELL_EXPORTS = b"""self.spy = new BroadcastChannel("spy");
spy.onmessage = () => spy.postMessage(exported);"""
ASK_WORKER = """() => new Promise((done) => {
    self.spy = new BroadcastChannel("spy");
    spy.onmessage = ({ data }) => done(data);
    spy.postMessage(0);
})"""


def test_each_game_plays_against_a_bot_and_resumes(person, driver, tmp_path):
    person.open()
    for game in GAMES:
        person.start(game, levels=(0, 1))
        began = person.step
        over = person.play(game, turns=3)
        person.settle()
        assert person.step >= began + 2, game
        driver.save_screenshot(tmp_path / f"{game}.png")
        if game == "chess":
            assert not over
            step = person.step
            person.reload().settle()
            assert person.step == step
        assert person.errors == []
        person.open().page.wait_for_selector("#games")


def test_a_double_click_doubles_and_does_not_answer_for_the_opponent(person):
    match = Match.new("tawli", seed="a", options={"variant": "cube", "target": 5})
    match.play(match.view(match.turn).moves[0])
    person.open(link_to(match)).settle()
    before = person.step

    person.page.mouse.dblclick(*person.find("double").click_point(), delay=150)

    person.find("take").click_point()
    assert (person.settle(), person.step) == ("acting", before + 1)
    person.press("take")
    person.page.wait_for_selector("[data-key=done]")
    assert person.errors == []


def test_wasm_gc_is_off_in_webkit_alone(person, driver, host):
    def spied_on(handler):
        name = handler.path.rpartition("/")[2]
        if name.startswith(("boot-", "worker-")):
            spy = EXPORTS_SPY + TELL_EXPORTS * name.startswith("worker-")
            script = spy + (host.folder / "static" / name).read_bytes()
            return answer(handler, script, "text/javascript")
        return False

    host.meddle = spied_on
    person.open().start("chess", levels=(1, 0))
    assert person.step == 1
    used = [WASM_GC & set(person.page.evaluate(ask)) for ask in ("() => exported", ASK_WORKER)]
    assert used == [WASM_GC if driver.name == "firefox" else set()] * 2
