"""The ways by which guests reach a host."""

import errno
from collections.abc import Callable, Sequence

import trio

from ishido_link.protocol.limits import HOST
from ishido_link.protocol.peer import Peer

from .invitation import Rendezvous
from .relay import ANSWER_S, Relay, match_token, relays_of, table_token
from .relay_choice import PUBLIC_RELAY, is_this_computer
from .routes import ATTEND_S, Connection, Serve
from .tcp import TcpConnection

_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOBUFS)


class HostRoutes:
    def __init__(
        self,
        host: Peer,
        listeners: Sequence[trio.SocketListener],
        rendezvous: Rendezvous | None,
        on_relays: Callable[[tuple[str, ...]], None],
    ) -> None:
        """`on_relays` is regularly told what is wrong with each relay that cannot be reached."""
        self._host = host
        self._listeners = listeners
        self._rendezvous = rendezvous
        self._on_relays = on_relays

    async def run(self, serve: Serve) -> None:
        async with trio.open_nursery() as nursery:
            for listener in self._listeners:
                nursery.start_soon(_accept_from, listener, serve)
            if self._rendezvous and self._may_not_use(self._rendezvous):
                self._on_relays(("a table bound to this computer does not use the public one",))
            elif self._rendezvous:
                relays = relays_of(self._rendezvous)
                for relay in relays:
                    nursery.start_soon(_wait_at, relay, table_token(self._rendezvous.number), False, serve)
                await self._follow_the_match(relays, serve)

    def _may_not_use(self, rendezvous: Rendezvous) -> bool:
        """Only the open port shows what a name given to `--bind`, or to `resume`, stands for."""
        by_default = rendezvous.implied and rendezvous.relays == (PUBLIC_RELAY,)
        return by_default and all(is_this_computer(each.socket.getsockname()[0]) for each in self._listeners)

    @property
    def _secret(self) -> bytes | None:
        return self._host.match.base.match_secret if self._host.match else None

    async def _follow_the_match(self, relays: Sequence[Relay], serve: Serve) -> None:
        """A match that never became firm may be replaced, and its token with it."""
        answer_by = trio.current_time() + ANSWER_S
        while True:
            async with trio.open_nursery() as nursery:
                if secret := self._secret:
                    for relay in relays:
                        nursery.start_soon(_wait_at, relay, match_token(secret), True, serve)
                while self._secret == secret:
                    for relay in relays:
                        relay.attend(in_doubt=self._host.in_doubt)
                    if trio.current_time() >= answer_by:
                        self._on_relays(tuple(each.failure for each in relays if each.failure))
                    await trio.sleep(ATTEND_S)
                nursery.cancel_scope.cancel()

    async def dial(self, offered: str | None = None) -> Connection:
        raise AssertionError("a host never dials")

    def proved(self, connection: Connection) -> None:
        """A host remembers nothing of where its guest was."""


async def _wait_at(relay: Relay, token: str, urgent: bool, serve: Serve) -> None:
    while True:
        serve(await relay.meet(token, HOST, urgent=urgent))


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
