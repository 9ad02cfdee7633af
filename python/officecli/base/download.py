"""Fetch an http(s) source from the public internet, and from nowhere else."""

from __future__ import annotations

import http.client
import ipaddress
import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from officecli.base import limits
from officecli.base.errors import OfficeError, invalid

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_REDIRECTS = (301, 302, 303, 307, 308)


def is_public(address: str) -> bool:
    """False for loopback, private, link-local, carrier-grade NAT, unique-local and multicast."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        inner = ipaddress.IPv4Address(ip.packed[12:]) if ip in _NAT64 else None
        if carried := inner or ip.ipv4_mapped or ip.sixtofour:
            return is_public(str(carried))
        if ip.is_site_local or ip.teredo:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def download(
    url: str,
    allowed: Callable[[str], bool] = is_public,
    most_bytes: int = limits.SOURCE_BYTES,
    seconds: float = limits.SOURCE_SECONDS,
) -> tuple[bytes, str]:
    """The body and its media type. Proxies are not used: they would hide the real address."""
    deadline, current = time.monotonic() + seconds, url
    try:
        for _ in range(limits.REDIRECTS + 1):
            body, headers = _get(urlsplit(current), allowed, most_bytes, deadline)
            if body is not None:
                return body, headers.get_content_type()
            current = urljoin(current, headers.get("Location", ""))
    except (OSError, ValueError, http.client.HTTPException) as fault:
        if isinstance(fault, TimeoutError) or time.monotonic() >= deadline:
            raise limits.exceeded(f"The time to fetch {url}", f"{seconds} s") from None
        raise OfficeError("io_error", f"Cannot fetch {url}: {fault}.") from None
    raise limits.exceeded(f"The number of redirects from {url}", limits.REDIRECTS)


def _get(
    url: SplitResult, allowed: Callable[[str], bool], most_bytes: int, deadline: float
) -> tuple[bytes | None, http.client.HTTPMessage]:
    """One request. The body is None for a redirect."""
    if url.scheme not in ("http", "https") or not url.hostname:
        raise invalid(f"{url.geturl()} is not an http or https address.")
    port = url.port or (443 if url.scheme == "https" else 80)
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    with _connect(url.hostname, port, allowed, deadline) as link, link.dup() as handle:
        # A time-out on each read would let a server that drips bytes hold us for ever.
        watchdog = threading.Timer(deadline - time.monotonic(), _cut, (handle,))
        watchdog.start()
        try:
            with closing(kind(url.hostname, port)) as connection:
                connection.sock = _secure(link, url.hostname) if url.scheme == "https" else link
                target = quote(
                    url._replace(scheme="", netloc="", fragment="").geturl(), "%/?=&:+,;@!$'()*[]"
                )
                connection.request("GET", target or "/", headers={"User-Agent": "officecli"})
                with connection.getresponse() as response:
                    body = _body(response, url.geturl(), most_bytes)
        finally:
            watchdog.cancel()
    if time.monotonic() >= deadline:
        raise TimeoutError
    return body, response.headers


def _body(response: http.client.HTTPResponse, url: str, most_bytes: int) -> bytes | None:
    if response.status in _REDIRECTS:
        return None
    if response.status != 200:
        code = "file_not_found" if response.status in (404, 410) else "io_error"
        raise OfficeError(code, f"Cannot fetch {url}: HTTP {response.status} {response.reason}.")
    promised = response.length or 0
    if promised > most_bytes or len(body := response.read(most_bytes + 1)) > most_bytes:
        raise limits.exceeded(f"The size of {url}", f"{most_bytes} bytes")
    if len(body) < promised:
        raise ConnectionError("the reply was cut short")
    return body


def _connect(
    host: str, port: int, allowed: Callable[[str], bool], deadline: float
) -> socket.socket:
    """Connect to the very address that was checked, so that a second look-up cannot differ."""
    addresses = [
        str(found[4][0]) for found in socket.getaddrinfo(host, port, 0, socket.SOCK_STREAM)
    ]
    if refused := [address for address in addresses if not allowed(address)]:
        message = f"{host} is at {refused[0]}, which is not a public address."
        raise invalid(message, "Download the file yourself, and pass its path.")
    for address in addresses[:-1]:
        with suppress(OSError):
            return socket.create_connection((address, port), _left(deadline, len(addresses)))
    return socket.create_connection((addresses[-1], port), _left(deadline))


def _left(deadline: float, shares: int = 1) -> float:
    return max(0.001, (deadline - time.monotonic()) / shares)


def _secure(link: socket.socket, host: str) -> socket.socket:
    import ssl

    return ssl.create_default_context().wrap_socket(link, server_hostname=host)


def _cut(link: socket.socket) -> None:
    with suppress(OSError):
        link.shutdown(socket.SHUT_RDWR)
