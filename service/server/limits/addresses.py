"""Whose call it is, for the limits on one address: the connection's, or whom a proxy names."""

import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network
from typing import Final
from urllib.parse import unquote

from civlog.domain.errors import InvalidInput
from civlog.domain.text import clipped

_IPV6_PREFIX: Final = 64
"""One household or machine has all the addresses of such a network to choose from."""


@lru_cache(maxsize=4096)
def _address(host: str) -> IPv4Address | IPv6Address | None:
    """Of an address as anyone writes it, gRPC's `ipv4:…` and `ipv6:…` included."""
    host = unquote(host).strip().removeprefix("ipv4:").removeprefix("ipv6:")
    if host.startswith("["):
        host = host[1:].partition("]")[0]
    elif host.count(":") == 1:
        host = host.partition(":")[0]
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _name(address: IPv4Address | IPv6Address) -> str:
    if address.version == 4 or address.is_loopback:
        return str(address)
    return str(IPv6Network((int(address), _IPV6_PREFIX), strict=False))


def read_network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ipaddress.ip_network(text.strip().strip("[]"), strict=False)
    except ValueError:
        raise InvalidInput(
            f"a proxy is an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8; "
            f"not {clipped(text)}"
        ) from None


@dataclass(frozen=True)
class Proxies:
    """Those whose `X-Forwarded-For` is believed."""

    networks: Sequence[IPv4Network | IPv6Network] = ()
    is_public: bool = False
    """The server has a public origin, so a caller on loopback may be a proxy that is not named."""

    def _has(self, address: IPv4Address | IPv6Address) -> bool:
        return any(address in network for network in self.networks)

    def includes(self, host: str) -> bool:
        address = _address(host)
        return address is not None and self._has(address)

    def peer(self, host: str, forwarded_for: str = "") -> str:
        """The name under which a caller is limited. No caller behind a proxy is `is_loopback`."""
        if (address := _address(host)) is None:
            return host
        is_proxied = self.is_public or bool(forwarded_for) or self._has(address)
        # Each proxy appends its own caller. Whatever stands before that may be forged.
        for hop in reversed(forwarded_for.split(",")):
            if not self._has(address) or (before := _address(hop[:100])) is None:
                break
            address = before
        return f"{address} by proxy" if is_proxied and address.is_loopback else _name(address)
