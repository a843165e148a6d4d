"""The shipped broker configurations, each started here on loopback."""

import json
import random
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from joodi.online import Guest, Host
from joodi.online import messages as m
from joodi.online.audit import VERIFIED, Audit
from joodi_cafe.sodium import Sodium
from joodi_tools.workspace import workspace
from support import brokers
from support.wire import Station, Wire

ROOM, OTHER_ROOM = "a" * 32, "b" * 32
# Logs in by NATS's own protocol, and prints the answer.
NATIVE_CLIENT = r"""
const [url, login] = process.argv.slice(1);
const socket = new (require("ws"))(url);
socket.on("message", (data) => {
  if (String(data).startsWith("INFO")) return socket.send(`CONNECT ${login}\r\nPING\r\n`);
  console.log(String(data));
  process.exit();
});
"""


def needs(name):
    if not brokers.program(name):
        pytest.skip(f"{name} is not installed")


@pytest.fixture(params=["aedes", "mosquitto"])
def broker(request, tmp_path):
    if request.param == "mosquitto":
        needs("mosquitto")
    with brokers.mosquitto() if request.param == "mosquitto" else brokers.embedded(tmp_path) as own:
        yield own


@pytest.fixture
def wire():
    with closing(Wire()) as own:
        yield own


def listener(wire, broker, room, *topics):
    """A client, and the list of what it hears. None if the broker does not let it in."""
    client, heard, answers = wire.client(broker, room), [], []
    client.on_message = lambda _client, _, message: heard.append(message.payload)
    client.on_connect = lambda *_: client.subscribe([(topic, 0) for topic in topics])
    client.on_subscribe = client.on_disconnect = lambda *_: answers.append(True)
    wire.until(lambda: answers)
    return client, heard


def round_trip(wire, client, heard, topic):
    """All that was published before this has been delivered, or never will be."""
    client.publish(topic, b"last")
    wire.until(lambda: heard[-1:] == [b"last"])
    for _ in range(20):
        wire.pump()


def test_a_stranger_can_neither_list_hear_nor_write_to_a_room(wire, broker):
    topic = f"joodi/{ROOM}/host"
    member, heard = listener(wire, broker, ROOM, topic)
    wildcards = "#", "joodi/#", "joodi/+/+", topic, "$SYS/#"
    strangers = [listener(wire, broker, name, *wildcards) for name in (OTHER_ROOM, "+", "#", "")]

    for stranger, _ in strangers:
        stranger.publish(topic, b"forged")
    member.publish(topic, b"private")
    round_trip(wire, member, heard, topic)

    assert heard == [b"private", b"last"]
    assert [overheard for _, overheard in strangers] == [[]] * 4


def test_a_message_over_the_limit_is_dropped_and_nothing_is_retained(wire, broker):
    topic = f"joodi/{ROOM}/host"
    member, heard = listener(wire, broker, ROOM, topic)
    for size, retain in ((4_096, False), (4_097, False), (40_000, False), (5, True)):
        sender, _ = listener(wire, broker, ROOM, f"joodi/{ROOM}/guest")
        sender.publish(topic, bytes(size), retain=retain)
    round_trip(wire, member, heard, topic)
    latecomer, late = listener(wire, broker, ROOM, topic)
    round_trip(wire, latecomer, late, topic)

    assert [len(each) for each in heard if len(each) > 5] == [4_096]
    assert late == [b"last"]


def test_mosquitto_listens_on_loopback_alone():
    needs("mosquitto")
    if not Path("/proc/net/tcp").exists():
        pytest.skip("this system does not list its sockets in /proc")
    with brokers.mosquitto() as own:
        tables = [path.read_text() for path in Path("/proc/net").glob("tcp*")]
    rows = [line.split() for table in tables for line in table.splitlines()[1:]]

    bound = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{own.port:04X}")]

    assert bound == [f"0100007F:{own.port:04X}"]


def play_a_match(wire, hosts_broker, guests_broker, midway=lambda: None):
    """A round of dominoes, with `midway` after four actions. Returns each device's finding."""
    opened = Station(wire, hosts_broker, lambda p: Host.open(p, "A", "dominoes", 2, {"target": 0}))
    host = opened.device
    guest = Station(wire, guests_broker, lambda p: Guest.join(p, host.invitation, "B")).device
    wire.until(lambda: guest.me.lobby, 60)
    host.command(m.Start())
    rng, people = random.Random(1), (host.me, guest.me)

    def to_act():
        views = ((me, me.log and me.log.view) for me in people if not me.waiting)
        return next((me for me, view in views if view and view.moves), None)

    def ended():
        return all(me.log and me.log.journal.ended for me in people)

    for count in range(100):
        wire.until(lambda: to_act() or ended(), 60)
        if ended():
            break
        if count == 4:
            midway()
        me = to_act()
        me.act(rng.choice(me.log.view.moves))
        for device in (host, guest):
            device.settle()
    assert len(host.server.table.live.referee.match.record.log) == count > 4
    audits = [Audit(me.log, Sodium()) for me in people]
    for audit in audits:
        while not audit.verdict:
            audit.advance()
    return [audit.verdict.finding for audit in audits]


def test_a_match_outlasts_a_restart_of_the_broker(wire, broker):
    def restart():
        broker.stop()
        broker.start()

    assert play_a_match(wire, broker, broker, restart) == [VERIFIED] * 2


@pytest.mark.slow
def test_two_players_on_different_nodes_of_a_cluster_finish_a_match(wire):
    needs("nats-server")
    with brokers.nats_cluster() as nodes:
        assert play_a_match(wire, nodes[0], nodes[2]) == [VERIFIED] * 2


def test_a_cluster_s_public_port_refuses_nats_s_own_clients():
    needs("nats-server")
    settings = (workspace() / "tools/brokers/nats.conf").read_text()
    written = settings.partition('token: "')[2].partition('"')[0]
    with brokers.nats_cluster() as nodes:
        for login in ({}, {"user": ROOM}, {"auth_token": written}):
            command = ["node", "-e", NATIVE_CLIENT, f"ws://127.0.0.1:{nodes[0].port}/"]
            answer = subprocess.check_output(
                [*command, json.dumps(login)], cwd=workspace(), text=True, timeout=30
            )
            assert answer.strip() == "-ERR 'Authorization Violation'"
