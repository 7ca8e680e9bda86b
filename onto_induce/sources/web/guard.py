"""Keeps requests away from private addresses, unless the user named that very server."""

import ipaddress
import socket
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.util import connection

from onto_induce.sources.content import Unreadable

_CARRY_IPV4 = [ipaddress.ip_network(network) for network in ("64:ff9b::/96", "::/96")]


class PrivateAddress(Unreadable):
    def __init__(self, host: str) -> None:
        super().__init__(f"leads to {host}, a private address. To read that server, name it as a source.")


def is_public(address: str) -> bool:
    """Whether an IP address is on the internet. An IPv6 address that wraps an IPv4 one counts as that one."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if any(ip in network for network in _CARRY_IPV4):
            return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
        if inner := ip.ipv4_mapped or ip.sixtofour:
            return is_public(str(inner))
        if ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def _resolve(host: str) -> list[str]:
    return [str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def is_private(url: str) -> bool:
    """A name that only a proxy can resolve counts as public, if it has a dot."""
    host = urlsplit(url).hostname or ""
    try:
        return not all(map(is_public, _resolve(host)))
    except (OSError, UnicodeError):
        return "." not in host


class _PublicConnection(HTTPConnection):
    """Connects to the very address that it checked, so that a name cannot change its answer in between."""

    def _new_conn(self) -> socket.socket:
        addresses = _resolve(self.host)
        if not all(map(is_public, addresses)):
            raise PrivateAddress(self.host)
        for address in addresses[:-1]:
            try:
                return connection.create_connection((address, self.port), self.timeout)
            except OSError:
                continue
        return connection.create_connection((addresses[-1], self.port), self.timeout)


class _PublicTLSConnection(_PublicConnection, HTTPSConnection):
    pass


class _PublicPool(HTTPConnectionPool):
    ConnectionCls = _PublicConnection


class _PublicTLSPool(HTTPSConnectionPool):
    ConnectionCls = _PublicTLSConnection


class Session(requests.Session):
    """Leaves redirects to its caller, who checks each one."""

    def get_redirect_target(self, resp: Any) -> None:
        return None


def public_session() -> Session:
    session, adapter = Session(), HTTPAdapter()
    adapter.poolmanager.pool_classes_by_scheme = {"http": _PublicPool, "https": _PublicTLSPool}
    session.mount("http://", adapter)
    session.mount("https://", adapter)
    return session
