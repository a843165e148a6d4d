from itertools import pairwise

import pytest

from joodi.render.sounds import RATE, SOUNDS, samples


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_short_and_audible_does_not_clip_and_fades_out(name):
    wave = [abs(sample) for sample in samples(name)]
    assert len(wave) < RATE
    assert 0.1 < max(wave) <= 1
    assert max(wave[-20:]) < 0.02


def test_a_pure_note_has_its_pitch():
    wave = samples("refuse")[: RATE // 10]
    rises = sum(before <= 0 < after for before, after in pairwise(wave))
    assert rises * 10 == SOUNDS["refuse"][0].pitch
