"""A time of day or a duration, given by a program rather than typed."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from datetime import time, timedelta


class Clock(str):
    """Text such as `14:30:00` everywhere but in a cell, which takes its number and format."""

    days: float
    number_format: str


def time_of_day(value: time) -> Clock:
    clock = Clock(value.isoformat())
    seconds = value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6
    clock.days, clock.number_format = seconds / 86400, "hh:mm:ss"
    return clock


def duration(value: timedelta) -> Clock:
    clock = Clock(value)
    clock.days, clock.number_format = value.total_seconds() / 86400, "[h]:mm:ss"
    return clock
