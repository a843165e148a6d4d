"""In Arabic, a word beside a name suits a woman too, and a counted noun suits its number."""

import json
import re

import pytest

from joodi import locales
from joodi.competition import cup
from joodi.engines.fifty_one.rules import STOCKS
from joodi.online.cafe import groups, strangers
from joodi.storage.tables import DAYS_TOLD

from .test_arabic import LETTER, arabic, bare, each_file
from .test_texts import pairs

# A name may be a woman's, so no verb or adjective beside one may say "he".
NAME = r"\{(?:name|names|loser|winner|others)\}"
HE_BEFORE = "(ال)?(فايز|فائز|رابح|خاسر|خسران|بطل)|فاز|ربح|خسر|دخل|طلع|لعب|يلعب|يتفرّج|جاهز|غايب"
HE_AFTER = f"ي(?!لا|م |سار|مين|وم){LETTER}+|فاز|ربح|خسر|دخل|طلع|لعب|سحب|رمى|جاهز|غايب|متأكد"
# These stand under a name, or on a button beside it.
BESIDE_A_NAME = (
    *("online.mark.away", "online.mark.covered", "online.to_bot", "online.remove_question"),
    *("groups.mark.here", "cups.has_come", "cups.awaited", "cups.partner", "cups.champion"),
    *("dominoes.partner", "common.pass_device"),
)
HE = "غايب|موجود|حاضر|البطل|شريكك|ب?مكانه|ننتظره|شاركه|ناوشه"

# From 3 to 10 a noun is plural, and from 11 it is singular again.
PLURALS = {
    "حجر": "أحجار",
    "نقطة": "نقاط",
    "خانة": "خانات",
    "ورقة": "أوراق",
    "كرة": "كرات",
    "مباراة": "مباريات",
    "جولة": "جولات",
    "دور": "أدوار",
    "نقلة": "نقلات",
    "ضربة": "ضربات",
    "يوم": "أيام",
    "ساعة": "ساعات",
    "دقيقة": "دقايق",
    "ثانية": "ثواني",
    "مرة": "مرات",
    "لاعب": "لاعبين",
    "عضو": "أعضاء",
    "نفر": "أنفار",
    "رسالة": "رسايل",
    "نجمة": "نجوم",
    "مربع": "مربعات",
    "صف": "صفوف",
    "خطوة": "خطوات",
    "طاولة": "طاولات",
    "حرف": "حروف",
}
COUNTED = re.compile(rf"(\d+|\{{\w+\}}) ({'|'.join([*PLURALS, *PLURALS.values()])})(?!{LETTER})")
# A text with one form may count a noun only by these numbers, which the code fixes.
FIXED = {
    ("online.seconds", "seconds"): [30, 45, 60, 120],  # the lobby's and the strangers'
    ("online.told_later", "days"): [DAYS_TOLD],
    ("cafe.told_later", "days"): [DAYS_TOLD],
    ("strangers.away", "seconds"): [strangers.AWAY_MS // 1_000],
    ("strangers.terms", "turns"): [strangers.MISSED_TURNS],
    ("strangers.provisional_about", "count"): [strangers.PROVISIONAL_MATCHES],
    ("groups.about", "most"): [groups.MAX_MEMBERS],
    ("groups.refusal.group_full", "most"): [groups.MAX_MEMBERS],
    ("groups.kept", "lines"): [groups.KEPT_LINES],
    ("groups.kept", "matches"): [groups.KEPT_MATCHES],
    ("groups.kept", "days"): [groups.IDLE_DAYS],
    ("cups.about", "most"): [cup.MOST],
    ("cups.needs", "people"): [cup.FEWEST, 2 * cup.FEWEST],
    ("fifty_one.emptied", "most"): [STOCKS],
}
IN_FORM = {"one": [1], "two": [2], "few": [3], "many": [11]}


def genders(text):
    before = f"(?<!{LETTER})({HE_BEFORE}):? {NAME}"
    after = f"{NAME}[:،]? ({HE_AFTER})(?!{LETTER})"
    # The shadda stays: it tells the order دخّل from the past tense دخل.
    return [found[0] for found in re.finditer(f"{before}|{after}", text)]


def miscounts(key, forms):
    for form, text in forms.items():
        for count, noun in COUNTED.findall(bare(text)):
            if count.isdigit():
                numbers = [int(count)]
            elif count == "{count}" and len(forms) > 1:
                numbers = IN_FORM.get(form, [100] if "many" in forms else [11])
            else:
                numbers = FIXED.get((key, count[1:-1]), [3, 11])
            plural = noun in PLURALS.values()
            if any(number < 3 or plural != (3 <= number % 100 <= 10) for number in numbers):
                yield f"{key}: {count} {noun}"


def keyed_forms(path):
    for key, value in json.loads(path.read_text("utf-8")).items():
        for pair in pairs(value):
            forms = pair["ar"]
            yield f"{path.stem}.{key}", {"other": forms} if isinstance(forms, str) else forms


@each_file
def test_no_word_beside_a_name_says_that_it_is_a_mans(path):
    assert [fault for text, _ in arabic(path) for fault in genders(text)] == []


@pytest.mark.parametrize("text", ["الفائز: {name}", "{name} يعزمك", "دخل {name}", "{names}: غايب."])
def test_the_check_finds_a_gender(text):
    assert len(genders(text)) == 1


@pytest.mark.parametrize("key", BESIDE_A_NAME)
def test_a_label_beside_a_name_suits_a_woman_too(key):
    locales.speak("ar")
    assert not re.search(f"(?<!{LETTER})({HE})(?!{LETTER})", bare(locales.t(key)))


@each_file
def test_a_counted_noun_agrees_with_its_number(path):
    assert [fault for key, forms in keyed_forms(path) for fault in miscounts(key, forms)] == []


@pytest.mark.parametrize(
    "forms",
    [
        {"other": "7 حجر"},
        {"other": "28 أحجار"},
        {"other": "باقي {left} أيام"},
        {"two": "{count} نقطة", "other": "{count} نقطة"},
        {"few": "{count} نقطة", "other": "{count} نقطة"},
    ],
)
def test_the_check_finds_a_miscount(forms):
    assert len(list(miscounts("any.key", forms))) == 1
