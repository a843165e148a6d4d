"""The café's tables: a browser profile for each player, and a real `joodi serve`."""

import json
import re
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from joodi.engines.core.registry import GAMES
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.messages import Problem
from joodi.online.cafe.pace import CLAIM_AFTER, DAY
from joodi.online.cafe.table import UPDATE
from joodi.online.cafe.wire import LINE
from joodi_tools.site import built
from support.browser import DESKTOP
from support.cafe import skip_time
from support.cafe_process import CafeProcess
from support.person import PATIENCE, driver
from support.players import Friend, play_together
from tests.online.proxy import Proxy

ENGLISH = {"language": "en"}
slow = pytest.mark.slow
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def friend(cafe, arrive):
    people = []

    def make(**options):
        people.append(arrive(Friend, cafe.site, seed=len(people) + 1, **options))
        return people[-1]

    yield make
    for person in people:
        forgive_dropped_sockets(person)


def forgive_dropped_sockets(person):
    person.errors[:] = [each for each in person.errors if "WebSocket" not in each]


def shows(person, selector):
    return expect(person.page.locator(selector).first)


def verified(*people):
    for person in people:
        shows(person, "#sheet [data-verdict]").to_have_attribute("data-verdict", "verified")


@pytest.mark.parametrize(
    "game", [pytest.param(game, marks=[slow] * (game != "dominoes")) for game in GAMES]
)
def test_two_friends_finish_a_match(friend, game):
    host, guest = friend().open(), friend(device=DESKTOP, settings=ENGLISH)
    fetched = []
    guest.page.on("request", lambda request: fetched.append(request.url))
    link = host.open_table(game, *driver(game).SHORT)
    guest.join(link, "Sara")
    host.begin_with(guest)

    assert play_together(game, host, guest)

    verified(host, guest)
    assert "#/join/2" in link
    assert [url for url in fetched if "/broker-" in url] == []
    assert host.step > 3
    assert "resign" not in guest.text("#sheet").lower()


def at_table(friend, game, *choices, timer=None, guest=None):
    """Ali, who opened it, and Sara, with the match begun."""
    host, guest = friend(settings=ENGLISH).open(), guest or friend(settings=ENGLISH)
    guest.join(host.open_table(game, *choices, name="Ali"), "Sara")
    if timer:
        host.press(f"timer:{timer}")
    host.begin_with(guest)
    return host, guest


def go_away(person):
    """To the menu. Returns the table's link."""
    link = person.page.url
    person.press("back")
    shows(person, "#games").to_be_visible()
    return link


def pass_time(cafe, seconds, *people):
    """The devices' own clocks have not moved, so they ask the café again."""
    time.sleep(skip_time(cafe.database, seconds) + 0.5)
    for person in people:
        person.reload()


def stored(person, prefix):
    keys = person.page.evaluate("Object.keys(localStorage)")
    return [key for key in keys if key.startswith(f"joodi.{prefix}")]


def hide(person, hidden):
    person.page.evaluate(
        """(value) => { Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange")) }""",
        hidden,
    )


@slow
def test_a_slow_table_is_played_by_two_who_are_never_there_together(friend):
    host, guest = friend().open(), friend(settings=ENGLISH, permissions=["notifications"])
    host.press("chess", "online")
    host.page.fill("#online-name", "علي")
    host.press(f"timer:{3 * DAY}")
    shows(host, "#online-pace").to_contain_text("لكل دور")
    host.press("open-table")
    link = host.page.input_value("#link")
    shows(host, f'[data-key="timer:{3 * DAY}"]').to_have_attribute("aria-pressed", "true")
    host.page.goto("about:blank")
    guest.join(link, "Sara")
    shows(guest, "#banner").to_contain_text(re.compile("has (3 days|2 days and 23 hours) to play"))
    shows(guest, "#footer .notify-offer").to_be_visible()
    guest.press("no-notify", "say", "say:hello")
    shows(guest, ".bubble").to_be_visible()
    guest.page.goto("about:blank")

    for move, person in enumerate([host, guest] * 3 + [host]):
        person.open(link)
        shows(person, '#play[data-state="acting"] #banner [data-pace]').to_be_visible()
        assert person.page.locator("b.away").count() == 0
        if not move:
            person.press("missed-talk")
            shows(person, "#sheet .missed-talk").to_contain_text(re.compile("Sara.*هلا بيكم"))
            person.press("close")
        driver("chess").act(person)
        shows(person, "#play").to_have_attribute("data-state", re.compile("waiting|over"))
        if move == 6:
            verified(person)
        person.page.goto("about:blank")

    verified(guest.open(link))
    assert guest.text("#sheet-title") == "علي won. Better luck next time!"
    assert len(stored(guest, "done.")) == 1


