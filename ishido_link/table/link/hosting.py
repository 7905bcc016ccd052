"""Where and how a host waits for a guest."""

from ishido_link.engine.frozen import Frozen
from ishido_link.net.invitation import DEFAULT_PORT, Address, Rendezvous


class Hosting(Frozen):
    port: int = DEFAULT_PORT  # 0 picks a free one
    bind: str | None = None  # None listens on every address
    code: str | None = None  # None makes one up; "" is a table without a code
    upnp: bool = False
    public: Address | None = None  # port 0 stands for the port that the host listens on
    rendezvous: Rendezvous | None = None  # also waits at these relays
    relay_only: bool = False  # keeps this computer's addresses from the guest
    friend: str = ""  # for whom the table is; its code is then their secret, and is never shown
