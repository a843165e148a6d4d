"""Voice at a café's table, with Chromium's fake microphone, which beeps."""

from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect

from joodi_tools.site import built
from support import calls, coturn
from support.browser import DESKTOP, PLAIN_HOST
from support.cafe_process import CafeProcess
from support.person import PATIENCE

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE)
ENGLISH = {"language": "en"}
AUDIBLE, SILENT = 1e-3, 1e-6  # energy, in 2.5 s


@pytest.fixture(scope="module")
def beeping(playwright):
    browser = calls.launch(playwright)
    yield browser
    browser.close()


@pytest.fixture
def caller(beeping):
    people, seeds = [], count(1)

    def person(site, **options):
        people.append(calls.Caller(beeping, site, seed=next(seeds), **options))
        return people[-1]

    yield person
    for each in people:
        each.context.close()
    assert [error for each in people for error in each.errors if "WebSocket" not in error] == []


def two_at_chess(caller, site, **options):
    host = caller(site, **options).open()
    guest = caller(site, device=DESKTOP, settings={**ENGLISH, "sound": True}, **options)
    guest.join(host.open_table("chess"), "Sara")
    return host, guest


def connect(*people):
    for each in people:
        each.dial()
    for each in people:
        each.wait_for_sound(len(people))
        each.press("close")


def energy(person):
    [heard] = person.listen()
    return heard["energy"]


def shows(person, selector):
    return expect(person.page.locator(selector).first)


def test_sound_arrives_from_the_lobby_to_the_rematch_and_stops_when_muted(cafe, caller):
    host, guest = two_at_chess(caller, cafe.site)
    guest.find("voice").wait_for()
    fetched = "performance.getEntriesByType('resource').filter((e) => /voice/.test(e.name)).length"
    assert (guest.page.evaluate(fetched), guest.microphones()) == (0, [])
    guest.press("voice")
    shows(guest, "#sheet").to_contain_text("network address")
    assert (guest.page.evaluate(fetched), guest.microphones()) == (1, [])
    guest.press("close")

    connect(host, guest)
    assert min(energy(host), energy(guest)) > AUDIBLE
    playing = "seen.speakers.map((each) => !each.paused && !each.muted && each.currentTime > 0)"
    assert guest.page.evaluate(playing) == [True]

    host.begin_with(guest)
    guest.page.wait_for_selector("#others [data-speaking]")
    host.press("mute")
    shows(guest, "#others .caller").to_have_attribute("title", "muted")
    guest.page.wait_for_timeout(1_000)
    assert energy(guest) < SILENT
    assert not guest.page.locator("#others [data-speaking]").count()
    assert energy(host) > AUDIBLE

    host.press("mute", "match-menu", "resign", "confirm", "rematch")
    guest.press("rematch")
    shows(guest, "#play").not_to_have_attribute("data-state", "over")
    assert energy(guest) > AUDIBLE
    assert guest.page.evaluate("seen.peers.length") == 1

    host.page.evaluate("location.hash = '#/'")
    host.find("dominoes").wait_for()
    assert host.microphones() == ["ended"]
    expect(guest.page.locator("#others .caller")).to_have_count(0)
    assert guest.listen(0) == []


@pytest.mark.skipif(not coturn.installed(), reason=coturn.MISSING)
@pytest.mark.parametrize("transport", ["udp", "tcp"])
def test_sound_arrives_through_coturn(caller, tmp_path, transport):
    (secret := tmp_path / "secret").write_text("a1b2c3d4e5f6\n")
    with ExitStack() as stack:
        url = stack.enter_context(coturn.running_coturn("a1b2c3d4e5f6"))
        turn = "--turn", f"{url}?transport={transport}", "--turn-secret-file", str(secret)
        cafe = stack.enter_context(CafeProcess("cafe", "--site", str(built("", "cafe")), *turn))
        host, guest = two_at_chess(caller, cafe.site, relay_only=True)
        connect(host, guest)
        for each in (host, guest):
            [heard] = each.listen()
            assert heard["energy"] > AUDIBLE
            assert heard["ends"] == ["relay", "relay"]
        assert "candidate" not in cafe.log()


def test_four_hear_each_other_and_the_fifth_is_told(cafe, caller):
    host = caller(cafe.site).open()
    link, guests = (
        host.open_table("dominoes"),
        [caller(cafe.site, settings=ENGLISH) for _ in "abcd"],
    )
    for guest, name in zip(guests, ("Sara", "Abdulrahman al-Baghdadi", "هدى", "Zaid")):
        guest.join(link, name)
    connect(host, *guests[:3])
    for each in (host, guests[2]):
        assert [heard["energy"] > AUDIBLE for heard in each.listen()] == [True] * 3

    fifth = guests[3]
    fifth.press("voice")
    shows(fifth, "#voice-problem").to_contain_text("The call is full")
    expect(fifth.find("join-call")).to_be_disabled()
    guests[0].reload()
    fifth.press("join-call")
    fifth.wait_for_sound(4)
    assert guests[0].microphones() == []


