"""Jinja's expressions, sandboxed. What they give is data, and is never evaluated again."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, UndefinedError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from officecli.base import limits
from officecli.base.errors import OfficeError, invalid
from officecli.merging.values import FILTERS

Scope = Mapping[str, Any]
MISSING: Any = object()
_AUTOCORRECTED = str.maketrans("“”„‘’\u00a0", '"""\'\' ')
_LARGEST = 100_000


class _Absent(StrictUndefined):
    """Fails wherever it would show, but is simply false in a condition."""

    __slots__ = ()

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(("*", "**"))

    def getattr(self, obj: Any, attribute: str) -> Any:
        """`order.items` means the key, not the method of every dict."""
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        for text in (left, right):  # "-" * 20 draws a rule, but "n/a" * 2 is a fault in the data
            if isinstance(text, str) and any(map(str.isalnum, text)):
                raise invalid(f"{text[:40]!r} is text, so cannot be multiplied.")
        sizes = [len(x) if isinstance(x, str | list | tuple) else x for x in (left, right)]
        repeats = sizes != [left, right] and sizes[0] * sizes[1] > _LARGEST
        if repeats or (operator == "**" and (abs(right) > 1000 or abs(left) > 1e30)):
            raise limits.exceeded("The size of a value in the template", _LARGEST)
        return super().call_binop(context, operator, left, right)


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(undefined=_Absent, optimized=False)
    sandbox.filters.update(FILTERS)
    sandbox.globals = {"range": sandbox.globals["range"]}
    return sandbox


class Expression:
    def __init__(self, source: str) -> None:
        self.source = source.translate(_AUTOCORRECTED).strip()
        is_path = re.fullmatch(r"[^\W\d]\w*(\.\w+)*", self.source)
        is_word = self.source.lower() in ("true", "false", "none")
        self._path = self.source.split(".") if is_path and not is_word else None

    @cached_property
    def _compiled(self) -> Any:
        return _sandbox().compile_expression(self.source, undefined_to_none=False)

    def value(self, scope: Scope) -> Any:
        """MISSING where the data lacks a key. A key spelt just as the tag is comes first."""
        if self.source in scope:
            return scope[self.source]
        if self._path:
            return _follow(scope, self._path)
        try:
            found = self._compiled(scope)
        except UndefinedError:
            return MISSING
        except TemplateSyntaxError as fault:
            if re.search(r"[|()\"'<>=]", self.source):
                raise invalid(f"The tag {self.source} is not valid: {fault.message}") from None
            return MISSING  # a key with spaces or signs in it
        except OfficeError as error:
            raise OfficeError(
                error.code, f"{self.source}: {error.message}", error.suggestion
            ) from None
        except Exception as fault:  # a template may divide by zero, or add text to a number
            raise invalid(f"The tag {self.source} failed: {fault}.") from None
        return MISSING if isinstance(found, Undefined) else found


def _follow(found: Any, path: list[str]) -> Any:
    for key in path:
        if isinstance(found, dict):
            found = found.get(key, MISSING)
        elif isinstance(found, list) and key.isdecimal() and int(key) < len(found):
            found = found[int(key)]
        else:
            return MISSING
    return found
