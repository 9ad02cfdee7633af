"""From Python's values to a command's."""

from __future__ import annotations

import os
from collections.abc import Mapping
from datetime import date, time
from typing import Any, TypeAlias

from msgspec import Struct, structs

from officecli.base.context import Context
from officecli.core.schema import PLACEHOLDER
from officecli.shell.process import process_context

StrPath: TypeAlias = str | os.PathLike[str]
Props: TypeAlias = Mapping[str, Any] | Struct | None
"""A dict, or an element's generated model."""


def api_context() -> Context:
    context = process_context()
    context.embedded = True
    return context


def plain(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, date | time):
        return value.isoformat()
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def props_of(props: Props, keywords: Mapping[str, Any]) -> dict[str, Any]:
    given = _fields_of(props) if isinstance(props, Struct) else props or {}
    return {key: plain(value) for key, value in {**given, **keywords}.items()}


def _fields_of(model: Struct) -> dict[str, Any]:
    import re

    found: dict[str, Any] = {}
    for name, value in zip(model.__struct_encode_fields__, structs.astuple(model), strict=True):
        if value is not None and re.search(PLACEHOLDER, name):
            found |= {re.sub(PLACEHOLDER, str(index), name): item for index, item in value.items()}
        elif value is not None:
            found[name] = value
    return found


def kind_of(model: Struct) -> str:
    """The element that a generated model belongs to."""
    from officecli.core.schema import kinds

    *_, format_name, module = type(model).__module__.split(".")
    return next(k.name for k in kinds(format_name).values() if k.table_name.endswith(f".{module}"))
