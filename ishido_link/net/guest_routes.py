"""A guest's ways to its host."""

from .dialling import dial
from .invitation import Address
from .match_file import MatchFile
from .routes import Connection, Serve
from .tcp import TcpConnection


class GuestRoutes:
    def __init__(self, match_file: MatchFile, moved_to: Address | None = None) -> None:
        """`moved_to` replaces the stored address only once it works, so that a typo loses nothing."""
        self._match_file = match_file
        where = match_file.whereabouts
        self._address = Address(where.host or "", where.port)
        if moved_to:
            self._address = Address(moved_to.host, moved_to.port or where.port)

    async def run(self, serve: Serve) -> None:
        """Nobody calls a guest."""

    async def dial(self) -> Connection:
        return TcpConnection(await dial(self._address), self._address)

    def proved(self, connection: Connection) -> None:
        if connection.route:
            self._match_file.update(host=connection.route.host, port=connection.route.port)
