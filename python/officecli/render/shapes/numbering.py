"""The labels of automatically numbered paragraphs."""

from __future__ import annotations

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_ENDINGS = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}.", "Minus": "{}-"}


def label(scheme: str, number: int) -> str:
    text = str(number)
    if scheme.startswith("alpha"):
        text = chr(97 + (number - 1) % 26) * min(30, (number + 25) // 26)
    elif scheme.startswith("roman") and number < 40000:
        text = ""
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            text += letters * count
    elif scheme.startswith("circle") and 0 < number <= 10:
        text = chr((0x2775 if "Black" in scheme else 0x245F) + number)
    elif scheme.startswith("ea1") and 0 < number < 100:
        tens, ones = (" 一二三四五六七八九"[digit].strip() for digit in divmod(number, 10))
        text = (tens * (number >= 20) + "十") * (number >= 10) + ones
    form = next((form for ending, form in _ENDINGS.items() if scheme.endswith(ending)), "{}")
    return form.format(text.upper() if "Uc" in scheme else text)
