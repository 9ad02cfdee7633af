"""The range and steps of an axis, chosen as Office chooses them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, floor, log, log10
from typing import NamedTuple

from officecli.charts.model import Axis

_MOST_TICKS = 500


class Scale(NamedTuple):
    low: float
    high: float
    step: float = 1
    base: float | None = None
    """Of a logarithmic scale, whose `step` is a factor."""
    reversed: bool = False

    def share(self, amount: float) -> float:
        """How far along the axis; outside 0 to 1 for what is off it."""
        if self.base:
            found = log(amount / self.low) / log(self.high / self.low) if amount > 0 else 0
        else:
            found = (amount - self.low) / (self.high - self.low)
        found = max(-100, min(100, found))
        return 1 - found if self.reversed else found

    def clamp(self, amount: float) -> float:
        return max(self.low, min(self.high, amount))

    def ticks(self, step: float | None = None) -> list[float]:
        if self.base:
            steps = int(log(self.high / self.low, self.step) + 1e-9)
            return [self.low * self.step**n for n in range(min(steps, _MOST_TICKS) + 1)]
        step = step or self.step
        steps, digits = int((self.high - self.low) / step + 1e-9), 9 - floor(log10(step))
        return [round(self.low + n * step, digits) for n in range(min(steps, _MOST_TICKS) + 1)]


def round_steps(least: float) -> Iterator[float]:
    """1, 2, 5, 10… from the first that is at least `least`."""
    powers = count(floor(log10(least)))
    return (step for p in powers for m in (1, 2, 5) if (step := m * 10.0**p) >= least * 0.999999)


def value_scale(
    amounts: Sequence[float],
    axis: Axis | None,
    most_steps: float = 10,
    percent: bool = False,
    tight: bool = False,
) -> Scale:
    """`tight` leaves no room beyond the values, as in charts with depth."""
    fixed_low, fixed_high = (axis.minimum, axis.maximum) if axis else (None, None)
    backwards = bool(axis and axis.reversed)
    if axis and axis.log_base and axis.log_base > 1:
        return _logarithmic([each for each in amounts if each > 0] or [1], axis, axis.log_base)
    least, most = min(amounts, default=0), max(amounts, default=1)
    low, high = (
        least if fixed_low is None else fixed_low,
        most if fixed_high is None else fixed_high,
    )
    # An axis starts at zero unless all the values lie in the far sixth of it.
    if fixed_low is None and low > 0 and (low == high or low < high * 5 / 6 or percent):
        low = 0
    if fixed_high is None and high < 0 and (low == high or high > low * 5 / 6 or percent):
        high = 0
    if high <= low:
        if fixed_high is not None and fixed_low is None:
            low = high - (abs(high) or 1)
        else:
            high, fixed_high = low + (abs(low) or 1), None
    spare = 0 if percent else (high - low) / 20
    headroom = 0 if tight else spare
    if fixed_low is None and low:
        low = max(0, low - 10 * spare) if low > 0 else low - headroom
    if fixed_high is None and high:
        high = min(0, high + 10 * spare) if high < 0 else high + headroom
    unit = axis.major_unit if axis else None
    unit = unit if unit and (high - low) / _MOST_TICKS < unit else None
    for step in [unit] if unit else round_steps((high - low) / 10):
        start = floor(low / step + 1e-9) * step if fixed_low is None else low
        end = start + ceil((high - start) / step - 1e-9) * step if fixed_high is None else high
        if (end - start) / step <= max(2, min(10, most_steps)) + 1e-6:
            break
    return Scale(start, end, step, None, backwards)


def _logarithmic(amounts: Sequence[float], axis: Axis, base: float) -> Scale:
    low = min(1, base ** floor(log(min(amounts), base) + 1e-9))
    low = axis.minimum if axis.minimum and axis.minimum > 0 else low
    high = axis.maximum or base ** ceil(log(max(amounts), base) - 1e-9)
    step = axis.major_unit if axis.major_unit and axis.major_unit > 1 else base
    return Scale(low, high if high > low else low * base, step, base, axis.reversed)