@slow
def test_a_match_outlasts_a_killed_cafe_and_a_move_made_meanwhile_counts(friend, cafe):
    host, guest = at_table(friend, "chess")
    host.take_turn("chess")
    shows(guest, "#play").to_have_attribute("data-state", "acting")

    cafe.kill()
    shows(guest, "#banner").to_have_text("Connecting…")
    guest.tap("e7", "e5")
    shows(guest, "#play").to_contain_text(re.compile("Your move is saved.*e7e5"))
    shows(host, "#banner").to_contain_text("The café is out of reach")
    assert host.page.locator(".away").count() == 0
    cafe.start()

    assert play_together("chess", host, guest)
    verified(host, guest)
    assert host.step == 7


@slow
@pytest.mark.parametrize(("game", "piece"), [("dominoes", "tile:"), ("fifty_one", "card:")])
def test_a_replaced_player_takes_the_seat_back_and_sees_the_hand_again(friend, game, piece):
    host, guest = at_table(friend, game, *driver(game).SHORT, guest=friend())
    link = go_away(guest)
    shows(host, "#seat-1 .away").to_have_text("away")
    host.press("to-bot")
    shows(host, "#sheet").to_contain_text("can take the seat back")
    host.press("confirm")
    shows(host, "#banner").to_be_empty()
    host.settle()

    guest.open(link)
    shows(guest, '[data-key="take-seat"]').to_be_visible()
    guest.settle()
    assert guest.spots(piece) == []
    guest.press("take-seat")

    shows(guest, f'[data-spot^="{piece}"]').to_be_attached()
    shows(guest, "#mine #seat-1").to_contain_text("Sara")
    shows(guest, "#banner").to_be_empty()
    assert play_together(game, host, guest)
    verified(host, guest)


@slow
@pytest.mark.parametrize(("timer", "wait"), [(None, CLAIM_AFTER), (DAY, DAY)])
def test_the_win_is_claimed_only_once_the_absent_players_time_is_up(friend, cafe, timer, wait):
    host, guest = at_table(friend, "chess", timer=timer)
    link = go_away(host)
    shows(guest, "#seat-0").to_contain_text("away")
    assert guest.find("claim").count() == guest.find("to-bot").count() == 0

    pass_time(cafe, wait, guest)
    shows(guest, '[data-key="to-bot"]').to_be_visible()
    guest.press("claim", "confirm")

    verified(guest, host.open(link))
    assert guest.text("#sheet-title") == "You won!"
    assert host.text("#sheet-title") == "Sara won. Better luck next time!"


@slow
def test_the_owner_leaves_and_the_next_one_runs_the_table_and_closes_it(friend):
    host, guest = at_table(friend, "dominoes", "target:0")
    link = host.page.url
    host.press("match-menu", "people")
    assert host.find("close-table").count() == 0
    host.press("leave")
    shows(host, "#sheet").to_contain_text("someone else becomes its host")
    host.press("confirm")
    shows(host, "#games").to_be_visible()
    verified(guest)
    assert guest.text("#sheet-title") == "You won!"
    assert (stored(host, "online."), len(stored(host, "done."))) == ([], 1)

    guest.press("to-lobby", "lock")
    shows(guest, '[data-key="lock"]').to_be_checked()
    host.join(link, "Ali")
    shows(host, '[data-door="locked"]').to_be_visible()
    guest.press("lock")
    shows(host, "#lobby-go").to_contain_text("Waiting for the host")
    guest.press("close-table", "confirm")

    shows(guest, "#games").to_be_visible()
    shows(host, '[data-door="closed"]').to_have_text("The host closed the table")
    host.press("leave")
    shows(host, "#games").to_be_visible()
    assert stored(host, "online.") == stored(guest, "online.") == []


@slow
def test_a_rematch_a_removal_and_a_result_that_was_missed(friend):
    host, guest = at_table(friend, "dominoes", "target:0")
    guest.press("match-menu", "resign", "confirm", "rematch")
    host.press("rematch")
    shows(guest, "#mine #seat-0").to_contain_text("Sara")
    link = go_away(guest)

    host.press("say", "say:good_game", "match-menu", "resign", "confirm", "to-lobby")
    shows(host, '[data-key="start-without"]').to_contain_text("Sara")
    guest.page.evaluate("key => localStorage.removeItem(key)", stored(guest, "online.")[0])
    guest.open(link)

    shows(guest, "#lobby-missed").to_contain_text("while you were away: You won!")
    shows(guest, "#lobby-missed").to_contain_text("Good game")
    assert len(stored(guest, "done.")) == 2
    host.page.locator('[data-key^="remove:"]').tap()
    host.press("confirm")
    shows(guest, '[data-door="removed"]').to_be_visible()
    guest.press("leave")
    shows(guest, "#games").to_be_visible()
    shows(guest.open(link), '[data-door="removed"]').to_be_visible()


