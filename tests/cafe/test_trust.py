"""Nobody gets what is not theirs, and a café that cheats at chance is caught."""

import json
import re
from dataclasses import replace

import pytest

from joodi.online import messages as m
from joodi.online.audit import SHARE
from joodi.online.cafe import messages as c
from joodi.online.cafe.wire import LINE, TABLE_LAYOUTS, VIEWS_VERSION, WIRE_VERSION, sign_in_text
from joodi.online.client_log import REDRAWN
from joodi.online.fields import compact
from joodi_cafe.referee.chance import SharesAhead
from tests.cafe.company import Person, at_cafe, begin, faultless, on_turn, raw_socket, resign

PIECES = {"dominoes": r"\b[0-6]-[0-6]\b", "fifty_one": r"\b(?:[2-9TJQKA][CDHS]|JK)\b"}
COMMANDS = [
    m.Lock(True),
    m.SetTimer(30),
    m.SetBot(2, 5),
    m.Swap(0, 1),
    m.Start(),
    m.StartWithoutAbsent(),
    m.Reopen(),
    m.HandToBot(0),
    m.Remove("0" * 64),
    m.Close(),
    c.Claim(0),
]


async def true_table(cafe, person):
    async with cafe.worker.hosting.locked(person.room) as hosted:
        return (await hosted.load()).table


def named(pieces):
    return {each if isinstance(each, str) else "{}-{}".format(*sorted(each)) for each in pieces}


def pieces_in(text, game):
    found = re.findall(PIECES[game], text)
    return named(each.split("-") if "-" in each else each for each in found)


@pytest.mark.parametrize("game", PIECES)
async def test_no_frame_holds_another_seats_hand_or_what_would_give_the_deal(database, game):
    async with at_cafe(database, game, people=4, seats=3) as (cafe, *people):
        table = await true_table(cafe, people[0])
        match, public = table.live.referee.match, set()
        own = {each: set() for each in people}
        for turn in range(9):
            first, second, *_ = await on_turn(*people)
            for each in people[:3]:
                own[each] |= named(match.state.hands[each.log.seat])
            if turn == 8:
                break
            await second.send(second.signed("draw"))  # refusals are scanned too
            await first.play("discard ZZ")
            await first.play()
            melds = match.view(None).table.get("melds")  # they name what each joker stands for
            public |= pieces_in(compact([match.steps[-1].action, melds]), game)
        for each in people:  # and so is what a device gets when it catches up
            await each.join(each.table.invitation)
        secrets = [match.record.seed, table.config.seed.hex()]
        end = table.live.chance.end(table.live.referee)
        secrets += [end.action, *end.shares, *table.shares.values()]
        hands = set().union(*map(named, match.state.hands))
        public |= pieces_in(compact(match.view(None, 1).plain()), game)
        for each in people:
            text = "\n".join(each.frames)
            assert hands - own[each] - public, "there must be something to find"
            assert own[each] <= pieces_in(text, game) <= own[each] | public
            assert [secret for secret in secrets if secret in text] == []


async def test_nobody_acts_for_another_seat(database):
    async with at_cafe(database, "chess", people=3, seats=2) as (_, amal, basim, watcher):
        assert await basim.send(basim.signed("e2e4")) == "not_your_turn"
        assert await basim.send(basim.signed("resign", seat=0)) == "bad_signature"
        assert await basim.send(amal.signed("e2e4")) == "bad_signature"
        assert await watcher.send(amal.signed("e2e4")) == "not_your_seat"
        for action in ("flag", "leave", "abandoned", "ABANDONED", "Return"):
            assert await amal.send(amal.signed(action))
        assert len(amal.actions) == 2
        assert await amal.send(amal.signed("e2e4")) == ""


async def test_a_guest_gives_no_command(database):
    kinds = {kind for kind, _ in TABLE_LAYOUTS.values() if issubclass(kind, m.Command)}
    assert kinds == set(map(type, COMMANDS))
    async with (
        at_cafe(database, "dominoes", seats=3, start=False) as (cafe, amal, basim),
        Person(cafe.url) as outsider,
    ):
        await outsider.join(amal.table.invitation)
        before = amal.me.lobby
        for each in (basim, outsider):
            for command in COMMANDS:
                assert await each.send(command) in ("not_owner", "not_absent")
        assert (await amal.synced()).me.lobby == before
        assert (outsider.me.denied_reason, outsider.me.lobby) == (c.OUTSIDE, None)


async def test_an_owner_who_is_losing_cannot_close_the_table(database):
    async with at_cafe(database, "chess") as (_, amal, _):
        for command in (m.Close(), m.Reopen()):
            assert await amal.command(command) == "match_under_way"


async def test_one_who_was_removed_or_locked_out_stays_out(database):
    async with at_cafe(database, "chess", start=False) as (cafe, amal, basim):
        await amal.command(m.Remove(basim.me.key))
        basim.me.seed = bytes(32)  # another key for the table
        basim.me.key = basim.line.crypto.public_key(basim.me.seed).hex()
        basim.table.join("Not Basim")
        assert (await basim.synced()).me.denied_reason == "removed"
        await amal.command(m.Lock(True))
        async with Person(cafe.url) as dalia:
            await dalia.join(amal.table.invitation, "Dalia")
            assert dalia.me.denied_reason == "locked"
        assert len(amal.me.lobby.people) == 1


