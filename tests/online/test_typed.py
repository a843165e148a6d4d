import json
from pathlib import Path

import pytest

from joodi.engines.core import RecordError
from joodi.online.cafe.group_client import ROUTE, link_code, read_link_code
from joodi.online.cafe.typed import MAX_LINES, MAX_TYPED, read_typed
from joodi.storage.entries import UNSENT_LINES
from support.stores import Device

LINK = "00" + "5a" * 15


@pytest.mark.parametrize(
    "text",
    [
        "هلا Ali، شلونك؟ 3:2",
        "<b>bold</b> &amp; *stars*",
        "👨‍👩‍👧 ❤️ 🇮🇶 1️⃣ 🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f \U0001fae9",
        "ده\u200cمه\u200cوێت",
        "مُحَمَّدٌ",
        "one\ntwo",
    ],
)
def test_what_people_write_is_kept(text):
    assert read_typed(text) == text


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("\ufeff \u202eabc\u202c\u2066d\u2069\u200f\x00\x1b", "abcd"),
        ("a\xa0\t b\r\n\r\n\u2028c ", "a b\nc"),
        ("a\ud83d", "a"),
        ("\u200d \u3164\u2800\ufe0f\n", ""),
        ("a" + "\u0301" * 90, "a" + "\u0301" * 4),
        ("x" * 900, "x" * MAX_TYPED),
        ("a\n" * 10, "a\n" * (MAX_LINES - 1) + "a a a"),
    ],
)
def test_what_could_hide_or_flood_is_not(typed, clean):
    assert read_typed(typed) == read_typed(clean) == clean


@pytest.mark.parametrize("value", [None, 3, ["a"], "x" * 5_000])
def test_what_is_no_text_is_refused(value):
    with pytest.raises(RecordError):
        read_typed(value)


@pytest.mark.parametrize(
    "shape", ["{}", "تعال https://joodi.example/" + ROUTE + "{}. يلا", "\u200f{} "]
)
def test_a_groups_link_is_read_as_it_is_pasted(shape):
    assert read_link_code(shape.format(link_code(LINK))) == LINK


@pytest.mark.parametrize("code", ["", link_code(LINK)[:-1], "1" + link_code(LINK)[1:]])
def test_a_damaged_link_is_refused(code):
    with pytest.raises(RecordError, match="damaged_link"):
        read_link_code(code)


def test_a_released_link_and_stored_message_still_open():
    sample = json.loads((Path(__file__).parents[1] / "samples/group.json").read_text("utf-8"))
    assert read_link_code(sample["link"]) == LINK
    device = Device(sample["stored"])
    assert device.store.read(UNSENT_LINES.at("a1" * 16)) == [("5e" * 16, "هلا")]
