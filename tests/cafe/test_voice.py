"""Who is in a table's call, and their signals. The devices' own `Call` runs on fake microphones."""

import asyncio
import hmac
import logging
import re
import time
from base64 import b64decode
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import pytest

import joodi_tools
from joodi.online import messages as m
from joodi.online.cafe import call as calls
from joodi.online.cafe import messages as c
from joodi.online.cafe import voice as v
from joodi.online.cafe.wire import LINE
from joodi.online.fields import compact
from joodi_cafe import voice
from joodi_cafe.settings import Limits, Settings
from joodi_cafe.store import notices
from joodi_cafe.store.workers import DEAD_MS
from joodi_tools.cli import parser
from joodi_tools.operating.run import read_settings
from joodi_tools.workspace import ToolError
from support.cafe import UNHURRIED
from support.cafe_process import CafeProcess
from tests.cafe.company import Person, begin, company, faultless, resign, stored_text

ADDRESS = "127.7.7.7"
TURN = {"turn_urls": ("turn:127.0.0.1:9",), "turn_secret": "a secret of some length"}
DEVICE = "d" * 32
slow = pytest.mark.slow


class FakePeer:
    """Connected once it has the other's description and candidate."""

    def __init__(self, microphone, report):
        self.microphone, self.report = microphone, report
        self.described = self.reached = self.closed = False
        self.loudness = 0

    def connected(self):
        return self.described and self.reached and not self.microphone.blocked

    def level(self):
        return self.loudness

    def _describe(self, kind):
        self.report(kind, f"v=0\r\nc=IN IP4 {ADDRESS}\r\n")
        self.report(v.CANDIDATES, f"candidate:1 1 udp 1 {ADDRESS} 9 typ host")

    def offer(self):
        self._describe(v.OFFER)

    def answer(self, offer):
        self.accept(offer)
        self._describe(v.ANSWER)

    def accept(self, answer):
        self.described = ADDRESS in answer

    def add_candidate(self, candidate):
        self.reached = self.described and candidate.startswith("candidate:")

    def close(self):
        self.closed = True


class FakeMicrophone:
    def __init__(self):
        self.peers, self.loudness = [], 0
        self.open, self.muted, self.blocked = True, False, False

    @property
    def open_peers(self):
        return [each for each in self.peers if not each.closed]

    def live(self):
        return self.open

    def level(self):
        return self.loudness

    def mute(self, muted):
        self.muted = muted

    def connect(self, relay, report):
        self.peers.append(FakePeer(self, report))
        return self.peers[-1]

    def close(self):
        self.open = False


def dial(*people):
    for person in people:
        person.microphone = FakeMicrophone()
        person.call = calls.Call(person.table, person.microphone)
        person.line.listeners.append(person.call)


async def until(done, *people, seconds=20):
    async with asyncio.timeout(seconds):
        while True:
            for each in people:
                each.call.tick()
            if done():
                return
            await asyncio.sleep(0.01)


def listed(person):
    return [person.me.lobby.people[each.key].name for each in person.me.status.call]


async def meshed(*people):
    """Just these are in the call, and each has one working connection to each other."""

    def whole(person):
        peers, keys = person.microphone.open_peers, {each.key for each in person.call.callers}
        right = keys == {each.me.key for each in people} and len(peers) == len(people) - 1
        return person.call.joined and right and all(each.connected() for each in peers)

    await until(lambda: all(map(whole, people)), *people)


async def join_plainly(person, device=DEVICE):
    answer = await person.ask(v.JoinCall(person.room, device, False, False), v.CallJoined)
    await person.synced()
    return answer


def signals(person):
    return [each for each in person.replies if isinstance(each, v.Signal)]


@asynccontextmanager
async def table(database, people=2, **settings):
    """On PostgreSQL, the people sit at two workers by turns."""
    async with faultless(database, **settings) as one:
        if not one.worker.database.shared:
            async with company(one.url, "chess", people=people, seats=2, start=False) as found:
                yield found
            return
        async with (
            faultless(database, **settings) as other,
            company([one.url, other.url], "chess", people=people, seats=2, start=False) as found,
        ):
            yield found


async def test_four_connect_the_fifth_is_told_and_gets_the_next_place(any_database, caplog):
    caplog.set_level(logging.INFO)
    async with table(any_database, 5) as people:
        dial(*people)
        await until(lambda: any(each.call.ended for each in people), *people)
        [fifth] = [each for each in people if each.call.ended]
        four = [each for each in people if each is not fifth]
        await meshed(*four)
        assert (fifth.call.ended, fifth.microphone.open, signals(fifth)) == (v.FULL, False, [])
        assert [len(each.microphone.peers) for each in four] == [3] * 4

        four[0].call.end()
        await meshed(*four[1:])
        dial(fifth)
        await meshed(fifth, *four[1:])
        assert (four[0].microphone.open, four[0].microphone.open_peers) == (False, [])
        assert ADDRESS not in stored_text(any_database) + caplog.text


