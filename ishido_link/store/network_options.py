"""How one player's program uses the network. A table is opened with it; journals and friends keep it."""

from ishido_link.engine.frozen import Frozen

DEFAULT_PORT = 7272


class NetworkOptions(Frozen):
    port: int = DEFAULT_PORT  # of the table; a host given 0 picks a free one
    address: str | None = None  # of the other player's computer, which a guest dials
    bind: str | None = None  # where a host listens; None is every address
    upnp: bool = False  # a host asks its router to forward the port
    relay_only: bool = False  # this computer's addresses are kept from the opponent
