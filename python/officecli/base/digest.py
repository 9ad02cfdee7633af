"""A short, stable name for some bytes."""

from __future__ import annotations

try:  # hashlib offers this same function, but first spends 6 ms loading OpenSSL
    from _blake2 import blake2b
except ImportError:
    from hashlib import blake2b


def checksum(data: bytes, size: int = 16) -> str:
    return blake2b(data, digest_size=size).hexdigest()
