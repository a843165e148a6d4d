"""The library that reads a file's bytes is a bundle of its own."""

import pytest

pytestmark = pytest.mark.slow
GAME = '[Event "Club"]\r\n[White "{}"]\r\n[Black "Sara"]\r\n\r\n1. e4 e5 {} *\r\n\r\n'
JOINED = [("طه", "2. a3", "cp1256"), ("Polgár", "2. b3", "cp1252"), ("نور", "2. c3", "utf-8-sig")]


def choose(person, data):
    file = {"name": "games.pgn", "mimeType": "text/plain", "buffer": data}
    person.find("file").set_input_files(file)


def test_only_a_file_loads_the_library_and_its_names_are_kept(arrive):
    person = arrive(settings={"language": "en"})
    asked = []
    person.page.on("request", lambda request: asked.append(request.url))
    person.open("#/history/import")
    person.page.fill("#pasted", GAME.format("Pasted", ""))
    person.press("read")
    person.page.wait_for_selector("#report :text('1 game was read')")
    assert not [url for url in asked if "charset" in url]

    choose(person, b"".join(GAME.format(*game).encode(encoding) for *game, encoding in JOINED))
    person.page.wait_for_selector("#report :text('3 games were read')")
    assert len([url for url in asked if "charset" in url]) == 1
    choose(person, GAME.format("علي", "2. d3").encode("utf-16-be"))
    person.page.wait_for_selector("#report :text('1 game was read')")

    person.open("#/history/imports").page.wait_for_selector("#imports .row")
    for name in ("طه", "Polgár", "نور", "علي"):
        assert f"{name} – Sara" in person.text("#imports")