async def test_a_call_lasts_from_the_lobby_through_a_match_to_a_rematch(any_database):
    async with table(any_database) as (amal, basim):
        dial(amal, basim)
        await meshed(amal, basim)
        await begin(amal, basim)
        await resign(amal, basim)
        for each in (amal, basim):
            each.me.ask_rematch()
        await amal.until(lambda: not amal.ended)
        await meshed(amal, basim)
        assert len(amal.microphone.peers) == len(basim.microphone.peers) == 1


async def test_muting_is_shown_to_the_others_and_the_muted_never_speak(database):
    async with table(database) as (amal, basim):
        dial(amal, basim)
        await meshed(amal, basim)
        assert amal.call.speaking == set()
        amal.microphone.loudness = amal.microphone.peers[0].loudness = 0.2
        amal.call.tick()
        assert amal.call.speaking == {amal.me.key, basim.me.key}
        amal.call.mute(True)
        assert (amal.microphone.muted, amal.call.speaking) == (True, {basim.me.key})
        await until(lambda: [e.key for e in basim.call.callers if e.muted] == [amal.me.key], amal)
        await meshed(amal, basim)
        assert len(basim.microphone.peers) == 1


async def test_after_a_lost_socket_one_is_out_and_then_back_by_itself(any_database):
    async with table(any_database) as (amal, basim):
        dial(amal, basim)
        await meshed(amal, basim)
        await basim.__aexit__()
        await meshed(amal)
        await basim.come()
        await meshed(amal, basim)


async def test_a_reload_leaves_the_call(any_database):
    async with table(any_database) as (amal, basim):
        dial(amal, basim)
        await meshed(amal, basim)
        basim.line.listeners.remove(basim.call)
        await basim.reload(basim.table)
        await meshed(amal)
        assert listed(basim) == ["Amal"]


@pytest.mark.parametrize("how", ["removed", "leaves", "closed", "unplugged"])
async def test_whoever_is_out_is_let_go_and_their_microphone_released(database, how):
    async with table(database) as (amal, basim):
        dial(amal, basim)
        await meshed(amal, basim)
        if how == "leaves":
            basim.table.leave()
        elif how == "unplugged":
            basim.microphone.live = lambda: False
        else:
            await amal.command(m.Close() if how == "closed" else m.Remove(basim.me.key))
        await until(lambda: basim.call.ended and not amal.microphone.open_peers, amal, basim)
        assert (basim.microphone.open, basim.microphone.open_peers) == (False, [])
        assert amal.microphone.open == (how != "closed")
        if how != "unplugged":
            assert await join_plainly(basim) == v.CallJoined(DEVICE, "not_at_table")


async def test_the_players_later_device_takes_the_call_over(database):
    async with table(database) as (amal, basim), Person(amal.url, seed=amal.line.seed) as laptop:
        dial(amal, basim)
        await meshed(amal, basim)
        await laptop.join(amal.table.invitation)
        assert not signals(laptop)
        dial(laptop)
        await until(lambda: amal.call.ended, amal, laptop, basim)
        await meshed(laptop, basim)
        assert (amal.call.ended, amal.microphone.open) == (v.MOVED, False)


async def test_a_connection_that_fails_is_reported_and_tried_again(database, monkeypatch):
    monkeypatch.setattr(calls, "CONNECT_MS", 150)
    async with table(database) as people:
        dial(*people)
        for each in people:
            each.microphone.blocked = True

        def reported(person):
            return calls.FAILED in map(person.call.standing, person.call.callers)

        await until(lambda: all(reported(e) and e.microphone.peers[1:] for e in people), *people)
        for each in people:
            each.microphone.blocked = False
        await meshed(*people)
        assert not any(map(reported, people))


async def test_without_the_cafe_a_call_gives_up_and_releases_the_microphone(database, monkeypatch):
    monkeypatch.setattr(calls, "JOIN_MS", 50)
    async with table(database) as (amal, _):
        await amal.go()
        dial(amal)
        await until(lambda: amal.call.ended, amal)
        assert (amal.call.ended, amal.microphone.open) == (calls.UNREACHABLE, False)


async def test_signals_pass_only_between_callers_and_the_longest_fits(any_database, monkeypatch):
    told, tell = [], notices.tell
    monkeypatch.setattr(
        notices,
        "tell",
        lambda db, kind, worker, named: (told.append(named), tell(db, kind, worker, named)),
    )
    async with table(any_database, 3) as (amal, basim, dalia), Person(amal.url) as outsider:
        for each in (amal, basim):
            await join_plainly(each)
        text = ADDRESS.ljust(v.MAX_SIGNAL, '"')
        signal = v.Signal(amal.room, 1, 2, 2**31, v.OFFER, text)
        assert len(compact(LINE.encode(signal))) <= v.SIGNAL_BYTES <= Limits().message_bytes
        for sender in (dalia, outsider):
            sender.line.request(replace(signal, text="not from Amal"))
            await sender.synced()
        amal.line.request(replace(signal, to=3))
        for bad in (text + "x", "é", 7):
            refused = await amal.ask(replace(signal, text=bad), c.Problem)
            assert refused.reason == "unreadable"
        amal.line.request(signal)
        assert await basim.until(lambda: signals(basim)) == [signal]
        assert not signals(amal) + signals(dalia) + signals(outsider)
    sealed = [b64decode(each.split()[2]) for each in told if " " in each]
    assert len(sealed) == any_database.startswith("postgresql")
    assert not any(ADDRESS.encode() in each for each in sealed)


