"""Matches by link: a browser profile for each player, and no server but the files."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from joodi import Match
from joodi.match.link import ROUTE, write_link
from support.browser import DESKTOP, PLAIN_HOST
from support.person import PATIENCE, driver
from support.players import Friend

ENGLISH = {"language": "en"}
NAMES = ("Ali", "سارة", "Omar", "Zahra")
# A share sheet that the player closes the first time.
SHARE_SHEET = """navigator.share = ({ url }) => (self.shared ??= []).push(url) > 1
    ? Promise.resolve() : Promise.reject(new DOMException("", "AbortError"))"""
UNTIL_FOLLOWED = """self.following = true;
    addEventListener("hashchange", () => (self.following = false), { once: true })"""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange")) }"""
FULL = 'void (Storage.prototype.setItem = () => { throw new DOMException("", "Quota") })'
expect.set_options(timeout=PATIENCE)


class Correspondent(Friend):
    def invite(self, game, *choices, name=NAMES[0]):
        self.open().press(game, *choices, "online")
        self.page.fill("#online-name", name)
        self.press("by-link")
        self.page.wait_for_selector("#play")
        return self

    def receive(self, link):
        """Waits for the screen that the link opens."""
        self.page.evaluate(UNTIL_FOLLOWED)
        self.open(link).page.wait_for_function("!self.following")
        self.page.wait_for_selector('#screen[aria-busy="false"]', state="attached")
        return self

    def link(self):
        return self.page.input_value("#link")

    def move(self, move):
        assert self.settle() == "acting"
        self.tap(move[:2], move[2:])
        return self.link()

    def play_turn(self, game):
        """Act until the table shows the link, and give that."""
        while (state := self.settle()) in ("acting", "round"):
            driver(game).act(self) if state == "acting" else self.press("next-round")
            assert not self.errors, self.errors
        return self.link()


@pytest.fixture
def player(arrive):
    return lambda **options: arrive(Correspondent, **{"settings": ENGLISH, **options})


def shows(person, selector):
    return expect(person.page.locator(selector).first)


def says(person, words):
    shows(person, '#screen [role="alert"]').to_contain_text(words)


def menu_row(person):
    person.open("#/")
    return person.text("#under-way .row")


def play_out(player, game, *choices):
    """Each link goes to the seat to act, or in a match of two to the other."""
    holder = player().invite(game, *choices)
    people, at = {0: holder}, 0
    while True:
        link = holder.play_turn(game)
        match = Match.loads(link)
        assert holder.page.locator("#mine .plate").get_attribute("id") == f"seat-{at}"
        if match.result:
            break
        at = 1 - at if match.seats == 2 else match.turn
        if at in people:
            holder = people[at].receive(link)
        else:
            holder = people[at] = player(device=DESKTOP, settings={}) if at == 1 else player()
            holder.join(link, NAMES[at])
    for person in people.values():
        if person is not holder:
            person.receive(link)
        while person.settle() == "round":
            person.press("next-round")
        assert person.settle() == "result"
        person.press("review")
        shows(person, "#play").to_be_visible()
        assert f"#/history/{match.id}" in person.page.url
    assert [each.name for each in match.players] == list(NAMES[: match.seats])
    return match


