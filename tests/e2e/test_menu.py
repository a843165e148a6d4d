"""The menu: the matches under way, and the offer of large text, before Python and after."""

import json
import threading
from contextlib import contextmanager

import pytest

from support.browser import DESKTOP, PHONE
from support.legibility import LONG_NAMES, Reader

ENGLISH = {"language": "en"}
NO_WRITES = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


@contextmanager
def python_held_back(person, host):
    """Launch the menu afresh. Python starts when the block ends."""
    held = threading.Event()
    host.meddle = lambda handler: handler.path.endswith(".wasm") and not held.wait(60)
    person.context.new_cdp_session(person.page).send("Network.clearBrowserCache")
    person.page.goto("about:blank")
    person.page.goto(host.url)
    person.page.wait_for_function("[...document.styleSheets].some((it) => /app-/.test(it.href))")
    person.page.evaluate("document.fonts.ready")
    yield
    assert person.page.locator("html[data-ready]").count() == 0
    held.set()
    person.ready().page.wait_for_selector("[data-offline]")


def is_large(person):
    return person.page.locator("html.large-text").count() == 1


def is_offered(person):
    return person.page.locator("#text-offer").count() == 1


def top_of(person, selector):
    return person.page.locator(selector).first.bounding_box()["y"]


def test_large_text_is_accepted_before_python_and_never_offered_again(arrive, host):
    person = arrive()
    with python_held_back(person, host):
        assert (is_offered(person), is_large(person)) == (True, False)
        person.press("text:large", "language")
        assert (is_offered(person), is_large(person)) == (False, True)
        stored = json.loads(person.page.evaluate("localStorage['joodi.settings']"))
        assert (stored["large_text"], stored["pace"]) == (True, "fast")
    person.press("settings")
    assert person.find("large_text").is_checked()
    person.press("back")
    person.page.wait_for_selector("#games")
    assert (is_offered(person), is_large(person)) == (False, True)


@pytest.mark.slow
@pytest.mark.parametrize("answer", ["large", "normal"])
def test_the_offer_outlasts_other_settings_and_ends_with_either_answer(person, answer):
    person.press("language")
    person.start("chess")
    person.open().reload().press(f"text:{answer}")
    assert (is_offered(person), is_large(person)) == (False, answer == "large")
    assert (is_offered(person.reload()), is_large(person)) == (False, answer == "large")


@pytest.mark.slow
def test_an_early_answer_holds_where_storage_is_full(arrive, host):
    person = arrive()
    person.page.add_init_script(NO_WRITES)
    with python_held_back(person, host):
        person.press("text:large")
    assert (is_offered(person), is_large(person)) == (False, True)


@pytest.mark.parametrize(
    ("device", "settings"),
    [
        (PHONE, {"large_text": True}),
        pytest.param(PHONE, ENGLISH, marks=pytest.mark.slow),
        pytest.param(DESKTOP, {"large_text": True, **ENGLISH}, marks=pytest.mark.slow),
    ],
)
def test_matches_come_first_and_the_games_stay_put_as_they_arrive(arrive, host, device, settings):
    person = arrive(Reader, device=device, settings=settings).open()
    person.start("chess", names=LONG_NAMES[:2])
    person.open().start("chess", levels=(0, 3))
    with python_held_back(person, host):
        before = top_of(person, "#games")
        assert person.illegible_at() == []
    assert person.page.locator("#under-way li").count() == 2
    assert top_of(person, "#games") == pytest.approx(before, abs=1)
    assert 0 < top_of(person, "#under-way li") < before
    assert person.page.locator("#under-way li:first-child .avatar.sitt_nawal").is_visible()
    assert person.illegible_at() == []


@pytest.mark.slow
@pytest.mark.parametrize("language", ["ar", "en"])
@pytest.mark.parametrize("large", [False, True])
def test_what_shows_before_python_is_legible(arrive, host, language, large):
    person = arrive(Reader, settings={"language": language, "large_text": large})
    with python_held_back(person, host):
        for game in ("dominoes", "chess", "tawli", "billiards", "fifty_one"):
            person.page.goto(f"{host.url}#/rules/{game}")
            person.page.wait_for_selector(f".rules.{game}")
            assert person.illegible_at() == []
        person.page.goto(f"{host.url}#/")
    person.page.add_init_script("delete window.WebAssembly")
    person.page.reload()
    person.page.wait_for_selector(".fault")
    assert person.illegible_at() == []
    person.page.close()
    person.errors.clear()
