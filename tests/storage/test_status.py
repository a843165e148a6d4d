from joodi.storage import progress
from joodi.storage.backup import reconcile
from joodi.storage.json_store import JsonStore
from joodi.storage.status import StorageStatus
from support.stores import Device


def test_a_warning_is_announced_once_and_the_latest_is_last():
    status, announced = StorageStatus(), []
    status.warning_watchers.append(announced.append)
    for kind in ("damaged", "newer", "undeleted", "damaged", "undeleted"):
        status.warn(kind)
    assert announced == ["damaged", "newer", "undeleted", "undeleted"]
    assert status.warnings == ["newer", "damaged"]


def test_the_warning_of_unsaved_data_lasts_until_all_is_stored():
    backend, status, seen = Device(), StorageStatus(), []
    store = JsonStore(backend, status, reconcile)
    backend.fill()
    with status.watching_trouble(lambda: seen.append((status.trouble, list(status.warnings)))):
        progress.award(store, {"chess.1": 1})
        store.retry()
        backend.fill(spare=999)
        store.retry()
    backend.fill()
    progress.award(store, {"chess.2": 1})
    assert seen == [("full", ["unsaved"]), ("", [])]
