"""The ways by which guests reach a host."""

import errno
from collections.abc import Sequence

import trio

from .routes import Connection, Serve
from .tcp import TcpConnection

_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOBUFS)


class HostRoutes:
    def __init__(self, listeners: Sequence[trio.SocketListener]) -> None:
        self._listeners = listeners

    async def run(self, serve: Serve) -> None:
        async with trio.open_nursery() as nursery:
            for listener in self._listeners:
                nursery.start_soon(_accept_from, listener, serve)

    async def dial(self) -> Connection:
        raise AssertionError("a host never dials")

    def proved(self, connection: Connection) -> None:
        """A host remembers nothing of where its guest was."""


async def _accept_from(listener: trio.SocketListener, serve: Serve) -> None:
    while True:
        try:
            stream = await listener.accept()
        except OSError as error:
            if error.errno not in _OUT_OF_RESOURCES:
                raise
            await trio.sleep(0.1)
        else:
            serve(TcpConnection(stream))
