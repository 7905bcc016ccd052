"""What a person chooses before sitting down at a link table."""

from pathlib import Path

from ishido_link.engine.frozen import Frozen
from ishido_link.net.invitation import DEFAULT_PORT, Address, Rendezvous


class Seat(Frozen):
    name: str
    bot: str | None = None  # plays this seat's moves
    pace_s: float = 0.0
    record: Path | None = None
    # Accepts the terms, is ready unasked, plays the planned games and then leaves.
    unattended: bool = False
    trace: Path | None = None


class Hosting(Frozen):
    port: int = DEFAULT_PORT  # 0 picks a free one
    bind: str | None = None  # None listens on every address
    code: str | None = None  # None makes one up; "" is a table without a code
    upnp: bool = False
    public: Address | None = None  # port 0 stands for the port that the host listens on
    rendezvous: Rendezvous | None = None  # also waits at these relays
    relay_only: bool = False  # keeps this computer's addresses from the guest
