from joodi.render.resolution import HOLD, TOO_MANY, TRIAL, WARM_UP, AdaptiveResolution

TICK = 1 / 60


def drawn(frames, cost):
    """Which frames are coarse after a slow start. `cost(frame, coarse)` is in ticks."""
    resolution, coarse = AdaptiveResolution(), []
    for _ in range(WARM_UP):
        resolution.note(6 * TICK)
    for frame in range(frames):
        coarse.append(resolution.coarse)
        resolution.note(cost(frame, resolution.coarse) * TICK)
    return coarse


def test_a_device_that_drops_a_frame_now_and_then_stays_sharp():
    assert not any(drawn(1000, lambda frame, _: 5 if frame % 30 == 0 else 1))


def test_a_device_that_is_slow_with_pixels_goes_coarse_at_once_and_seldom_tries_again():
    coarse = drawn(3 * HOLD, lambda _, coarse: 1 if coarse else 2)

    assert coarse.index(True) == TOO_MANY
    assert coarse.count(False) == 3 * TOO_MANY


def test_one_late_frame_in_twenty_is_a_stutter():
    assert drawn(60, lambda frame, _: 2 if frame % 20 == 0 else 1)[-1]


def test_coarse_frames_that_are_still_late_but_quicker_are_kept():
    assert all(drawn(HOLD, lambda _, coarse: 2 if coarse else 4)[TOO_MANY:])


def test_a_battery_saver_that_halves_the_frame_rate_gets_its_sharpness_back():
    assert drawn(HOLD, lambda *_: 2).count(True) == TRIAL


def test_a_device_that_was_busy_for_a_moment_ends_sharp():
    coarse = drawn(2 * HOLD, lambda frame, _: 3 if frame < 10 else 1)

    assert coarse[10]
    assert not any(coarse[HOLD + TOO_MANY :])
