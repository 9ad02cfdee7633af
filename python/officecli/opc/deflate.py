"""The fastest deflate that is installed."""

from __future__ import annotations

from typing import Any

zlib: Any
try:
    from isal import isal_zlib as zlib

    LEVEL = 2
except ImportError:  # isal has no wheel for some platforms
    import zlib

    LEVEL = 3

__all__ = ["LEVEL", "zlib"]
