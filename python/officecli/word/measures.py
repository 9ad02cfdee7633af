"""Units that only Word uses."""

from __future__ import annotations

from officecli.core.codecs import Length
from officecli.core.units import POINT, show_points


class HalfPoints(Length):
    """A bare number is taken as it is stored."""

    def __init__(self) -> None:
        super().__init__(POINT / 2, POINT / 2, show_points)
