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
_ASK_AGAIN_S = 35  # the browser's own questions take the first 14 s, the last gap being 9 s
_ASK_AGAIN_LIMIT_S = 3600
_QUERY, _POINTER, _INTERNET = 0, 12, 1  # DNS's numbers for a message's flags, a type and a class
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
    """Each interface tells only its own addresses (RFC 6762, 6.2). It fails only if all of them do."""

    async def announce_on(interface: str) -> None:
        own = [each for each in addresses if each.interface == interface]
        info = AsyncServiceInfo(
            SERVICE_TYPE,
            f"{instance}.{SERVICE_TYPE}",
            port=port,
            properties=announcement.to_txt(),
            server=f"{instance}.local.",
            host_ttl=_ADDRESS_TTL_S,
            addresses=[address.ip.packed for address in own],
        )
        async with _responder(own) as responder:
            # The instance's name is random, so the second spent probing for a clash can be saved.
            await (await responder.async_register_service(info, cooperating_responders=True))
            await asyncio.Event().wait()

    interfaces = dict.fromkeys(each.interface for each in addresses)
    failures = await asyncio.gather(*map(announce_on, interfaces), return_exceptions=True)
    raise next(failure for failure in failures if failure)


async def browse(addresses: Sequence[OwnAddress], report: Callable[[list[Sighting]], None]) -> None:
    async with _responder(addresses) as responder:
        tables = _Tables(responder.zeroconf, report)
        async with AsyncServiceBrowser(
            responder.zeroconf, SERVICE_TYPE, handlers=[tables.on_change], question_type=_ASK
        ):
            await _keep_asking(responder.zeroconf)


async def _keep_asking(responder: Zeroconf) -> None:
    """A browser soon stops, and Wi-Fi loses announcements. The gaps must double (RFC 6762, 5.2)."""
    gap_s = _ASK_AGAIN_S
    while True:
        await asyncio.sleep(gap_s)
        gap_s = min(2 * gap_s, _ASK_AGAIN_LIMIT_S)
        query, now = zeroconf.DNSOutgoing(_QUERY), zeroconf.current_time_millis()  # type: ignore[attr-defined]
        query.add_question(zeroconf.DNSQuestion(SERVICE_TYPE, _POINTER, _INTERNET))  # type: ignore[attr-defined]
        for known in responder.cache.get_all_by_details(SERVICE_TYPE, _POINTER, _INTERNET):
            if not known.is_stale(now):
                query.add_answer_at_time(known, now)
        responder.async_send(query)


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
