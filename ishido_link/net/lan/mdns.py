"""The half of discovery that runs on asyncio, beside zeroconf. Only `discovery.py` imports it."""

import asyncio
import contextlib
import ipaddress
from collections.abc import AsyncIterator, Callable, Sequence

import zeroconf
from zeroconf import DNSQuestionType, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from ishido_link.net.addresses import OwnAddress

from .announcement import Announcement, DiscoveryError, Sighting

SERVICE_TYPE = "_ishido-link._tcp.local."
TABLE_LIMIT = 64

# A host that is killed says no goodbye, so its address is believed only for this long.
_ADDRESS_TTL_S = 10
_RECHECK_S = 2
_ASK_AGAIN_S = 10
_ANSWER_MS = 3000
# Only one program on a computer would get a unicast answer, and a firewall may drop it.
_ASK = DNSQuestionType.QM


@contextlib.asynccontextmanager
async def _responder(addresses: Sequence[OwnAddress]) -> AsyncIterator[AsyncZeroconf]:
    with_ipv4 = {each.interface for each in addresses if each.ip.version == 4}
    interfaces = [
        str(each.ip) for each in addresses if each.ip.version == 4 or each.interface not in with_ipv4
    ]
    try:
        async with AsyncZeroconf(interfaces=interfaces) as responder:
            yield responder
    except (OSError, RuntimeError, zeroconf.Error) as error:
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise DiscoveryError(f"LAN discovery cannot run here ({cause.lower()})") from error


async def announce(
    instance: str, announcement: Announcement, port: int, addresses: Sequence[OwnAddress]
) -> None:
    info = AsyncServiceInfo(
        SERVICE_TYPE,
        f"{instance}.{SERVICE_TYPE}",
        port=port,
        properties=announcement.to_txt(),
        server=f"{instance}.local.",
        host_ttl=_ADDRESS_TTL_S,
        addresses=[address.ip.packed for address in addresses],
    )
    async with _responder(addresses) as responder:
        # The instance's name is random, so the second spent probing for a clash can be saved.
        await (await responder.async_register_service(info, cooperating_responders=True))
        await asyncio.Event().wait()


async def browse(addresses: Sequence[OwnAddress], report: Callable[[list[Sighting]], None]) -> None:
    async with _responder(addresses) as responder:
        tables = _Tables(responder.zeroconf, report)
        while True:
            # A browser soon stops asking, and Wi-Fi loses announcements; a fresh one asks again.
            async with AsyncServiceBrowser(
                responder.zeroconf, SERVICE_TYPE, handlers=[tables.on_change], question_type=_ASK
            ):
                await asyncio.sleep(_ASK_AGAIN_S)


class _Tables:
    """Follows each announced name for as long as its host answers."""

    def __init__(self, responder: Zeroconf, report: Callable[[list[Sighting]], None]) -> None:
        self._responder = responder
        self._report = report
        self._followers: dict[str, asyncio.Task[None]] = {}
        self._sightings: dict[str, Sighting] = {}

    def on_change(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if follower := self._followers.pop(name, None):
            follower.cancel()
        self._followers = {other: task for other, task in self._followers.items() if not task.done()}
        if state_change is ServiceStateChange.Removed:
            self._forget(name)
        elif len(self._followers) < TABLE_LIMIT:
            self._followers[name] = asyncio.create_task(self._follow(name))

    async def _follow(self, name: str) -> None:
        while sighting := await self._look_up(name):
            if self._sightings.get(name) != sighting:
                self._sightings[name] = sighting
                self._report(list(self._sightings.values()))
            await asyncio.sleep(_RECHECK_S)
        self._forget(name)

    def _forget(self, name: str) -> None:
        if self._sightings.pop(name, None):
            self._report(list(self._sightings.values()))

    async def _look_up(self, name: str) -> Sighting | None:
        """From the cache while its records are fresh, and otherwise from the host."""
        try:
            info = AsyncServiceInfo(SERVICE_TYPE, name)
            answered = await info.async_request(self._responder, _ANSWER_MS, _ASK)
        except zeroconf.Error:
            return None
        if not (answered and info.port):
            return None
        ips = tuple(ipaddress.ip_address(text) for text in sorted(info.parsed_addresses()))
        return Sighting(Announcement.from_txt(info.properties), ips, info.port)
