"""The number or bullet that Word shows before each list paragraph."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from officecli.core.units import is_on
from officecli.opc.names import qns
from officecli.opc.xml import Xml, attribute, find, parent_of
from officecli.word import content, numbering
from officecli.word.cascade import Cascade, cascade
from officecli.word.tags import VAL, P

if TYPE_CHECKING:
    from officecli.word.document import WordDocument

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_ALPHABETS = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
    "chicago": "*†‡§",
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテト",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
}
_HAN = "〇一二三四五六七八九"
_DIGITS = {
    **dict.fromkeys(("decimalFullWidth", "decimalFullWidth2"), "０１２３４５６７８９"),
    **dict.fromkeys(("ideographDigital", "japaneseDigitalTenThousand"), _HAN),
    "hindiNumbers": "०१२३४५६७८९",
    "thaiNumbers": "๐๑๒๓๔๕๖๗๘๙",
}
_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL_ENDINGS = {
    **{"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"},
    **{"nine": "ninth", "twelve": "twelfth", "y": "ieth", "": "th"},
}
# Symbol and Wingdings put their bullets in the private use area.
_SYMBOLS = {0xF0B7: "•", 0xF0A7: "▪", 0xF0D8: "➢", 0xF0FC: "✓", 0xF076: "❖", 0xF06E: "■"}


class Label(NamedTuple):
    text: str
    depth: int
    format: str
    number: int
    level: Xml
    """The w:lvl, for its w:rPr, w:suff and w:lvlJc."""


def format_number(number: int, form: str) -> str:
    """A list, page or note number in one of Word's formats; an unknown one gives digits."""
    if form in ("none", "bullet"):
        return ""
    if not 0 < number < 4000:
        return str(number)
    if letters := _ALPHABETS.get(form):
        return letters[(number - 1) % len(letters)] * ((number - 1) // len(letters) + 1)
    if digits := _DIGITS.get(form):
        return "".join(digits[int(digit)] for digit in str(number))
    if form.endswith("Roman"):
        text = ""
        for value, numeral in _ROMAN:
            times, number = divmod(number, value)
            text += numeral * times
        return text.upper() if form == "upperRoman" else text
    if re.match("(chinese|japanese|taiwanese)Counting", form) and number < 100:
        tens, ones = divmod(number, 10)
        return _HAN[tens] * (tens > 1) + "十" * (tens > 0) + _HAN[ones] * (ones > 0)
    if form.startswith("decimalEnclosedCircle") and number <= 20:
        return chr(0x245F + number)
    if form in ("cardinalText", "ordinalText") and number < 100:
        return _in_words(number, form == "ordinalText").capitalize()
    ending = "th" if number % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    forms = {"decimalZero": f"{number:02}", "ordinal": f"{number}{ending}"}
    return (forms | {"numberInDash": f"- {number} -"}).get(form, str(number))


def _in_words(number: int, ordinal: bool) -> str:
    ones, (tens, rest) = _ONES.split(), divmod(number, 10)
    text = ones[number] if number < 20 else _TENS.split()[tens - 2] + f"-{ones[rest]}" * (rest > 0)
    ending = next(ending for ending in _ORDINAL_ENDINGS if text.endswith(ending))
    return text.removesuffix(ending) + _ORDINAL_ENDINGS[ending] if ordinal else text


def labels(document: WordDocument, story: Xml) -> dict[Xml, Label]:
    """The label of each list paragraph in a story, such as the w:body."""
    return dict(each_label(document, story))


def each_label(document: WordDocument, story: Xml) -> Iterator[tuple[Xml, Label]]:
    styles, started = cascade(document), set[tuple[str, int]]()
    # Lists with one definition count on together, unless one of them overrides its start.
    counters: dict[Xml | None, dict[int, int]] = {}
    for paragraph in _candidates(styles, story):
        if (membership := styles.list_of(paragraph)) is None:
            continue
        key, depth = membership
        num, level = numbering.instance(document, key), numbering.level(document, key, depth)
        if num is None or level is None or content.is_struck(paragraph):
            continue
        if content.is_fallback(paragraph):
            continue
        counts = counters.setdefault(numbering.definition_of(document, num), {})
        if (key, depth) not in started and numbering.start_override(num, depth) is not None:
            counts.pop(depth, None)
        started.add((key, depth))
        _advance(document, key, depth, counts)
        form = attribute(level, "w:numFmt/@w:val") or "decimal"
        text = _text(document, key, level, counts)
        yield paragraph, Label(text, depth, form, counts[depth], level)


def _candidates(styles: Cascade, story: Xml) -> Iterable[Xml]:
    """The paragraphs that may be in a list, found without looking into all the others."""
    every = styles.styles.ids.items()
    listed = {key for key, style in every if "numPr/numId" in styles.of_style(style, "w:pPr")}
    if "numPr/numId" in styles.of_style(styles.styles.defaults.get("paragraph"), "w:pPr"):
        return story.iter(P)
    own, styled = qns("w:numPr w:pStyle")
    marks = (m for m in story.iter(own, styled) if m.tag == own or m.get(VAL) in listed)
    holders = (parent_of(parent_of(mark)) for mark in marks)
    return dict.fromkeys(holder for holder in holders if holder.tag == P)


def _advance(document: WordDocument, key: str, depth: int, counts: dict[int, int]) -> None:
    for above in range(depth):
        if above not in counts:
            counts[above] = numbering.start(document, key, above)
    counts[depth] = counts[depth] + 1 if depth in counts else numbering.start(document, key, depth)
    for below in [other for other in counts if other > depth]:
        after = attribute(numbering.level(document, key, below), "w:lvlRestart/@w:val")
        if depth < numbering.as_int(after, below):
            del counts[below]


def _text(document: WordDocument, key: str, level: Xml, counts: dict[int, int]) -> str:
    legal = (flag := find(level, "w:isLgl")) is not None and is_on(flag.get(VAL), default=True)

    def number(slot: re.Match[str]) -> str:
        depth = int(slot[1]) - 1
        form = attribute(numbering.level(document, key, depth), "w:numFmt/@w:val") or "decimal"
        plain = legal and form != "decimalZero"
        return format_number(counts.get(depth, 1), "decimal" if plain else form)

    text = re.sub("%([1-9])", number, attribute(level, "w:lvlText/@w:val") or "")
    return re.sub("[\uf000-\uf0ff]", lambda char: _SYMBOLS.get(ord(char[0]), "•"), text)
