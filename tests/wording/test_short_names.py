import pytest

from joodi.match import Player
from joodi.wording.short_names import shortened


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Ali Hassan", ""], ["Ali Hassan", ""]),
        (["Christopher Alexanderson", "Zaid"], ["Christopher", "Zaid"]),
        (["عبد الرحمن محمد الموسوي", "أم عبد الرزاق البغدادية"], ["عبد الرحمن", "أم عبد الرزاق"]),
        (["Mohammed Jasim Ali", "Mohammed Kadhim Ali"], ["Mohammed Jasim", "Mohammed Kadhim"]),
        (["Mohammed", "Mohammed Kadhim"], ["Mohammed", "Mohammed Kadhim"]),
        (["Mohammedabdulrahmanjasim"], ["Mohammedabdulrahmanjasim"]),
    ],
)
def test_a_long_name_keeps_the_first_words_that_tell_it_from_the_others(names, short):
    assert [each.name for each in shortened([Player(name) for name in names])] == short
