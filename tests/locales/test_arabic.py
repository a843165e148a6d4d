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
    "[وف]?لماذا": "ليش",
    "[وف]?(كيف|أين|متى)": "شلون، وين، شوكت",
    "[وف]?(فقط|لكن)": "بس",
    "[وف]?(أيضا|كذلك)": "هم",
    "[وف]?(لما|عندما|حين)": "من، لمن",
    "[وف]?(مع|معك|معه)": "ويا",
    "[وف]?(يوجد|توجد)": "أكو",
    "[وف]?[يتنأ]عطي(ك|ه|ها)?": "ينطي",
    "[وف]?[يتنا]?(ضغط|لمس) (الزار|زر)": "دوس",
    "[وف]?قبل(ك|ه|ها)?": "گبل",
    "[وف]?(ب|ل|ال|بال|لل)?وقت(ك|ه|ها)?": "وكت",
    "[وف]?ل?(قدام|كدام)(ك|ه)?": "گدّام",
    "[وف]?([يت]لح[قك]|[يتن]وقف|[يتن]وكف)": "يلحگ، يوگف",
    "[وف]?(ال)?كبير(ة)?": "چبير",
    "[وف]?كم": "چم",
    "[وف]?خذ(ه|ها)?": "اخذ",
    "[وف]?(ب|بال|ال)?(يد|يدك|يده)": "إيد",
    "[وف]?(ال|بال|لل)?(فائز|رسائل|نتائج|دقائق)(ين|كم)?": "ي for ئ: فايز، رسايل",
    "[وف]?(ال)?(ت?[يتن]?سكر|مسكر)(ة|ها)?": "سد، مسدودة",
    "[وف]?ليورا": "لورا",
    "[وف]?كلشي": "كل شي",
    "[وف]?(ب|ال)?تبويب": "صفحة",
}
# Adverbs that are said so in the café too. A noun takes no case ending.
ADVERBS = {"دايما", "تقريبا", "رأسا", "فورا", "غالبا", "شكرا", "أهلا", "طبعا", "أبدا", "أصلا"}
# Words that are as often written with a shadda as without, and the way that Joodi writes each.
SHADDA = {
    word.replace("\u0651", ""): word
    for word in ("ويا", "هسه", "محد", "فمحد", "دز", "دزه", "يدز", "يدزها", "اندز", "سد", "يلّا")
}

each_file = pytest.mark.parametrize(
    "path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}"
)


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
    for word in re.findall(f"{LETTER}+", text):
        if (spelled := SHADDA.get(bare(word), word)) != word:
            yield f"{word} → {spelled}"
    if found := re.search("جودي (هي|مفتوحة|مسدودة|(ما )?ت(رمي|سجل|وزع|حسب|شتغل))", bare(text)):
        yield f"{found[0]} → Joodi is masculine"


@each_file
def test_one_voice_and_one_spelling(path):
    assert [fault for text, _ in arabic(path) for fault in faults(text)] == []


@pytest.mark.parametrize(
    "text",
    [
        *("ما تكدر ترجع", "مو هيج", "نيشن زين", "15 حجرًا", "هذه اللعبة", "خلص الوقت"),
        *("قبلها", "خانة مسكّرة", "هسّه", "يلا نلعب", "جودي هي اللي ترمي"),
    ],
)
def test_the_check_finds_another_voice(text):
    assert len(list(faults(text))) == 1


def test_in_tawli_a_point_of_the_board_is_never_a_point_of_the_score():
    of_the_score = re.compile(r"scor|worth|win|won|los[et]|match|cube|mars|target|\} points?", re.I)
    lines = [line for path in FILES if path.stem.startswith("tawli") for line in arabic(path)]
    points = [(text, english) for text, english in lines if re.search("نقط|نقاط", bare(text))]
    assert points and [text for text, english in points if not of_the_score.search(english)] == []