async def test_credentials_are_short_lived_and_only_for_those_in_the_call(database):
    async with table(database, **TURN) as (amal, basim), Person(amal.url) as outsider:
        given = await join_plainly(amal)
        expiry = int(given.username.partition(":")[0]) - time.time()
        assert given.turn_urls == TURN["turn_urls"]
        assert 3_500 < expiry <= 3_600
        secret = TURN["turn_secret"].encode()
        assert b64decode(given.credential) == hmac.digest(secret, given.username.encode(), "sha1")
        asking = v.JoinCall(amal.room, DEVICE, False, False)
        assert await outsider.ask(asking, v.CallJoined) == v.CallJoined(DEVICE, "not_entered")
        await outsider.join(amal.table.invitation)  # with the link, but not at the table
        assert await outsider.ask(asking, v.CallJoined) == v.CallJoined(DEVICE, "not_at_table")
        assert "turn:" not in "".join(basim.frames)
        assert TURN["turn_secret"] not in "".join(amal.frames) + repr(Settings("", **TURN))


async def test_no_relay_is_named_by_default(database):
    async with table(database) as (amal, _):
        assert await join_plainly(amal) == v.CallJoined(DEVICE)


async def test_a_cafe_whose_messages_are_too_short_for_signals_has_no_voice(database):
    async with table(database, limits=replace(UNHURRIED, message_bytes=2_000)) as (amal, _):
        dial(amal)
        await until(lambda: amal.call.ended == v.NO_VOICE, amal)


async def test_joining_is_rate_limited(database, monkeypatch):
    monkeypatch.setattr(voice, "JOINS", 2)
    async with table(database) as (amal, _):
        assert [(await join_plainly(amal)).refusal for _ in range(3)] == ["", "", "too_fast"]


@slow
async def test_those_on_a_killed_worker_drop_out_and_come_back_on_another(shared_database):
    async with faultless(shared_database) as cafe:
        with CafeProcess(database=shared_database) as doomed:
            urls = [cafe.url, doomed.url]
            async with company(urls, "chess", people=3, seats=2, start=False) as people:
                amal, basim, dalia = people
                dial(*people)
                await meshed(*people)
                doomed.kill()
                await asyncio.sleep(DEAD_MS / 1_000)
                await meshed(amal, dalia)
                await basim.come(cafe.url)
                await meshed(*people)


@slow
async def test_a_restart_of_the_cafe_breaks_no_connection(database):
    with CafeProcess(database=database) as cafe:
        async with company(cafe.url, "chess", start=False) as people:
            dial(*people)
            await meshed(*people)
            cafe.restart()
            for each in people:
                await each.come()
            await meshed(*people)
            people[0].call.mute(True)
            await until(lambda: any(each.muted for each in people[1].call.callers), *people)
            assert [len(each.microphone.peers) for each in people] == [1, 1]


def settings_of(*options):
    return read_settings(parser().parse_args(["cafe", "--database", "sqlite:///none", *options]))


def test_the_relays_secret_comes_from_the_environment_or_a_file(monkeypatch, tmp_path):
    turn, file = ("--turn", "turn:127.0.0.1:3478?transport=tcp"), tmp_path / "secret"
    from_file = "--turn-secret-file", str(file)
    monkeypatch.delenv("JOODI_TURN_SECRET", raising=False)
    for options, words in (
        (turn, "needs coturn's"),
        (turn + from_file, "cannot read"),
        (from_file, "without --turn"),
        (turn * 5, "at most 4"),
    ):
        with pytest.raises(ToolError, match=words):
            settings_of(*options)
    with pytest.raises(SystemExit):
        settings_of("--turn", "turn://127.0.0.1")
    monkeypatch.setenv("JOODI_TURN_SECRET", "one")
    file.write_text("\ufefftwo\r\n", "utf-8")
    assert settings_of().turn_urls == ()
    assert settings_of(*turn).turn_urls == turn[1:]
    assert [settings_of(*turn, *more).turn_secret for more in ((), from_file)] == ["one", "two"]


def test_the_deployed_site_does_not_forbid_the_microphone():
    files = list((Path(joodi_tools.__file__).parent / "operating/deploy_files").glob("*addy*"))
    assert files
    assert not any(re.search("(?i)(permissions|feature)-policy", e.read_text()) for e in files)
