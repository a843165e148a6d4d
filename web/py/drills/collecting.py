"""What a finished analysis leaves for the people at this device: drills, and a report."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from ..coach import Verdict, accuracy
from ..match import Match
from ..match.link import write_link
from ..match.names import read_name
from ..storage import training
from ..storage.coaching import MatchMistakes, Mistake, Report
from ..storage.entries import MISTAKES, SETTINGS
from ..storage.json_store import JsonStore
from ..storage.people import People
from ..storage.person import UNNAMED, name_key
from ..storage.saved import CONTINUED, Saved
from ..storage.tables import now

WORST_KEPT = 12  # of a seat's mistakes in one match
ROOM = 200_000  # characters for all mistakes; the oldest matches' go first


def owners(saved: Saved, store: JsonStore, people: People) -> dict[int, str]:
    """By seat, the name of each person of this device. No bot, and nobody who played elsewhere."""
    players = saved.players[: 1 if saved.solo else None]
    names = {seat: read_name(it.name[:255]) for seat, it in enumerate(players) if not it.bot}
    names = {seat: name if name_key(name) else UNNAMED for seat, name in names.items()}
    known = {seat: name for seat, name in names.items() if name and people.find(name)}
    if saved.imported:
        names = known
    elif saved.origin and len(names) == 1 and not saved.seated:
        names = names if UNNAMED in names.values() else known
    elif saved.origin:  # the others may have been at other devices
        online = (store.read(SETTINGS) or {}).get("online.name")
        own = name_key(online) if isinstance(online, str) else UNNAMED
        ours = {seat: name for seat, name in names.items() if name and name_key(name) == own}
        names = ours if len(ours) == 1 else {}
    return {seat: people.current_name(name) for seat, name in names.items()}


def collect(
    match: Match, saved: Saved, verdicts: Sequence[Verdict], store: JsonStore, people: People
) -> int:
    """Gives the number of new drills."""
    names = owners(saved, store, people)
    own = [it for it in verdicts if it.seat in names and it.seat not in match.steps[it.step].left]
    if match.result and saved.origin != CONTINUED and not saved.solo:
        training.add_reports(store, _reports(match, saved, own, names), replace=True)
    return _add_mistakes(match, own, names, store)


def _reports(match: Match, saved: Saved, own: list[Verdict], names: dict[int, str]) -> list[Report]:
    keys, reports = [name_key(name) for name in names.values()], []
    for seat, name in names.items():
        share = accuracy(own, seat)
        if share is not None and keys.count(name_key(name)) == 1:
            kinds = Counter(
                it.reason.code for it in own if it.seat == seat and it.mark and it.reason
            )
            reports.append(
                Report(name, match.game, match.id, saved.updated, round(share), dict(kinds))
            )
    return reports


def _add_mistakes(match: Match, own: list[Verdict], names: dict[int, str], store: JsonStore) -> int:
    stored = {entry.key: each for entry in store.entries(MISTAKES) if (each := store.read(entry))}
    known = {(name_key(it.name), it.checksum) for each in stored.values() for it in each.mistakes}
    new = []
    for seat, name in names.items():
        marked = sorted((it for it in own if it.seat == seat and it.mark), key=lambda it: -it.loss)
        for verdict in marked[:WORST_KEPT]:
            before = verdict.step - 1
            checksum = crc32(ascii((match.position(before), verdict.played)).encode())
            if (name_key(name), checksum) not in known:
                known.add((name_key(name), checksum))
                new.append(Mistake(name, checksum, match.steps[before].logged, verdict.best))
    if not new:
        return 0
    log = match.record.log[: max(each.logged for each in new)]
    code = write_link(replace(match.record, tags={}, log=log))
    found = MatchMistakes(match.game, now(), code, new)
    used = len(MISTAKES.encode(found))
    for key, each in sorted(stored.items(), key=lambda pair: -pair[1].at):
        if (used := used + len(MISTAKES.encode(each))) > ROOM:
            store.remove(key)
    training.add_mistakes(store, MISTAKES.at(f"{crc32(code.encode()):08x}"), found)
    return len(new)
