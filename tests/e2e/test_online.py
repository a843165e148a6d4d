"""Online tables: a browser profile for each player, and a real broker."""

import json
import re
import time
from contextlib import closing
from itertools import count

import pytest
from playwright.sync_api import expect

from joodi.engines.core.registry import GAMES
from joodi.online import Host
from joodi.online import messages as m
from joodi_tools.site import built
from support import brokers
from support.browser import DESKTOP, PLAIN_HOST
from support.person import PATIENCE, driver
from support.players import Friend, play_together
from support.wire import Station, Wire

ENGLISH = {"language": "en"}
LONG = ("tawli", "billiards", "fifty_one")
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def served():
    """What `joodi serve` runs."""
    with brokers.embedded(built("relay")) as broker:
        yield broker


@pytest.fixture
def friend(arrive, served):
    """Makes people on a plain-http origin, as on a home network."""
    url, seeds = f"http://{PLAIN_HOST}:{served.port}/", count(1)
    return lambda **options: arrive(Friend, url, seed=next(seeds), **options)


def shows(person, selector):
    return expect(person.page.locator(selector).first)


def verified(*people):
    for person in people:
        shows(person, "#sheet [data-verdict]").to_have_attribute("data-verdict", "verified")


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, marks=[pytest.mark.slow] * (game in LONG))
        for game in GAMES
        if game != "dominoes"  # it has the next test
    ],
)
def test_two_friends_finish_a_match(friend, game):
    host, guest = friend().open(), friend(device=DESKTOP, settings=ENGLISH)
    guest.join(host.open_table(game, *driver(game).SHORT), "Sara")
    host.begin_with(guest)

    assert play_together(game, host, guest)

    verified(host, guest)
    assert host.step > 3
    assert "resign" not in guest.text("#sheet").lower()


@pytest.mark.slow
def test_a_host_is_told_when_level_6_cannot_be_fetched_and_it_plays_once_it_can(friend):
    host, guest = friend(settings=ENGLISH).open(), friend()
    host.context.route("**/*-deep-*", lambda route: route.abort())
    link = host.open_table("dominoes", "seats:3", "target:0")
    host.find("level:2").select_option("6")
    shows(host, "#toast").to_contain_text("needs the internet once")
    host.context.unroute("**/*-deep-*")
    host.errors.clear()
    guest.join(link, "Sara")
    host.begin_with(guest)
    play_together("dominoes", host, guest, turns=4)
    assert host.step > 4


@pytest.mark.slow
def test_dominoes_outlasts_reloads_and_a_broker_restart_with_a_bot_and_a_watcher(friend, served):
    host, guest, watcher = friend().open(), friend(settings=ENGLISH), friend(settings=ENGLISH)
    link = host.open_table("dominoes", "seats:3", "target:0")
    assert not host.page.evaluate("isSecureContext || !!crypto.subtle")
    shows(host, "svg.qr").to_be_visible()
    host.find("level:2").select_option("1")
    guest.join(link, "<b>Sara</b>")
    host.begin_with(guest)
    watcher.join(link, "Omar")
    shows(watcher, "#banner").to_have_text("You are watching")
    assert "<b>Sara</b>" in host.text("#seat-1")

    play_together("dominoes", host, guest, turns=2)
    for person in (guest, host):
        person.settle()
        hand = person.spots("tile:")
        person.reload().settle()
        assert set(person.spots("tile:")) >= set(hand) != set()
    assert watcher.spots("tile:") == []
    served.stop()
    shows(guest, "#banner").to_have_text("Connecting…")
    served.start()
    assert play_together("dominoes", host, guest)

    verified(host, guest, watcher)
    verdict = watcher.text("#sheet-title")
    to_guest = verdict.replace(" (computer)", "").replace(" won", " won. Better luck next time!")
    assert guest.text("#sheet-title") == ("You won!" if "Sara" in verdict else to_guest)
    for person in (host, guest, watcher):
        person.errors[:] = [each for each in person.errors if "WebSocket connection" not in each]
    assert guest.page.evaluate("Object.keys(localStorage).some(key => key.includes('.done.'))")


