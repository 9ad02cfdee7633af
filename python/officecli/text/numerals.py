"""The numerals that lists use in both Word and PowerPoint."""

from __future__ import annotations

HAN_DIGITS = "〇一二三四五六七八九"
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


def roman(number: int) -> str:
    """In lower case."""
    text = ""
    for value, numeral in _ROMAN:
        times, number = divmod(number, value)
        text += numeral * times
    return text


def han(number: int) -> str:
    """From 1 to 99."""
    tens, ones = divmod(number, 10)
    return HAN_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + HAN_DIGITS[ones] * (ones > 0)
