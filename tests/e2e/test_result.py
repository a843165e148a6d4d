"""The end of a match: how a win looks, and its picture."""

import struct
from pathlib import Path

from joodi.match import Player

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