def test_chess_from_the_invitation_to_the_last_link(player, host):
    white, black = player(), player(url=host.url.replace("127.0.0.1", PLAIN_HOST))
    white.page.add_init_script(SHARE_SHEET)
    white.invite("chess", "clock:5+0")
    says(white, "no clock")
    assert white.page.locator('#link, .clock, [data-key="hint"], [data-key="undo"]').count() == 0
    invitation = white.move("f2f3")
    assert (white.settle(), white.spots(live=True)) == ("waiting", [])
    white.press("send")
    assert "Player 2's turn · link not sent yet" in menu_row(white)
    white.page.locator("#under-way a").tap()
    white.press("send")
    shows(white, '[data-key="send"]').to_have_text("Send again")
    assert white.page.evaluate("shared") == [invitation] * 2
    assert "link sent" in menu_row(white)

    def to_black(link):
        return link.replace("127.0.0.1", PLAIN_HOST)

    black.open(to_black(invitation)).press("join")
    says(black, "Type a name")
    black.page.fill("#online-name", "Sara")
    black.page.press("#online-name", "Enter")
    assert black.settle() == "acting"
    assert ("Sara" in black.text("#mine"), "Ali" in black.text("#others")) == (True, True)
    assert black.centre("e8")[1] > black.centre("e1")[1]
    reply = black.move("e7e5")
    black.press("send")  # plain http has neither a share sheet nor a clipboard
    shows(black, '[data-key="send"]').to_have_text("Send again")

    white.press("open-link")
    white.page.fill("#pasted", f"دورك {reply[:70]}\n{reply[70:]}. يلا")
    white.press("open")
    assert white.settle() == "acting"
    assert "Your turn" in menu_row(white)
    says(white.receive(invitation), "your own link")
    second = white.move("g2g4")
    says(black.receive(to_black(invitation)), "opened that link before")
    last = black.receive(to_black(second)).move("d8h4")
    assert (black.settle(), Match.loads(last).result.winners) == ("result", (1,))
    assert "Over · link not sent yet" in menu_row(black)
    black.press("people")
    shows(black, 'a:has-text("Sara")').to_contain_text("2 feats")
    white.receive(last.replace(PLAIN_HOST, "127.0.0.1"))
    assert white.settle() == "result"
    white.press("rematch")
    shows(white, '[data-key="send"]').to_have_text("Send the invitation")
    assert Match.loads(white.link()).players[1].name == "Ali"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "choices"),
    [
        ("tawli", ["target:1"]),
        ("billiards", ["racks:1"]),
        ("dominoes", ["target:51"]),
        ("dominoes", ["seats:4", "target:0"]),
        ("fifty_one", ["seats:3", "rounds:1"]),
    ],
)
def test_a_short_match_is_played_to_its_end(player, game, choices):
    match = play_out(player, game, *choices)
    assert bool(match.record.seed) == match.rules.hidden


@pytest.mark.slow
def test_a_reload_changes_no_roll_and_the_cube_goes_back_and_forth(player):
    people = [player().invite("tawli", "variant:cube", "target:7"), player()]
    assert Match.loads(people[0].link()).record.log == []
    people[1].join(people[0].link(), "Sara")
    while not people[1].find("double").count():
        link = people[1].play_turn("tawli")
        people.reverse()
        people[1].receive(link).settle()
    other, doubler = people
    doubler.press("double")
    other.receive(doubler.link()).settle()
    other.press("take")
    shows(other, "#status").to_contain_text("The dice roll when")
    assert (other.settle(), Match.loads(other.link()).chance) == ("waiting", "roll")
    doubler.receive(other.link()).settle()
    shown = doubler.page.text_content("#mirror")
    doubler.reload().settle()
    assert doubler.page.text_content("#mirror") == shown
    match = Match.loads(doubler.play_turn("tawli"))
    assert [entry.action for entry in match.record.log[-4:-2]] == ["double", "take"]


@pytest.mark.slow
def test_another_browser_only_watches_until_a_backup_brings_the_seat(player, tmp_path):
    white, black, other = player().invite("chess"), player(), player()
    black.join(white.move("e2e4"), "Sara")
    reply = black.move("e7e5")
    white.receive(reply).settle()
    white.open("#/settings")
    with white.page.expect_download() as download:
        white.press("backup")
    download.value.save_as(backup := tmp_path / "backup.json")
    assert any(key.startswith("link.") for key in json.loads(backup.read_text())["entries"])

    says(other.receive(reply), "This link is for")
    other.press("watch")
    shows(other, "#banner").to_contain_text("only watching")
    assert (other.settle(), other.spots(live=True)) == ("waiting", [])
    other.open("#/settings").find("restore").set_input_files(backup)
    shows(other, "#restored p").to_be_visible()
    other.open("#/").page.locator("#under-way a").tap()
    says(other, "from a backup")

    fork = other.move("d2d4")
    answer = black.receive(white.receive(reply).move("g1f3")).move("b8c6")
    says(black.receive(fork), "other moves")
    black.press("open-match")
    assert black.link() == answer
    says(other.receive(answer), "played this turn twice")
    other.press("go-on")
    assert black.receive(other.move("f1b5")).settle() == "acting"
    says(other.receive(reply), "old link")
    says(other.receive(answer[:-4]), "cut short")