@pytest.mark.slow
def test_phrases_resigning_a_rematch_and_closing_the_table(friend):
    host, guest = friend().open(), friend(settings=ENGLISH)
    guest.join(host.open_table("dominoes", "target:0"), "Sara")
    host.begin_with(guest)

    host.press("say", "say:good_move")
    shows(guest, "#seat-0 .bubble").to_have_text("Nice one")
    guest.press("match-menu", "fair-play")
    shows(guest, "#sheet").to_contain_text("can see all hands")
    shows(guest, "#sheet").to_contain_text("plain http")
    guest.press("close", "match-menu", "resign", "confirm")
    verified(host, guest)
    host.press("rematch")
    shows(guest, "[data-rematch]").to_contain_text("Ready for a rematch")
    guest.press("rematch")
    shows(guest, "#mine #seat-0").to_contain_text("Sara")
    shows(host, "#mine #seat-1").to_be_visible()

    host.press("match-menu", "people", "leave", "confirm")
    shows(host, "#games").to_be_visible()
    shows(guest, "#banner").to_have_text("The host closed the table")
    verified(guest)
    assert guest.text("#sheet-title") == "You won!"
    assert "online." not in "".join(host.page.evaluate("Object.keys(localStorage)"))


@pytest.mark.slow
def test_the_host_locks_removes_and_gives_an_abandoned_seat_to_the_computer(friend):
    host, guest = friend(settings=ENGLISH).open(), friend(settings=ENGLISH)
    link = host.open_table("dominoes", "target:0")
    host.press("lock")
    guest.join(link, "Sara")
    shows(guest, '[data-door="locked"]').to_be_visible()
    host.press("lock")
    shows(guest, "#lobby-seats").to_contain_text("Sara")
    host.page.locator('[data-key^="remove:"]').tap()
    host.press("confirm")
    shows(guest, '[data-door="removed"]').to_be_visible()

    guest.page.evaluate("localStorage.clear()")
    guest.reload().join(link, "Omar")
    host.begin_with(guest)
    guest.press("back")
    shows(host, "#seat-1 .away").to_have_text("away")
    host.press("to-bot", "confirm")
    assert play_together("dominoes", host)
    verified(host)

    guest.page.locator('#under-way a[href^="#/join/"]').tap()
    verified(guest)


@pytest.mark.slow
def test_a_site_without_a_broker_contacts_nobody_until_one_is_named(arrive, served):
    host, guest = arrive(Friend, settings=ENGLISH), arrive(Friend, settings=ENGLISH)
    sockets, fetched = [], []
    for person in (host, guest):
        person.page.on("websocket", lambda socket: sockets.append(socket.url))
    host.page.on("request", lambda request: fetched.append(request.url))
    host.open().press("dominoes")
    shows(host, '[data-key="online"]').to_be_visible()
    assert not [url for url in fetched if "online" in url]

    host.press("online")
    host.page.fill("#online-name", "Ali")
    host.page.fill("#online-relay", "not an address")
    host.press("open-table")
    shows(host, "#online-problem").to_contain_text("not a broker's address")
    assert sockets == []
    host.page.fill("#online-relay", served.url)
    host.page.press("#online-relay", "Enter")
    guest.open(host.page.input_value("#link") + ").")
    shows(guest, ".address").to_contain_text(served.url)
    assert sockets == [served.url]
    guest.page.fill("#online-name", "Sara")
    guest.press("join")
    shows(host, "#lobby-seats").to_contain_text("Sara")

    guest.press("leave", "confirm")
    shows(host, "#lobby-seats").to_contain_text("Empty seat")
    guest.press("dominoes", "online", "by-link")
    shows(guest, ".link-hands").to_be_visible()
    assert sockets == [served.url] * 2


@pytest.mark.slow
def test_a_cut_invitation_and_a_second_tab_get_plain_messages(friend):
    host = friend(settings=ENGLISH).open()
    link = host.open_table("dominoes")

    second = friend(context=host.context).open(link[:-9])
    shows(second, '[role="alert"]').to_contain_text("cut short")
    second.open(link)

    shows(second, '[data-key="start"]').to_be_visible()
    shows(host, '[role="alert"]').to_have_text("This table was opened in another tab.")


@pytest.mark.slow
def test_a_browser_meets_a_libsodium_host_of_another_version_then_catches_it_cheating(
    friend, served, monkeypatch
):
    guest = friend(settings=ENGLISH)
    with closing(Wire()) as wire:

        def until_shown(selector):
            wire.until(guest.page.locator(selector).count, PATIENCE / 1000)

        host = Station(wire, served, lambda ports: Host.open(ports, "Ali", "chess")).device
        monkeypatch.setattr("joodi.online.host.VERSION", "9.9.9")
        guest.join(f"#/join/{host.invitation.code()}", "Sara")
        until_shown('#lobby-outside:has-text("9.9.9")')
        monkeypatch.undo()
        until_shown("#lobby-seats li")
        host.command(m.Start())
        until_shown("#play")
        host.me.act("e2e4")
        until_shown('#play[data-state="acting"]')
        guest.tap("e7", "e5")
        wire.until(lambda: len(host.server.table.live.referee.match.record.log) == 2)
        host.me.act("g1f3")
        host.settle()
        host.server.table.live.referee.late = lambda seat, ms: True
        host.server.table.live.stand_in(1, "f7f6", int(time.time() * 1000))
        host.me.act("resign")
        until_shown('[data-verdict="signature"]')

    assert "Step 5 was played for a player who did not sign it." in guest.text(".seal")
    assert ".done." not in "".join(guest.page.evaluate("Object.keys(localStorage)"))


