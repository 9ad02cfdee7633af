"""The pieces of formula text as regular expressions, shared by the tokenizer and the rewriter."""

from __future__ import annotations

ERRORS = (
    "#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A", "#GETTING_DATA",
    "#SPILL!", "#CONNECT!", "#BLOCKED!", "#UNKNOWN!", "#FIELD!", "#CALC!", "#BUSY!", "#PYTHON!",
)  # fmt: skip

# Anything but ASCII punctuation may be in a name. A negated class compiles far faster.
_NOT_IN_NAME = r"\x00-\-/:->@\[\]^`{-\x7f\xa0"
NAME_CHARACTER = rf"[^{_NOT_IN_NAME}]"
NAME = rf"[^{_NOT_IN_NAME}0-9.?]{NAME_CHARACTER}*+"

TEXT = r'"(?:[^"]++|"")*+"'
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
ERROR = "(?i:" + "|".join(code.replace("?", r"\?") for code in ERRORS) + ")"
BRACKETS = r"\[(?:[^\[\]']++|'.|\[(?:[^\[\]']++|'.)*+\])*+\]"

_COLUMN = r"\$?[A-Za-z]{1,3}+"
_ROW = r"\$?[0-9]{1,7}+"
_CELL = _COLUMN + _ROW
AREA = rf"(?:{_CELL}(?::{_CELL})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?!{NAME_CHARACTER}|[(!\[])"
# `A1:Sheet2!B2` is a range up to another reference, not a span of sheets from "A1".
PREFIX = (
    rf"(?:'(?:[^']++|'')*+'|\[[^\[\]]*+\]{NAME_CHARACTER}*+(?::{NAME_CHARACTER}++)?"
    rf"|(?!{_CELL}:){NAME_CHARACTER}++(?::{NAME_CHARACTER}++)?)!"
)