@pytest.mark.slow
def test_two_tabs_follow_each_other_and_a_draw_is_agreed(player):
    white, black = player().invite("chess"), player()
    black.join(white.move("e2e4"), "Sara")
    white.page.evaluate(HIDE, True)
    tab = player(context=white.context).receive(black.move("e7e5"))
    assert (tab.settle(), white.settle(), white.step) == ("acting", "waiting", 1)
    white.page.evaluate(HIDE, False)
    shows(white, "#play").to_have_attribute("data-state", "acting")
    tab.press("match-menu", "offer_draw")
    link = tab.move("g1f3")
    shows(white, "#link").to_have_value(link)
    black.receive(link).settle()
    black.press("accept_draw")
    assert (tab.receive(black.link()).settle(), white.settle()) == ("result", "result")
    assert Match.loads(black.link()).result.reason == "agreement"


@pytest.mark.slow
def test_each_sees_one_hand_and_a_bot_plays_for_one_of_three_who_resigns(player):
    first = player().invite("dominoes", "seats:3")
    shows(first, "#banner").to_contain_text("could give the others away")
    link = first.play_turn("dominoes")
    match = Match.loads(link)
    joiner = player()
    joiner.join(link, "Sara")
    if joiner.settle() == "waiting":
        pytest.skip("a rare deal: the second player had to pass")
    held = {frozenset(re.findall(r"\d", key)) for key in first.spots("tile:")}
    assert held and not held & {frozenset(re.findall(r"\d", k)) for k in joiner.spots("tile:")}
    joiner.press("match-menu", "resign", "confirm")
    after = Match.loads(joiner.link())
    assert (after.steps[-1].left, after.turn != match.turn) == ((match.turn,), True)


@pytest.mark.slow
def test_full_storage_refuses_a_seat_with_a_message(player):
    invitation = player().invite("tawli").link()
    guest = player()
    guest.open(invitation).page.evaluate(FULL)
    guest.page.fill("#online-name", "Sara")
    guest.press("join")
    shows(guest, "#online-problem").to_contain_text("your seat cannot be kept")


@pytest.mark.slow
def test_back_leaves_the_table_and_a_sent_address_says_that_it_is_no_link(player):
    white, black = player().invite("chess", name="أبو \u200f علي"), player()
    black.join(white.move("e2e4"), "Sara")
    reply = black.move("e7e5")
    for text, words in ((black.page.url, "holds no move"), (reply, ""), (reply, "before")):
        white.press("open-link")
        white.page.fill("#pasted", f"دورك {text}.")
        white.press("open")
        white.settle()
        if words:
            says(white, words)
    says(white.receive(black.page.url), "holds no move")
    assert white.reload().settle() == "acting"
    shows(white, ".link-notice").to_have_count(0)
    white.page.go_back()
    shows(white, "#games").to_be_visible()


@pytest.mark.slow
def test_who_came_second_to_a_seat_may_watch_and_a_finished_match_offers_no_seat(player):
    white, black, late = player().invite("chess"), player(), player()
    invitation = white.move("e2e4")
    for person, name in ((black, "Sara"), (late, "Omar")):
        person.join(invitation, name)
    white.receive(black.move("e7e5")).settle()
    says(white.receive(late.move("c7c5")), "already taken")
    white.press("open-match")
    says(late.receive(white.move("g1f3")), "played by someone else")
    late.press("watch")
    shows(late, "#banner").to_contain_text("only watching")

    white.press("match-menu", "resign", "confirm")
    assert white.settle() == "result"
    white.press("menu")
    white.page.locator('#under-way [data-key^="delete"]').tap()
    white.press("confirm")
    says(white.receive(invitation), "in your history")
    white.press("review")
    shows(white, "#play").to_be_visible()


@pytest.mark.slow
def test_set_ups_that_a_live_table_refuses_go_by_link_and_say_what_changed(player):
    person = player().invite("tawli", "dice:typed")
    says(person, "Joodi rolls the dice")
    person.open("#/").set_up("dominoes", "seats:4", levels=(0, 0, 2, 2))
    person.press("online", "by-link")
    says(person, "each seat needs a person")
    person.open("#/").press("chess", "from-position")
    person.find("position").fill(position := "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1")
    person.press("online", "by-link")
    assert Match.loads(person.link()).position() == position


@pytest.mark.slow
def test_a_link_that_a_chat_split_says_so_and_opens_from_its_parts(player, host):
    noise = {f"Tag{number}": os.urandom(100).hex() for number in range(40)}
    link = host.url + ROUTE + write_link(Match.new("chess", tags=noise).record)
    first, rest = link[:4096], link[4096:]
    person = player().open(first)
    says(person, "several messages")
    person.press("open-link")
    person.page.fill("#pasted", f"{first}\n{rest}")
    person.press("open")
    assert person.settle() == "acting"
