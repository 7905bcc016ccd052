"""Reaching a host, and saying why it could not be reached."""

import errno
import socket
from collections.abc import Iterator

import trio

from .invitation import Address
from .listening import NetworkError

CONNECT_S = 10.0


async def dial(address: Address) -> trio.SocketStream:
    with trio.move_on_after(CONNECT_S):
        try:
            return await trio.open_tcp_stream(address.host, address.port)
        except (socket.gaierror, UnicodeError):
            raise NetworkError(
                f"the name {address.host} is unknown; check its spelling, or use the host's IP address"
            ) from None
        except OSError as error:
            codes = set(_error_codes(error))
        if errno.ECONNREFUSED in codes:
            raise NetworkError(
                f"{address} refused the connection; check that the host is waiting, and on that port"
            )
        if errno.ETIMEDOUT not in codes:
            raise NetworkError(
                f"{address} is unreachable; check the address, and that both of you are online"
            )
    raise NetworkError(
        f"connecting to {address} timed out; check the address, the host's firewall and its port forwarding"
    )


def _error_codes(error: BaseException | None) -> Iterator[int]:
    """trio tries each address of a name, and wraps all their failures in one."""
    if isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from _error_codes(inner)
    elif isinstance(error, OSError):
        if error.errno is not None:
            yield error.errno
        yield from _error_codes(error.__cause__)
