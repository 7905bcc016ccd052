"""A port mapping on the home router, by UPnP."""

import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

import trio

from ishido_link.engine import IshidoError
from ishido_link.engine.frozen import Frozen
from ishido_link.engine.text import clean_text

from .addresses import IP, is_carrier_grade
from .invitation import DEFAULT_PORT, ip_of

LEASE_S = 600  # how long the port stays open after a crash
RENEW_S = 60  # far sooner than the lease needs, because a router that restarts forgets its mappings
RETRY_S = 2  # doubled after each failure, up to RENEW_S
TICK_S = 1
CLEAN_UP_S = 1.5

_PORTS_TRIED = 8
_SLEEP_GAP_S = 5
_DISCOVERY_MS = 1000
_DESCRIPTION = "Ishido Link"
_NO_ANSWER = "No router answered: turn UPnP on in its settings, or forward the port by hand"


class RouterError(IshidoError):
    """No router could be asked."""


class _Refusal(Exception):
    """The router answered, and said no."""


class Mapping(Frozen):
    """What came of asking a router."""

    outside_ip: IP | None  # its own address on the far side, if it tells
    outside_port: int | None  # None if it did not map
    refusal: str = ""


class Router:
    """Blocking calls, for worker threads. `close` may overtake an `open` that is still searching."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._gateway: Any = None
        self._client = ""  # our address, as the gateway sees it
        self._made: tuple[Any, int, str] | None = None  # gateway, outside port and client
        self._closed = False
        self._mapping_lock = threading.Lock()

    def open(self, lan_ips: Sequence[IP]) -> Mapping:
        """Map the port, or renew its mapping."""
        if self._gateway and ip_of(self._client) in lan_ips:
            with contextlib.suppress(RouterError):  # after a restart it may answer at another URL
                return self._open_at(self._gateway)
        self._gateway, self._client = _find_gateway(lan_ips)
        return self._open_at(self._gateway)

    def close(self) -> None:
        self._closed = True
        self._unmap()

    def _open_at(self, gateway: Any) -> Mapping:
        outside_ip = _outside_ip(gateway)
        if outside_ip and is_carrier_grade(outside_ip):
            return Mapping(outside_ip, None)
        try:
            return Mapping(outside_ip, self._map(gateway))
        except _Refusal as refusal:
            return Mapping(outside_ip, None, str(refusal))

    def _map(self, gateway: Any) -> int:
        first = self._port if 1024 <= self._port <= 65535 - _PORTS_TRIED else DEFAULT_PORT
        ports = [self._port, *range(first + 1, first + _PORTS_TRIED)]
        # A guest knows the outside port that we had before a crash or a sleep, so that one comes first.
        if self._made:
            ports.insert(0, self._made[1])
            if self._made[2] != self._client:
                self._unmap()
        else:
            ports.sort(key=lambda port: _target(gateway, port)[:2] != (self._client, self._port))
        refusals = []
        for port in ports:
            target = _target(gateway, port)
            if target and target[:2] != (self._client, self._port):
                continue
            if target and target[2] != _DESCRIPTION and not self._made:
                # Forwarded by hand, and so not ours to renew, remove or turn on.
                if target[3]:
                    return port
                continue
            try:
                self._add(gateway, port)
            except _Refusal as refusal:
                refusals.append(refusal)
            else:
                return port
        raise refusals[0] if refusals else _Refusal("it is forwarded to another computer")

    def _add(self, gateway: Any, port: int) -> None:
        request = (port, "TCP", self._client, self._port, _DESCRIPTION, "")
        with self._mapping_lock:
            if self._closed:
                raise RouterError("the table has closed")
            try:
                _ask(gateway.addportmapping, *request, LEASE_S)
            except _Refusal as refusal:
                if "Conflict" in str(refusal):
                    raise
                # Routers with only permanent leases say so in several ways.
                _ask(gateway.addportmapping, *request, 0)
            self._made = (gateway, port, self._client)

    def _unmap(self) -> None:
        with self._mapping_lock, contextlib.suppress(RouterError, _Refusal):
            if self._made:
                (gateway, port, client), self._made = self._made, None
                # The port may be someone else's by now. If the router will not say, our lease runs out.
                if _target(gateway, port)[:2] == (client, self._port):
                    _ask(gateway.deleteportmapping, port, "TCP")


class PortKeeper:
    """Keeps a port mapped for as long as it runs."""

    def __init__(self, port: int, report: Callable[[Mapping | RouterError], None]) -> None:
        self._router = Router(port)
        self._report = report
        self._lan_ips: Sequence[IP] = ()
        self._due = trio.Event()

    def renew(self, lan_ips: Sequence[IP]) -> None:
        """Ask the router now, from these addresses. Nothing is asked before the first call."""
        self._lan_ips = lan_ips
        self._due.set()

    async def run(self) -> None:
        await self._due.wait()
        try:
            retry_s = RETRY_S
            while True:
                self._due = trio.Event()
                if await self._open():
                    pause_s, retry_s = RENEW_S, RETRY_S
                else:
                    pause_s, retry_s = retry_s, min(2 * retry_s, RENEW_S)
                if await self._pause(pause_s):
                    retry_s = RETRY_S
        finally:
            with trio.move_on_after(CLEAN_UP_S, shield=True):
                await trio.to_thread.run_sync(self._router.close, abandon_on_cancel=True)

    async def _open(self) -> bool:
        try:
            mapping = await trio.to_thread.run_sync(self._router.open, self._lan_ips, abandon_on_cancel=True)
        except RouterError as error:
            self._report(error)
            return False
        self._report(mapping)
        return mapping.outside_port is not None

    async def _pause(self, seconds: float) -> bool:
        """True if it was cut short, by `renew` or by waking from sleep."""
        with trio.move_on_after(seconds):
            while True:
                # trio's clock may stand still while the computer sleeps; the wall clock does not.
                before = time.time()
                with trio.move_on_after(TICK_S):
                    await self._due.wait()
                if self._due.is_set() or time.time() - before > TICK_S + _SLEEP_GAP_S:
                    return True
        return False


def _find_gateway(lan_ips: Sequence[IP]) -> tuple[Any, str]:
    try:
        import miniupnpc
    except ImportError:
        raise RouterError(
            "UPnP needs the package miniupnpc, which the [upnp] extra installs where it has a wheel; "
            "install it, or host online through a relay"
        ) from None
    offline = None
    for ip in lan_ips:
        gateway = miniupnpc.UPnP(multicastif=str(ip), minissdpdsocket="", discoverdelay=_DISCOVERY_MS)
        with contextlib.suppress(RouterError, _Refusal):
            _ask(gateway.discover)
            # Where it finds no router, this settles for any device, such as a television.
            _ask(gateway.selectigd)
            found = gateway, gateway.lanaddr if ip_of(gateway.lanaddr) in lan_ips else str(ip)
            if _outside_ip(gateway):
                return found
            _ask(gateway.statusinfo)
            offline = offline or found
    if offline:
        return offline
    raise RouterError(_NO_ANSWER)


def _outside_ip(gateway: Any) -> IP | None:
    with contextlib.suppress(_Refusal):
        ip = ip_of(_ask(gateway.externalipaddress) or "")
        if ip and not (ip.is_unspecified or ip.is_loopback or ip.is_multicast):
            return ip
    return None


def _target(gateway: Any, port: int) -> tuple[Any, ...]:
    """An outside port's address, port, description and whether it is enabled. Nothing, if free or unknown."""
    with contextlib.suppress(_Refusal):
        return tuple(_ask(gateway.getspecificportmapping, port, "TCP") or ())[:4]
    return ()


def _ask(request: Callable[..., Any], *arguments: object) -> Any:
    try:
        return request(*arguments)
    except Exception as error:  # miniupnpc raises nothing more exact
        if str(error).startswith("Miniupnpc"):  # its own failure, as against the router's answer
            raise RouterError(_NO_ANSWER) from error
        raise _Refusal(clean_text(str(error))[:60]) from error
