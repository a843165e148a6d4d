import json
import re
from collections import Counter

import pytest

from joodi.engines.core.registry import GAMES
from joodi.highlights import kinds
from joodi.regulars.cast import REGULARS
from joodi.regulars.lines import RECENT_KEPT, SHARED, Memory, lines
from joodi.regulars.talk import RARE, RESERVE
from tests.locales.test_texts import PACKAGE

TEXTS = json.loads((PACKAGE / "locales" / "remarks.json").read_text("utf-8"))
LINES = {key: pair for key, pair in TEXTS.items() if key not in ("call", "said")}
GENERAL = {"greet", "roll", "won", "lost", "drawn", "together", "beaten"}


class Notes(dict):
    set = dict.__setitem__


def topic_of(line):
    return line.partition(".")[2].rpartition(".")[0]


def test_every_line_can_be_said():
    happenings = {
        f"{game}.{kind}.{side}"
        for game in GAMES
        for kind in kinds(game)
        for side in ("mine", "yours")
    }
    voices = (*REGULARS.values(), SHARED)
    reached = [line for who in voices for each in GENERAL | happenings for line in lines(who, each)]
    assert sorted(reached) == sorted(LINES)
    assert {kind for game in GAMES for kind in kinds(game)} >= RARE


@pytest.mark.parametrize("who", REGULARS.values())
def test_a_regular_has_a_manner_of_their_own_in_every_game(who):
    own = Counter(topic_of(line).split(".")[0] for line in LINES if line.startswith(who))
    assert min(own[each] for each in (*GAMES, "greet")) >= 6
    assert min(own[each] for each in ("roll", "won", "lost")) >= 3
    assert who in RESERVE


@pytest.mark.parametrize("language", ["ar", "en"])
def test_no_two_lines_are_the_same_and_each_is_short_enough_for_a_bubble(language):
    texts = Counter(re.sub("{.*?}", "12", pair[language]) for pair in LINES.values())
    assert [text for text, times in texts.items() if times > 1 or len(text) > 40] == []


@pytest.mark.parametrize(
    "topic", ["chess.fork.mine", "chess.fork.yours", "fifty_one.joker_thrown.mine"]
)
def test_nobody_speaks_of_what_would_point_out_a_move(topic):
    assert topic not in set(map(topic_of, LINES))


def test_a_match_uses_a_regulars_own_lines_then_the_shared_ones_and_then_falls_silent():
    memory = Memory(Notes(), Notes(), "match")
    taken = [memory.take("hammoudi", "tawli.mars.mine") for _ in range(3)]
    assert taken == ["hammoudi.tawli.mars.mine.1", "any.tawli.mars.mine.1", None]


@pytest.mark.parametrize("who", REGULARS.values())
def test_a_greeting_comes_back_only_after_all_the_others(who):
    device, count = Notes(), len(list(lines(who, "greet")))
    heard = [Memory(Notes(), device, f"evening {n}").take(who, "greet") for n in range(3 * count)]
    assert all(len(set(heard[at : at + count])) == count for at in range(2 * count))


def test_the_device_remembers_only_so_many_lines():
    device = Notes(said=[str(each) for each in range(RECENT_KEPT)])
    line = Memory(Notes(), device, "match").take("hammoudi", "greet")
    assert (len(device["said"]), device["said"][-1]) == (RECENT_KEPT, line)


@pytest.mark.parametrize("junk", [7, "text", {"a": 1}, [1, None, []]])
def test_damaged_notes_read_as_none(junk):
    assert Memory(Notes(said=junk), Notes(said=junk), "match").take("hammoudi", "greet")
