"""One TCP connection, written to without waiting."""

import contextlib
import ipaddress
import socket

import trio

from .invitation import Address, ip_of

_READ_BYTES = 4096
# A whole game is far smaller, so this only fills when the other side has stopped reading.
_SEND_BUFFER_BYTES = 65536
_LINGER_S = 0.5


class TcpConnection:
    def __init__(self, stream: trio.SocketStream, route: Address | None = None, origin: str = "") -> None:
        """Takes over the stream's socket, on which trio has set TCP_NODELAY."""
        taken = stream.socket
        self._socket = socket.socket(taken.family, taken.type, taken.proto, taken.detach())
        self._socket.setblocking(False)
        self._reading = trio.CancelScope()
        self.route = route
        self.origin = origin or "unknown"
        with contextlib.suppress(OSError):  # it may be gone already
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
            self.origin = origin or origin_of(self._socket.getpeername()[0])

    def send(self, data: bytes) -> bool:
        try:
            return self._socket.send(data) == len(data)
        except OSError:
            return False

    async def receive(self) -> bytes:
        while not self._reading.cancel_called:
            with self._reading:
                await trio.lowlevel.wait_readable(self._socket)
            if not self._reading.cancel_called:
                self._reading = trio.CancelScope()
                try:
                    return self._socket.recv(_READ_BYTES)
                except BlockingIOError:
                    continue
                except OSError:
                    break
        return b""

    def hang_up(self) -> None:
        self._reading.cancel()
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)

    async def linger(self) -> None:
        """Read to the end. Closing with bytes unread resets the connection, which can lose our last words."""
        with trio.move_on_after(_LINGER_S):
            self._reading = trio.CancelScope()
            while await self.receive():
                pass

    def close(self) -> None:
        self._socket.close()


def origin_of(host: str) -> str:
    """The address, or for IPv6 its /64, which one household can fill with as many addresses as it likes."""
    ip = ip_of(host.partition("%")[0])
    if ip is None or ip.version == 4 or ip.is_loopback:
        return str(ip or host)
    return str(ipaddress.ip_network((ip, 64), strict=False))
