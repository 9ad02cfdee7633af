"""The labels of automatically numbered paragraphs."""

from __future__ import annotations

from officecli.text.numerals import han, roman

_ENDINGS = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}.", "Minus": "{}-"}


def label(scheme: str, number: int) -> str:
    text = str(number)
    if scheme.startswith("alpha"):
        text = chr(97 + (number - 1) % 26) * min(30, (number + 25) // 26)
    elif scheme.startswith("roman") and number < 40000:
        text = roman(number)
    elif scheme.startswith("circle") and 0 < number <= 10:
        text = chr((0x2775 if "Black" in scheme else 0x245F) + number)
    elif scheme.startswith("ea1") and 0 < number < 100:
        text = han(number)
    form = next((form for ending, form in _ENDINGS.items() if scheme.endswith(ending)), "{}")
    return form.format(text.upper() if "Uc" in scheme else text)
