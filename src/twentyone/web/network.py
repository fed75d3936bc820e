"""This machine's addresses, and the socket that the server listens on."""

import errno
import os
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr

from twentyone.core.errors import InputError

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
_SEND_BUFFER_BYTES = 64 * 1024

# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi seldom reaches.
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "tailscale",
    "wg",
    "zt",
)


def own_addresses() -> list[str]:
    """The IPv4 addresses that another device might reach, the likeliest for a home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for entry in adapter.ips:
            if isinstance(entry.ip, str) and not (address := IPv4Address(entry.ip)).is_loopback:
                home = entry.ip.startswith("192.168.")
                found.append(((address.is_link_local, virtual, not home, not address.is_private), entry.ip))
    return list(dict.fromkeys(address for _, address in sorted(found)))


def listen(host: str, port: int) -> socket.socket:
    try:
        if port and os.name != "posix":
            # Windows lets loopback be bound under another program's wildcard socket, and would split the port.
            with socket.socket() as probe:
                probe.bind((EVERY_ADDRESS, port))
        listener = socket.create_server((host, port), backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use. Stop what uses it, or choose another with --port") from None
        cause = os.strerror(error.errno) if error.errno else str(error)
        raise InputError(f"cannot listen on port {port}: {cause}. Choose another with --port") from None
    # Each connection inherits both. Without the first, an `ack` waits some 40 ms behind its view.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Left alone, the system would queue megabytes of stale views for a slow phone.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    return listener


def allow_many_sockets(sockets: int) -> None:
    """macOS allows a process only 256 open files unless it asks."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (sockets + 1000, 10_000):
            with suppress(ValueError, OSError):
                most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
                return
