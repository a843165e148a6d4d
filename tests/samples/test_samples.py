"""What earlier releases stored must always open. Add a folder for each new format; change none."""

import json
from pathlib import Path

import pytest

from joodi import Match
from joodi.online import read_invitation
from joodi.online.audit import VERIFIED
from joodi.storage import progress
from joodi.storage.backup import merge, read_backup
from joodi.storage.settings import Settings
from joodi.storage.tables import live_tables
from support.network import Network
from support.stores import Device

pytestmark = pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("format-*")), ids=lambda path: path.name
)


def test_records_and_links_replay_to_the_positions_that_they_had(folder):
    samples = [json.loads(line) for line in (folder / "matches.jsonl").read_text().splitlines()]
    assert samples
    for sample in samples:
        assert Match.loads(sample["record"]).position() == sample["position"]
        assert Match.loads(sample["link"]).dumps() == Match.loads(sample["record"]).dumps()


def test_storage_opens_whole_where_it_lies_and_from_a_backup(folder):
    entries = read_backup((folder / "backup.json").read_bytes())
    in_place, restored = Device({f"joodi.{key}": text for key, text in entries.items()}), Device()
    assert set(merge(entries, restored.store)) == {"added"}
    for device in (in_place, restored):
        [under_way], [finished] = device.library.under_way(), device.library.history()
        assert device.library.open(under_way).view(1).table["san"] == ["e4"]
        assert device.library.open(finished).result.reason == "checkmate"
        assert progress.stars(device.store) == {"chess.1": 2, "chess.2": 3}
        assert (Settings(device.store).get("theme"), device.warnings) == ("dark", [])


@pytest.mark.parametrize("game", ["dominoes", "tawli", "chess", "billiards"])
def test_an_online_table_resumes_in_mid_match_and_is_verified_at_its_end(folder, game):
    samples = map(json.loads, (folder / "tables.jsonl").read_text().splitlines())
    sample = next(each for each in samples if each["game"] == game)
    invitation = read_invitation(sample["invitation"])
    assert (invitation.game, invitation.room) == (game, sample["room"])
    devices = Device(sample["host"]), Device(sample["guest"])
    for device in devices:
        [table] = live_tables(device.store)
        assert (read_invitation(table.route), table.names) == (invitation, ["Host", "Guest 1"])

    stored = [device.store.text(f"online.{invitation.room}") for device in devices]
    network = Network.resumed(stored, sample["now"] + 5_000)
    assert network.match.position() == sample["position"]
    network.finish()

    assert [phone.verdict().finding for phone in network.phones] == [VERIFIED, VERIFIED]
    assert [device.warnings for device in devices] == [[], []]
