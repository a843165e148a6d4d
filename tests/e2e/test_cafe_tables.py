"""The café's tables: a browser profile for each player, and a real `joodi serve`."""

from itertools import count

import pytest
from playwright.sync_api import expect

from joodi.engines.core.registry import GAMES
from support.browser import DESKTOP
from support.person import PATIENCE, driver
from support.players import Friend, play_together

ENGLISH = {"language": "en"}
slow = pytest.mark.slow
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def friend(cafe, arrive):
    seeds = count(1)
    return lambda **options: arrive(Friend, cafe.site, seed=next(seeds), **options)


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
    link = host.open_table(game, *driver(game).SHORT)
    guest.join(link, "Sara")
    host.begin_with(guest)

    assert play_together(game, host, guest)

    verified(host, guest)
    assert "#/join/2" in link
    assert host.step > 3
    assert "resign" not in guest.text("#sheet").lower()