@slow
def test_another_device_shares_the_seat_and_another_tab_takes_it_over(friend):
    host, guest = at_table(friend, "chess")
    link, key = host.page.url, host.page.evaluate("localStorage['joodi.player']")
    laptop = friend(device=DESKTOP, settings=ENGLISH).open()
    laptop.page.evaluate("key => localStorage['joodi.player'] = key", key)

    laptop.open(link).take_turn("chess")
    guest.take_turn("chess")
    host.take_turn("chess")
    shows(laptop, "#play").to_have_attribute("data-step", "3")

    tab = friend(context=guest.context).open(link)
    shows(guest, '[role="alert"]').to_have_text("This table was opened in another tab.")
    tab.take_turn("chess")
    shows(laptop, "#play").to_have_attribute("data-step", "4")
    laptop.press("match-menu", "people", "leave", "confirm")
    verified(tab)
    shows(host, "#online-name").to_be_visible()

    tab.page.evaluate("localStorage.removeItem('joodi.player')")
    shows(tab.reload(), "#online-name").to_be_visible()
    assert stored(tab, "online.") == stored(tab, "table.") == []


@slow
@pytest.mark.parametrize("returns", [False, True])
def test_leaving_offline_resigns_later_unless_the_player_comes_back_first(friend, cafe, returns):
    guest = friend(settings=ENGLISH)
    with closing(Proxy(SimpleNamespace(port=cafe.port, path="/cafe"))) as network:
        guest.context.add_init_script(
            f"""{{ let own; Object.defineProperty(self, "joodi", {{ get: () => own,
                set(glue) {{ (own = glue).site.cafe = "{network.url}" }} }}) }}"""
        )
        host, _ = at_table(friend, "chess", guest=guest)
        link = guest.page.url
        network.cut("swallowed")
        shows(guest, "#banner").to_contain_text(re.compile("Connecting|out of reach"))
        guest.press("match-menu", "people", "leave")
        shows(guest, "#sheet").to_contain_text("You are offline")
        guest.press("confirm")
        shows(guest, "#games").to_be_visible()
        if returns:
            shows(guest.open(link), "#lobby-outside").to_be_visible()
        network.mend()

        if returns:
            assert play_together("chess", host, guest)
        verified(host)
        assert host.step == (7 if returns else 1)
        guest.page.wait_for_function("!Object.keys(localStorage).join().includes('leaving.')")
        guest.page.close()


@slow
def test_a_hidden_page_counts_as_away_and_its_title_still_calls(friend):
    host, guest = at_table(friend, "chess")

    hide(guest, True)
    shows(host, "#seat-1 .away").to_be_visible()
    host.take_turn("chess")
    expect(guest.page).to_have_title(re.compile("● Your turn"))
    hide(guest, False)

    shows(guest, "#play").to_have_attribute("data-state", "acting")
    expect(host.page.locator("#seat-1 .away")).to_have_count(0)


@slow
def test_what_the_cafe_refuses_is_said_in_plain_words(arrive):
    site = str(built("", "cafe"))
    with CafeProcess("cafe", "--site", site, "--limit", "tables_per_key=1") as cafe:
        person = arrive(Friend, cafe.site, settings=ENGLISH).open()
        link = person.open_table("dominoes")
        go_away(person)
        person.press("chess", "online", "open-table")
        shows(person, "#online-problem").to_contain_text("Too many tables")
        cafe.kill()
        person.press("open-table")
        shows(person, "#online-problem").to_contain_text("out of reach")
        assert len(stored(person, "online.")) == len(stored(person, "table.")) == 1
        cafe.start()

        person.open("#/join/" + CafeInvitation("ab" * 16, "chess").code())
        shows(person, '[data-door="expired"]').to_contain_text("no such table")
        shows(person.open(link[:-9]), '[role="alert"]').to_contain_text("cut short")

        person.open(link).press("start")
        person.settle()
        with closing(sqlite3.connect(cafe.data / "cafe.sqlite")) as database:
            database.execute("ALTER TABLE events RENAME TO lost")
            person.press("match-menu", "resign", "confirm")
            shows(person, "#toast").to_contain_text("cannot store anything")
            database.execute("ALTER TABLE lost RENAME TO events")
        person.press("match-menu", "resign", "confirm")
        verified(person)

        def later_cafe(socket):
            socket.send(json.dumps(LINE.encode(Problem(UPDATE))))

        person.page.route_web_socket(re.compile("/cafe$"), later_cafe)
        shows(person.reload(), "#banner").to_contain_text("different versions")
        verified(person)
        person.page.close()
        forgive_dropped_sockets(person)


@slow
def test_typed_in_dice_are_offered_by_link_in_place_of_a_table(friend):
    person = friend(settings=ENGLISH).open()
    person.press("tawli", "dice:typed", "online")

    shows(person, "#sheet").to_contain_text("Typed-in dice cannot be used online")
    assert (person.find("by-link").count(), person.find("open-table").count()) == (1, 0)


def test_a_site_without_a_cafe_says_so_and_fetches_none_of_its_code(arrive, site):
    person, fetched = arrive(settings=ENGLISH), []
    person.page.on("request", lambda request: fetched.append(request.url))

    person.open("#/join/" + CafeInvitation("ab" * 16, "chess").code())
    shows(person, '[role="alert"]').to_contain_text("no café")
    person.press("menu", "chess", "online")

    shows(person, "#online-name").to_be_visible()
    assert [url for url in fetched if "cafe" in url] == []
    assert not re.search("static/(cafe|groups|voice)-", (site / "sw.js").read_text())
