"""The strongest level: its regular, its download, and the coach's deeper look."""

from threading import Event

import pytest

from joodi.engines.core.registry import GAMES
from support.legibility import Reader
from support.stores import Device

from .positions import chess
from .test_coach import ALONE, FOOLS_MATE, analyse, store
from .test_start_up import answer, refuse

ENGLISH = {"language": "en"}
SHORT_WAITS = "{const {timeout} = AbortSignal; AbortSignal.timeout = (ms) => timeout(ms / 10)}"


def deep_requests(host):
    return [path.rpartition("/")[2].partition("-deep")[0] for path in host.asked if "-deep" in path]


@pytest.mark.parametrize("game", GAMES)
def test_its_bundle_is_at_most_a_megabyte(site, game):
    [bundle] = site.glob(f"static/{game}-deep-*.bin")
    assert bundle.stat().st_size <= 1_000_000


@pytest.mark.slow
def test_it_is_fetched_when_first_used_and_then_plays_offline(arrive, host):
    person = arrive(settings=ENGLISH, service_workers="allow").open()
    person.page.wait_for_selector("[data-offline=ready]")
    assert deep_requests(host) == []
    host.meddle = refuse("")
    person.set_up("chess", levels=(6, 0))
    person.press("start")
    person.page.wait_for_selector("#toast:has-text('needs the internet once')")
    assert not person.page.evaluate("Object.keys(localStorage).some((it) => it.includes('open.'))")
    person.errors.clear()

    host.meddle, host.asked = lambda handler: False, []
    person.find("start").dblclick()
    assert (person.settle(), person.step) == ("acting", 1)
    assert deep_requests(host) == ["chess"]
    assert "Dr Layla" in person.text("#others")

    host.meddle = refuse("")
    person.reload().play("chess", turns=1)
    assert (person.settle(), person.step) == ("acting", 3)
    assert person.open("#/").page.locator("#under-way li").count() == 1
    person.errors.clear()


@pytest.mark.slow
@pytest.mark.parametrize("tapped_again", [True, False])
def test_a_set_up_that_changes_while_it_loads_is_the_one_that_starts(arrive, host, tapped_again):
    person, arrived = arrive(settings=ENGLISH).open(), Event()
    host.meddle = lambda handler: "-deep" in handler.path and not arrived.wait(60)
    person.set_up("chess", levels=(0, 6), names=["Sara"])
    person.press("start")
    person.page.wait_for_selector("#toast p")
    person.find("name:0").fill("Omar")
    if tapped_again:
        person.press("start")
        arrived.set()
    else:
        with person.page.expect_request_finished(lambda request: "-deep" in request.url):
            arrived.set()
        person.page.wait_for_timeout(1000)
        assert person.page.locator("#play").count() == 0
        person.press("start")
    person.settle()
    assert "Omar" in person.text("#mine")
    assert person.open("#/").page.locator("#under-way li").count() == 1


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["text/html", "application/octet-stream"])
def test_a_wrong_file_from_the_host_is_not_kept(arrive, host, kind):
    person = arrive(settings=ENGLISH).open()
    host.meddle = lambda it: "-deep" in it.path and answer(it, b"wrong", kind, "max-age=31536000")
    person.set_up("tawli", levels=(0, 6))
    person.press("start")
    person.page.wait_for_selector("#toast:has-text('needs the internet once')")
    person.errors.clear()

    host.meddle = lambda handler: False
    person.press("start")
    person.settle()
    assert "Dr Layla" in person.text("#others")


@pytest.mark.slow
def test_a_silent_network_is_given_up_on_and_start_works_again(arrive, host):
    person, back = arrive(settings=ENGLISH), Event()
    person.page.add_init_script(SHORT_WAITS)
    host.meddle = lambda handler: "-deep" in handler.path and not back.is_set() and back.wait(60)
    person.open().set_up("chess", levels=(0, 6))
    person.press("start")
    person.page.wait_for_selector("#toast:has-text('needs the internet once')")
    back.set()
    person.press("start")
    assert person.settle() == "acting"


@pytest.mark.slow
def test_it_starts_where_the_browser_cannot_read_what_it_kept(arrive):
    person = arrive()
    person.page.add_init_script("Cache.prototype.match = async () => { throw new Error() }")
    assert person.open().start("chess", levels=(0, 6)) == "acting"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_it_takes_its_turns_in_every_game(person, game):
    person.start(game, levels=(0, 6))
    began = person.step
    person.play(game, turns=4)
    assert person.step > began + 2


@pytest.mark.slow
@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_coach_looks_deeper_on_request(arrive, host, language):
    person, device = arrive(Reader, settings={"language": language}).open(), Device()
    key = device.library.add(chess(*FOOLS_MATE, players=ALONE)).key
    store(person, device)
    analyse(person.open(f"#/history/{key}"))
    person.press("finding:3")
    person.page.wait_for_selector(".comment.blunder")
    first, faults = person.text(".comment b"), person.illegible_at()
    assert deep_requests(host) == []
    person.press("deeper")
    person.find("deeper").wait_for(state="detached")
    person.page.wait_for_selector(".comment.blunder")
    said = {"ar": "بعد التدقيق", "en": "On a deeper look"}[language]
    assert said in person.text(".comment b") and said not in first
    assert "Qh4#" in person.text(".comment") or language == "ar"
    assert deep_requests(host) == ["chess"]
    assert faults + person.illegible_at() == []


@pytest.mark.slow
@pytest.mark.parametrize("game", ["chess", "tawli"])
def test_the_board_looks_deeper_on_request(arrive, game):
    person = arrive(settings=ENGLISH).open(f"#/board/{game}")
    if game == "tawli":
        person.press("throw")
    person.press("deeper")
    person.page.wait_for_selector(".board-lines .heading:has-text('On a deeper look')")
    assert person.page.locator("#lines li").count() > 1
    assert person.find("deeper").count() == 0