@pytest.mark.slow
def test_the_turn_timer_moves_for_a_late_player_whose_hidden_tab_calls_them(friend):
    host, guest = friend().open(), friend(settings=ENGLISH)
    guest.join(host.open_table("chess"), "Sara")
    host.press("timer:30")
    host.begin_with(guest)
    guest.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")

    host.take_turn("chess")
    expect(guest.page).to_have_title(re.compile("● Your turn"))
    shows(host, "#seat-1 .turn-timer .low").to_be_visible()

    shows(host, "#play").to_have_attribute("data-step", "2")
    host.press("match-menu", "resign", "confirm")
    verified(host, guest)


@pytest.mark.slow
def test_both_screens_run_the_clock_of_the_side_to_move(friend):
    host, guest = friend(settings=ENGLISH).open(), friend(settings=ENGLISH)
    guest.join(host.open_table("chess", "clock:3+2"), "Sara")
    host.begin_with(guest)

    host.take_turn("chess")

    for person in (host, guest):
        shows(person, "#clock-1").to_contain_text(re.compile(r"2:[0-5]\d"))
        assert person.text("#clock-0") == "3:02"


@pytest.mark.slow
def test_the_other_player_watches_a_shot_while_it_rolls(friend):
    slow = {"reduced_motion": "no-preference", "settings": {"pace": "slow"}}
    host, guest = friend(**slow).open(), friend(**slow)
    guest.join(host.open_table("billiards", "racks:1"), "Sara")
    host.begin_with(guest)
    shooter, watcher = (host, guest) if host.settle() == "acting" else (guest, host)
    racked, step = watcher.page.locator("#table").screenshot(), shooter.step

    driver("billiards").act(shooter)

    shows(watcher, "#play").to_have_attribute("data-state", "moving")
    assert shooter.step == step, "the shooter's balls should still be rolling"
    for person in (shooter, watcher):
        person.settle()
    assert watcher.page.locator("#table").screenshot() != racked
    assert watcher.spots("ball:") == shooter.spots("ball:")
    assert watcher.step == shooter.step == step + 1


@pytest.mark.slow
def test_a_guest_takes_back_a_lay_down(friend):
    host, guest = friend().open(), friend()
    guest.join(host.open_table("fifty_one", "rounds:3"), "Sara")
    host.begin_with(guest)
    press = guest.press

    def stop_at_the_lay_down(*keys):
        if keys == ("lay",):
            raise InterruptedError
        press(*keys)

    guest.press = stop_at_the_lay_down
    with pytest.raises(InterruptedError):
        play_together("fifty_one", host, guest)
    host.settle()
    hand, melds = guest.spots("card:"), host.spots("meld:")
    press("lay")
    shows(host, f'[data-spot="meld:{len(melds)}"]').to_be_attached()

    press("take-back")

    expect(host.page.locator('[data-spot^="meld:"]')).to_have_count(len(melds))
    expect(guest.page.locator('[data-spot^="card:"]')).to_have_count(len(hand))


@pytest.mark.slow
@pytest.mark.parametrize("program", ["mosquitto", "nats-server"])
def test_browsers_play_through_the_shipped_broker_configurations(arrive, program):
    if not brokers.program(program):
        pytest.skip(f"{program} is not installed")
    with brokers.mosquitto() if program == "mosquitto" else brokers.nats_cluster() as running:
        nodes = [running] if program == "mosquitto" else running
        host, guest = arrive(Friend), arrive(Friend)
        # As if one name led each player to another node.
        for person, node in ((host, nodes[0]), (guest, nodes[-1])):
            person.context.add_init_script(
                f"""{{ let own; Object.defineProperty(self, "joodi", {{ get: () => own,
                    set(glue) {{ (own = glue).site.relay = {json.dumps(node.url)} }} }}) }}"""
            )
        guest.join(host.open().open_table("dominoes", "target:0"), "Sara")
        host.begin_with(guest)

        assert play_together("dominoes", host, guest)

        verified(host, guest)
        for person in (host, guest):
            person.page.close()