def test_the_games_sounds_are_lowered_only_while_somebody_speaks(cafe, caller):
    host, guest = two_at_chess(caller, cafe.site)
    connect(host, guest)
    host.begin_with(guest)
    white, black = sorted((host, guest), key=lambda each: each.settle() != "acting")
    # The fake microphone pauses between its beeps.
    guest.page.evaluate("""() => { AnalyserNode.prototype.getFloatTimeDomainData =
        (samples) => samples.fill(seen.level); seen.level = 0.2; }""")

    def volume_of(*moves):
        guest.page.evaluate("seen.gains.length = 0")
        for mover, move in zip((white, black), moves):
            shows(mover, "#play").to_have_attribute("data-state", "acting")
            mover.tap(*move.split())
        shows(white, "#play").to_have_attribute("data-state", "acting")
        guest.page.wait_for_function("seen.gains.length > 1")
        return guest.page.evaluate("seen.gains[0].gain.value")

    guest.page.wait_for_selector("#others [data-speaking]")
    lowered = volume_of("e2 e3", "e7 e6")
    guest.page.evaluate("seen.level = 0")
    expect(guest.page.locator("[data-speaking]")).to_have_count(0)
    assert volume_of("d2 d3", "d7 d6") == pytest.approx(4 * lowered)


def test_a_hidden_page_in_a_call_is_not_away_and_sound_outlasts_a_restart(cafe, caller):
    host, guest = two_at_chess(caller, cafe.site)
    connect(host, guest)
    host.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    guest.page.wait_for_timeout(17_000)
    assert not guest.page.locator(".people .away").count()

    cafe.kill()
    assert energy(guest) > AUDIBLE
    cafe.start()
    host.press("mute")
    shows(guest, '.caller[title="muted"]').to_be_visible()
    host.press("mute")
    expect(guest.page.locator('.caller[title="muted"]')).to_have_count(0)
    guest.press("voice")
    guest.wait_for_sound(2)
    assert energy(guest) > AUDIBLE


def test_a_call_that_fails_says_so_and_recovers(cafe, caller):
    host, guest = two_at_chess(caller, cafe.site)
    for each in (host, guest):
        each.page.evaluate("seen.blocked = true")
        each.dial()
        each.press("close")
    host.begin_with(guest)
    shows(guest, "#toast").to_contain_text("No sound gets through")
    shows(guest, "#others .caller.failed").to_be_visible()
    for each in (host, guest):
        each.page.evaluate("seen.blocked = false")
    guest.press("match-menu", "voice")
    guest.wait_for_sound(2)
    assert energy(guest) > AUDIBLE
    guest.press("hang-up")
    assert guest.microphones() == ["ended"]


def test_whoever_is_removed_is_out_of_the_call_and_sees_why(cafe, caller):
    host, guest = two_at_chess(caller, cafe.site)
    connect(host, guest)
    guest.press("voice")
    host.page.locator('[data-key^="remove:"]').tap()
    host.press("confirm")
    shows(guest, '[data-door="removed"]').to_be_visible()
    expect(guest.page.locator("#sheet[open]")).to_have_count(0)
    guest.page.wait_for_function("seen.tracks[0].readyState === 'ended'")
    host.page.wait_for_function("seen.peers[0].connectionState === 'closed'")
    assert host.microphones() == ["live"]


def test_a_microphone_allowed_after_leaving_is_released(cafe, caller):
    host = caller(cafe.site).open()
    host.open_table("chess")
    host.page.evaluate("void (seen.prompt = new Promise((allow) => (seen.allow = allow)))")
    host.dial()
    shows(host, ".voice-waiting").to_be_visible()
    host.page.wait_for_timeout(500)
    host.page.evaluate("location.hash = '#/'")
    host.find("dominoes").wait_for()
    host.page.evaluate("seen.allow()")
    host.page.wait_for_function("seen.tracks[0]?.readyState === 'ended'")


@pytest.mark.parametrize("fault", ["was refused", "No microphone", "https"])
def test_without_a_microphone_it_says_why_and_play_goes_on(cafe, caller, arrive, fault):
    site = cafe.site.replace("127.0.0.1", PLAIN_HOST) if fault == "https" else cafe.site
    if fault == "No microphone":  # this browser has no fake one
        host = arrive(calls.Caller, site, settings=ENGLISH).open()
    else:
        host = caller(site, settings=ENGLISH, permissions=()).open()
    host.open_table("chess")
    host.dial()
    shows(host, "#voice-problem").to_contain_text(fault)
    host.press("close", "start")
    shows(host, "#play").to_have_attribute("data-state", "acting")
