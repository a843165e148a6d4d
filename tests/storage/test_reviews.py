from joodi import Match
from joodi.storage import reviews
from joodi.storage.coaching import StoredReview
from joodi.storage.entries import REVIEW
from support.stores import Device


def review(at, size=2000):
    return StoredReview(at, 1, 1, "x" * size)


def kept(device):
    return {entry.name for entry in device.store.entries(REVIEW)}


def test_the_oldest_are_dropped_to_keep_within_the_room():
    device = Device()
    for at in range(6):
        assert reviews.keep(device.store, str(at), review(at, reviews.ROOM // 3))
    assert not reviews.keep(device.store, "huge", review(9, reviews.ROOM + 1))
    assert kept(device) == {"3", "4", "5"}


def test_a_save_takes_the_reviews_room_and_a_review_takes_none_of_a_saves():
    device = Device()
    reviews.keep(device.store, "a", review(1))
    device.fill()
    saved = device.library.add(Match.new("chess"))
    assert (device.reopened().library.find(saved.key), kept(device)) == (saved, set())
    assert not reviews.keep(device.store, "a", review(1))
    assert (device.warnings, device.trouble, kept(device)) == ([], "", set())


def test_a_review_goes_with_its_match():
    device = Device()
    keys = [device.library.add(Match.new("chess")).key for _ in range(2)]
    for key in keys:
        reviews.keep(device.store, key, review(1))
    device.library.remove(keys[0])
    assert kept(device) == {keys[1]}
