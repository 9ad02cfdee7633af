"""What an expression can give, the filters that shape it, and how it reads as text."""

from __future__ import annotations

from datetime import date, datetime
from typing import Any, NamedTuple

from jinja2 import Undefined

from officecli.base.errors import invalid
from officecli.core.normalise import as_text
from officecli.core.units import quantity


class Formatted(str):
    """A number as an Excel format shows it. A cell takes the number and the format instead."""

    number: float
    code: str
    is_date = False


class Picture(NamedTuple):
    source: str
    props: dict[str, str]


def shown(value: Any) -> str:
    if isinstance(value, Picture):
        raise invalid("A picture cannot go here.", "Put its tag in a paragraph, shape or cell.")
    if type(value) is float:
        return f"{value:.15g}"
    return as_text(value) if isinstance(value, bool) or value is None else _listed(value)


def _listed(value: Any) -> str:
    if isinstance(value, str | int | float | date):
        return str(value)
    if isinstance(value, dict):
        return as_text(value)
    if not hasattr(value, "__iter__"):
        raise invalid("The tag gives no value that can be shown.")
    return ", ".join(map(shown, value))


def _formatted(value: float, code: str) -> Formatted:
    from officecli.text.number_format import format_value

    text = Formatted(format_value(value, code).strip())
    text.number, text.code = value, code
    return text


def _is_absent(value: Any) -> bool:
    return isinstance(value, Undefined) or value is None or value == ""


def number(value: Any, code: str = "#,##0.00") -> Any:
    if _is_absent(value):
        return value
    found = (float(value), "") if isinstance(value, int | float) else quantity(value)
    if found is None or found[1]:
        raise invalid(f"{value!r} is not a number.")
    return _formatted(found[0], code)


def day(value: Any, code: str = "yyyy-mm-dd") -> Any:
    from officecli.text.date_serials import to_serial

    if _is_absent(value):
        return value
    try:
        moment = value if isinstance(value, date) else datetime.fromisoformat(str(value).strip())
    except ValueError:
        raise invalid(f"{value!r} is not a date.", "Write it as 2025-01-31.") from None
    text = _formatted(to_serial(moment), code)
    text.is_date = True
    return text


def image(value: Any, width: str = "", height: str = "", alt: str = "") -> Any:
    props = {"width": width, "height": height, "alt": alt}
    return (
        value if _is_absent(value) else Picture(str(value), {k: v for k, v in props.items() if v})
    )


FILTERS = {"number": number, "date": day, "image": image}
