"""The end of a match: how a win looks, and its picture."""

import re
import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from joodi import Match
from joodi.match import Player
from tests.playouts import played

from .positions import chess, link_to

FOOLS_MATE = ("f2f3", "e7e5", "g2g4", "d8h4")
SHARE_SHEET = """navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => {
        self.shared = [file.name, file.type, navigator.userActivation.isActive];
        if (self.fails) throw new DOMException("", "NotAllowedError");
    }"""
NOTE_WRITING = """const write = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...more) {
        if (this.canvas.id === "picture") (self.written ??= []).push(text);
        write.call(this, text, ...more);
    }"""


def at_the_end(person, players):
    assert person.open(link_to(chess(*FOOLS_MATE, players=players))).settle() == "result"


def test_a_win_is_saved_as_a_picture_with_its_names_and_score(arrive):
    person = arrive(settings={"language": "en"})
    person.page.add_init_script(NOTE_WRITING)
    at_the_end(person, [Player("<b>Ali</b>"), Player("سارة")])
    assert person.page.locator(".winners.ours .avatar").count() == 1
    person.press("picture")
    with person.page.expect_download() as download:
        person.press("save")
    png = Path(download.value.path()).read_bytes()
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1080, 1350))
    written = [
        text.replace("\u2068", "").replace("\u2069", "") for text in person.page.evaluate("written")
    ]
    shown = ["Chess", "سارة won", "سارة", "1", "<b>Ali</b>", "0"]
    assert [text for text in written if text][:6] == shown
    person.press("to-result", "rematch")
    assert person.settle() == "acting"

    person.press("match-menu", "resign", "confirm", "picture")
    person.find("save").wait_for()
    assert "Chess · By resignation" in person.page.evaluate("written")


@pytest.mark.slow
def test_partners_share_a_row_of_the_picture(arrive):
    person = arrive(settings={"language": "en"})
    person.page.add_init_script(NOTE_WRITING)
    players = [Player("Ali"), Player("Sara"), Player("Noor"), Player("Zaid")]
    options = {"variant": "partners", "target": 0}
    match = played(Match.new("dominoes", seed="a", options=options, players=players))
    assert person.open(link_to(match)).settle() == "result"
    person.press("picture")
    person.find("save").wait_for()
    written = [re.sub("[\u2068\u2069]", "", it) for it in person.page.evaluate("written") if it]
    rows = dict(zip(["Ali and Noor", "Sara and Zaid"], map(str, match.result.scores)))
    assert dict(zip(written[2:-1:2], written[3:-1:2])) == rows


def test_a_loss_is_not_cheered_and_a_picture_that_cannot_be_sent_is_saved(arrive):
    person = arrive(settings={"language": "en"})
    person.page.add_init_script(SHARE_SHEET)
    at_the_end(person, [Player("Ali"), Player(bot=1)])
    assert person.page.locator(".winners:not(.ours) .regular").count() == 1
    person.press("picture", "send")
    assert person.page.evaluate("shared") == ["joodi-chess.png", "image/png", True]
    person.page.evaluate("self.fails = true")
    with person.page.expect_download():
        person.press("send")
    assert "downloaded" in person.text("#toast p")


@pytest.mark.slow
def test_the_result_follows_a_change_of_language_and_a_slow_picture_says_so(arrive):
    person = arrive(settings={"language": "ar"})
    held = []
    person.page.route("**/picture*.bin", lambda route: held.append(route))
    person.open().start("chess", names=("Ali", "Sara"))
    for move in FOOLS_MATE:
        person.settle()
        person.tap(move[:2], move[2:])
    person.page.wait_for_selector(".new-feats")
    person.press("close", "result")
    assert person.page.locator(".new-feats").count() == 1
    person.press("close", "match-menu", "settings", "language:en", "close", "result")
    expect(person.page.locator("#sheet")).not_to_contain_text(re.compile("[ء-ي]"))
    expect(person.page.locator(".new-feats")).to_contain_text("Sara")
    assert person.page.locator("#spots").get_attribute("aria-label").isascii()

    person.press("picture")
    expect(person.page.locator("#toast")).to_contain_text("One moment")
    held.pop().continue_()
    person.find("save").wait_for()
    assert not person.text("#toast")
