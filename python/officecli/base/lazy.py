"""Load code that a schema names, on first use."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import Any


@cache
def load(reference: str) -> Any:
    """`word.run:Run` is that class in `officecli.word.run`; without a colon, the module."""
    module, _, name = reference.partition(":")
    found = import_module(f"officecli.{module}")
    return getattr(found, name) if name else found
