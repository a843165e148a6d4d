"""A clock of the player's choice, wherever a match's options go."""

from dataclasses import replace

import pytest

from joodi import Match, RecordError, locales, read_pgn, write_pgn
from joodi.engines.chess.rules import Chess
from joodi.match import link
from joodi.storage.setups import Setup
from joodi.wording.clock import BadClock, clock_words, typed_clock
from support.network import Network


def timed(clock):
    match = Match.new("chess", options={"clock": clock})
    match.play("e2e4")
    match.play("e7e5", ms=4_000)
    return match


def know_only_the_presets(monkeypatch):
    """As the releases did before a clock could be typed."""
    monkeypatch.setitem(Chess.choices, "clock", replace(Chess.choices["clock"], also=None))


@pytest.mark.parametrize(
    ("clock", "left", "tag"),
    [
        ("1+0", [60_000, 56_000], "60+0"),
        ("7+3", [423_000, 419_000], "420+3"),
        ("180+180", [10_980_000, 10_976_000], "10800+180"),
    ],
)
def test_any_clock_runs_and_goes_through_a_save_a_link_and_pgn(clock, left, tag):
    match = timed(clock)

    for text in (match.dumps(), link.ROUTE + link.write_link(match.record)):
        assert Match.loads(text).view(0).clocks == left
    [imported] = read_pgn(write_pgn(match))
    assert f'[TimeControl "{tag}"]' in write_pgn(imported)


@pytest.mark.parametrize(
    "clock", ["0+5", "181+0", "5+181", "05+0", "5+00", "5", "5+", "-5+0", "٥+٠", "5+0\n", 5, True]
)
def test_what_is_no_clock_is_refused(clock):
    with pytest.raises(RecordError, match="bad_option"):
        Match.new("chess", options={"clock": clock})


def test_the_set_up_remembers_it():
    setup = Setup.remembered("chess", None)
    setup.choose_option("clock", "7+3")

    assert Setup.remembered("chess", setup.stored()).match().view(0).clocks == [420_000] * 2


def test_both_devices_at_an_online_table_have_it():
    network = Network("chess", 2, {"clock": "7+3"}).start()

    assert [phone.view.clocks for phone in network.phones] == [[420_000] * 2] * 2


def test_an_older_release_asks_for_an_update_and_runs_no_wrong_clock(monkeypatch):
    match = timed("7+3")
    texts = match.dumps(), link.ROUTE + link.write_link(match.record)
    know_only_the_presets(monkeypatch)

    for text in texts:
        with pytest.raises(RecordError, match="newer_version"):
            Match.loads(text)


def test_an_older_guest_is_asked_to_update_and_is_shown_no_table(monkeypatch):
    network = Network("chess", 2, {"clock": "7+3"}, guests=0)
    guest = network.knock("Old")
    hear = guest.device.receive

    def hear_as_older(frame):
        with monkeypatch.context() as older:
            know_only_the_presets(older)
            hear(frame)

    monkeypatch.setattr(guest.device, "receive", hear_as_older)
    network.wait()
    network.wait()

    assert (guest.device.outdated, guest.me.lobby) == (True, None)


@pytest.mark.parametrize(
    ("minutes", "seconds", "clock"),
    [("7", "3", "7+3"), (" ٢٠ ", "۵", "20+5"), ("\u200f007", "", "7+0"), ("180", "180", "180+180")],
)
def test_a_clock_is_typed_in_either_script(minutes, seconds, clock):
    assert typed_clock(minutes, seconds) == clock


@pytest.mark.parametrize(
    ("minutes", "seconds", "said"),
    [
        *((each, "0", "minutes .* from 1 to 180") for each in ("", "0", "181", "2.5", "ten", "²")),
        *(("5", each, "seconds .* from 0 to 180") for each in ("-1", "181", "1 0", "9" * 5000)),
    ],
    ids=lambda text: text[:8],
)
def test_bad_typing_is_told_which_number_is_wrong(minutes, seconds, said):
    locales.speak("en")
    with pytest.raises(BadClock, match=said):
        typed_clock(minutes, seconds)


def test_a_clock_in_words():
    locales.speak("en")
    said = ["No clock", "1 minute each", "7 minutes each, plus 3 seconds a move"]
    assert [clock_words(each) for each in ("none", "1+0", "7+3")] == said
    locales.speak("ar", arabic_digits=True)
    assert clock_words("15+2") == "١٥ دقيقة لكل لاعب، وتزيد ثانيتين ويا كل نقلة"