async def test_nothing_signed_at_one_table_counts_at_another(database):
    async with at_cafe(database, "chess") as (_, amal, basim):
        first, move = amal.table, amal.signed("e2e4")
        second = await amal.open("Amal", "chess", 2, {})
        await basim.join(second.invitation, "Basim")
        amal.tables.reverse()
        await begin(amal)
        assert second.me.key != first.me.key
        assert await amal.send(replace(move, match=amal.log.journal.id)) == "bad_signature"
        await amal.send(move)
        assert len(amal.actions) == len(first.me.log.journal.events) == 2
        hello = first.me.wire.encode(first.me.hello())
        proven = first.me.key, first._proof(), 1, VIEWS_VERSION, hello
        for sender, table in ((amal, second), (basim, first)):
            problem = await sender.ask(c.Enter(table.invitation.room, *proven), c.Problem)
            assert problem.reason == "not_your_key"


async def test_a_table_is_neither_opened_again_nor_spoken_to_from_outside(database):
    async with at_cafe(database, "chess") as (cafe, amal, _), Person(cafe.url) as other:
        bye = c.ToTable(amal.room, amal.me.wire.encode(m.Bye()))
        assert (await other.ask(bye, c.Problem)).reason == "not_entered"
        table = await other.join(amal.table.invitation)
        other.line.request(replace(opening(other), table=amal.room, **proof_of(table)))
        await other.synced()
        assert (await amal.synced()).table.owner == amal.me.key
        assert (table.me.denied_reason, await other.standing()) == (c.OUTSIDE, "")


def proof_of(table):
    return {"key": table.me.key, "proof": table._proof()}


def opening(person):
    return type(person.table).open(person.line, print, "Huda", "chess", 2, {})._opening


@pytest.mark.parametrize("fault", ["replayed", "another's key", "none", "wire"])
async def test_a_sign_in_must_answer_this_challenge_with_this_key(database, fault):
    async with faultless(database) as cafe, raw_socket(cafe.url) as socket:
        line, nonce = Person(cafe.url).line, (await socket.receive_json())["nonce"]
        text = sign_in_text("0" * 64 if fault == "replayed" else nonce)
        key = Person(cafe.url).line.player if fault == "another's key" else line.player
        signed = line.crypto.sign(line.seed, text).hex()
        request = c.SignIn(WIRE_VERSION + (fault == "wire"), key, signed)
        await socket.send_json(LINE.encode(c.ListTables() if fault == "none" else request))
        answers = [json.loads(frame.data)["reason"] async for frame in socket]
        assert answers == ["update" if fault == "wire" else "not_signed_in"]


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
@pytest.mark.parametrize("whose", ["a player's", "its own"])
async def test_a_cafe_that_swaps_a_share_is_caught(database, monkeypatch, game, whose):
    if whose == "its own":
        monkeypatch.setattr(SharesAhead, "_own", lambda *_: "7" * 64)
    else:
        receive = SharesAhead.receive

        def swapping(chance, referee, seat, message):
            swapped = replace(message, share="7" * 64) if seat == 1 else message
            return receive(chance, referee, seat, swapped)

        monkeypatch.setattr(SharesAhead, "receive", swapping)
    async with at_cafe(database, game) as (_, _, basim):
        await basim.play("resign")
        assert await basim.verdicts() == [SHARE]


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
async def test_a_cafe_that_ignores_the_shares_is_caught(database, monkeypatch, game):
    monkeypatch.setattr(SharesAhead, "seed", lambda _, referee, __: f"{referee.journal.draws}" * 8)
    async with at_cafe(database, game) as (_, *people):
        for _ in range(8):  # one roll may agree by chance
            await (await on_turn(*people))[0].play()
        await people[0].play("resign")
        assert await people[0].verdicts() in (["draw"], ["step"], ["illegal"])


async def test_a_cafe_that_deals_a_match_again_is_caught(database):
    async with at_cafe(database, "dominoes") as (cafe, amal, basim):

        def deal_again(server, now):
            table, shares = server.table, server.table.live.chance.end(server.table.live.referee)
            table.shares = dict(zip(table.live.journal.terms.keys, shares.shares))
            table.live, table.number = None, 0
            table.lobby.rotate()
            table._start(now)
            return server.settle(now)

        await cafe.worker.hosting.run(amal.room, deal_again)
        await amal.play("resign")
        for each in (amal, basim):
            assert await (await each.synced()).verdicts() == [REDRAWN]


async def test_a_cafe_that_commits_anew_once_it_has_a_share_is_caught(database, monkeypatch):
    async with at_cafe(database, "dominoes", start=False) as (cafe, amal, basim):
        monkeypatch.setattr("joodi_cafe.referee.state.cafe_share", lambda *_: "7" * 64)
        monkeypatch.setattr("joodi_cafe.referee.chance.cafe_share", lambda *_: "7" * 64)

        def ask_again(server, now):
            server.table.shares.clear()
            return server.settle(now)

        await cafe.worker.hosting.run(amal.room, ask_again)
        await amal.reload(amal.table)
        await basim.synced()
        await begin(amal, basim)
        await amal.play("resign")
        assert await amal.verdicts() == [REDRAWN]


async def test_an_honest_cafe_is_not_blamed_after_it_restarts(database):
    async with at_cafe(database, "dominoes") as (_, amal, basim):
        await (await on_turn(amal, basim))[0].play()
    async with faultless(database) as cafe:
        amal.url = basim.url = cafe.url
        async with amal, basim:
            await resign(amal, basim)
