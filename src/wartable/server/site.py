"""The names that a server goes by, and the links that lead to it."""

import ipaddress
from typing import Final
from urllib.parse import urlsplit

import ifaddr
from msgspec import Struct

from wartable.engine.errors import InputError

LOOPBACK: Final = ("localhost", "127.0.0.1", "::1")
DEFAULT_PORT: Final = 8040


class Site(Struct, frozen=True):
    """By default, one that only its own machine can reach."""

    address: str | None = None  # where other devices find it, as "https://example.org"
    names: tuple[str, ...] = ()  # further host names that it answers to

    def answers_to(self, host: str) -> bool:
        """A hostile site can point its own name at this server, and the Host header gives that away."""
        name = hostname(host)
        if name in LOOPBACK:
            return True
        if not (self.address and name):
            return False
        return name in (urlsplit(self.address).hostname, *self.names) or _is_ip(name)

    def trusts(self, origin: str, host: str) -> bool:
        return origin == self.address or origin.partition("://")[2] == host


def link(address: str, token: str) -> str:
    """Browsers do not send a fragment, so no server or proxy can log the token."""
    return f"{address}/#/join/{token}"


def address_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def checked_address(url: str) -> str:
    """As a browser would give it for its origin."""
    try:
        parts = urlsplit(url.lower())
        usual_port = {"http": ":80", "https": ":443"}.get(parts.scheme)
        if usual_port and parts.hostname and parts.port != 0 and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"
    except ValueError:
        pass
    raise InputError(f'--url must be like https://games.example.org, with no path, and not "{url}".')


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with those of a home network first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    usable = (ip for ip in found if not ip.startswith(("127.", "169.254.")))
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def hostname(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _is_ip(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
