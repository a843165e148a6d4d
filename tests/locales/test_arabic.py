"""The Arabic has one voice, Baghdad's, and one spelling."""

import json
import re

import pytest

from .test_texts import FILES, pairs

LETTER = "[\u0621-\u06d3]"
# Each is a pattern for a whole word, without its vowel marks, and what to write in its place.
AVOIDED = {
    "[وف]?[يتنأا]?كدر(نا|ت|ون|وا)?": "گدر",
    "[وف]?([يتن]كول|كال|انكال)(ك|ون|ت)?": "گال",
    "[وف]?([يتنا]?كعد|الكعدة)(ون|ت|وا)?": "گعد",
    "[وفل]?(فوك|فوق)(ه|ها)?": "فوگ",
    "[وف]?(لكى|لكينا|[يتن]لكى)": "لگى",
    "[وف]?(بال|ال|لل)?(قهوة|كهوة)": "گهوة",
    "[وف]?(هيج|هيك)": "هيچ",
    "[وف]?(جان|جانت|كان|كانت|كانوا)": "چان",
    "[وف]?(ال)?(جاي الحار|شاي)": "چاي",
    "[وف]?(هسا|هسة|الآن)": "هسه",
    "[وف]?[يت]?نيشن": "صوّب",
    "[وف]?(الذي|التي|الذين)": "اللي",
    "[وف]?(هذه|هذي)": "هاي",
    "[وف]?(ليس|ليست)": "مو",
    "[وف]?(لم|لن)": "ما",
    "[وف]?سوف": "راح",
    "[وف]?(يجب|ينبغي)": "لازم",
    "[وف]?(يمكنك|تستطيع|يستطيع)": "تگدر",
    "[وف]?(لديك|لديه)": "عندك",
    "[وف]?(ماذا)": "شنو",
}
# Adverbs that are said so in the café too. A noun takes no case ending.
ADVERBS = {"دايما", "تقريبا", "رأسا", "فورا", "غالبا", "شكرا", "أهلا", "طبعا", "أبدا", "أصلا"}


def arabic(path):
    for pair in pairs(json.loads(path.read_text("utf-8"))):
        for text in [pair["ar"]] if isinstance(pair["ar"], str) else pair["ar"].values():
            yield text, pair["en"] if isinstance(pair["en"], str) else pair["en"]["other"]


def bare(text):
    return re.sub("[\u064b-\u0652]", "", text)


def faults(text):
    for pattern, better in AVOIDED.items():
        if found := re.search(f"(?<!{LETTER})({pattern})(?!{LETTER})", bare(text)):
            yield f"{found[1]} → {better}"
    for word in re.findall(f"{LETTER}+\u064b{LETTER}*", re.sub("[\u064c-\u0652]", "", text)):
        if bare(word).lstrip("وف") not in {each.lstrip("وف") for each in ADVERBS}:
            yield f"{word} → no case ending"
    if "ويّا" in text:
        yield "ويّا → ويا"


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_one_voice_and_one_spelling(path):
    assert [fault for text, _ in arabic(path) for fault in faults(text)] == []


@pytest.mark.parametrize("text", ["ما تكدر ترجع", "مو هيج", "نيشن زين", "15 حجرًا", "هذه اللعبة"])
def test_the_check_finds_another_voice(text):
    assert len(list(faults(text))) == 1


def test_in_tawli_a_point_of_the_board_is_never_a_point_of_the_score():
    of_the_score = re.compile(r"scor|worth|win|won|los[et]|match|cube|mars|target|\} points?", re.I)
    lines = [line for path in FILES if path.stem.startswith("tawli") for line in arabic(path)]
    points = [(text, english) for text, english in lines if re.search("نقط|نقاط", bare(text))]
    assert points and [text for text, english in points if not of_the_score.search(english)] == []
