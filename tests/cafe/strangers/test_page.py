import re
from pathlib import Path

from joodi.online.cafe import search
from joodi.online.cafe import strangers as s
from joodi_cafe.strangers import pairing, searches

PAGE = " ".join((Path(__file__).parents[3] / "docs/strangers.md").read_text("utf-8").split())


def test_the_page_has_each_pool_and_todays_numbers():
    rows = re.findall(r"\| `(\w+)` \| (\d) \| [^|]+ \| (\d+) \|", PAGE)
    assert rows == [(name, str(each.seats), str(each.timer)) for name, each in s.POOLS.items()]
    for words in (
        f"After {search.BOT_AFTER_MS // 1_000} s it offers",
        f"has {search.ANSWER_MS // 1_000} s to go",
        f"table within {s.START_MS // 1_000} s",
        f"window of {pairing.FIRST_WINDOW} points either way, which widens by {pairing.WIDENING}",
        f"after {searches.SILENCE:g} s: a device repeats `seek` every {s.REPEAT_MS // 1_000} s",
        f"after {s.AWAY_MS // 1_000} s away",
        f"first {s.PROVISIONAL_MATCHES} matches",
        f"latest {s.MAX_BLOCKS} blocks",
        f"begin {searches.SEARCHES_PER_MINUTE} searches",
    ):
        assert words in PAGE
