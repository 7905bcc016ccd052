"""With a stand-in for the network. tests/namespaces has real multicast."""

import asyncio
import threading
from ipaddress import ip_address
from types import SimpleNamespace

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from zeroconf import DNSCache, DNSIncoming, ServiceStateChange

from ishido_link.engine.text import NAME_LIMIT, clean_text
from ishido_link.net.addresses import Kind, OwnAddress
from ishido_link.net.lan import discovery, mdns
from ishido_link.net.lan.announcement import ABOUT_LIMIT, Announcement, DiscoveryError
from ishido_link.net.lan.discovery import run_on_asyncio
from tests.net.fake_router import until

ADA = Announcement("Ada 石", "advanced / ishido, untimed", needs_code=True, taken=False)
WIFI = [OwnAddress(ip_address("192.168.1.20"), 24, "wlan0", Kind.LAN)]


def test_an_announcement_survives_the_trip():
    assert Announcement.from_txt(ADA.to_txt()) == ADA
    assert Announcement.from_txt({}) == Announcement("Unnamed", "", needs_code=True, taken=False)


def test_keys_have_no_letter_case_and_another_version_is_not_read():
    shouted = {key.upper(): value for key, value in ADA.to_txt().items()}
    assert Announcement.from_txt(shouted | {b"name": b"Eve"}) == ADA
    assert Announcement.from_txt(shouted | {b"TXTVERS": b"2"}) == Announcement.from_txt({})


def test_the_gaps_between_questions_double_up_to_an_hour(monkeypatch):
    gaps, asked = [], []

    async def sleep(seconds):
        if len(gaps) == 9:
            raise TimeoutError
        gaps.append(seconds)

    monkeypatch.setattr(mdns, "asyncio", SimpleNamespace(sleep=sleep))
    with pytest.raises(TimeoutError):
        asyncio.run(mdns._keep_asking(SimpleNamespace(cache=DNSCache(), async_send=asked.append)))
    assert gaps == [35, 70, 140, 280, 560, 1120, 2240, 3600, 3600]
    assert [DNSIncoming(query.packets()[0]).questions[0].name for query in asked] == [mdns.SERVICE_TYPE] * 9


@given(
    st.dictionaries(st.sampled_from(list(ADA.to_txt())), st.none() | st.binary() | st.text().map(str.encode))
)
def test_whatever_a_stranger_announces_is_short_and_clean(txt):
    said = Announcement.from_txt(txt)
    assert 1 <= len(said.name) <= NAME_LIMIT and len(said.about) <= ABOUT_LIMIT
    assert (clean_text(said.name), clean_text(said.about)) == (said.name, said.about)


def test_escapes_are_removed_and_long_text_is_cut():
    said = Announcement.from_txt({b"name": b"\x1b[2JEve\xe2\x80\xae\n" + b"e" * 200, b"about": b"x" * 240})
    assert (said.name, said.about) == ("[2JEve " + "e" * 17, "x" * ABOUT_LIMIT)


async def test_a_cancelled_job_cleans_up_before_the_caller_goes_on(monkeypatch):
    monkeypatch.setattr(discovery, "_GOODBYE_S", 30)
    steps = []

    async def job():
        try:
            steps.append("running")
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0.01)
            steps.append("goodbye")

    async with trio.open_nursery() as nursery:
        nursery.start_soon(run_on_asyncio, job)
        await until(lambda: steps)
        nursery.cancel_scope.cancel()
    assert steps == ["running", "goodbye"]


async def test_a_job_cancelled_while_it_imports_is_not_awaited_and_never_runs():
    importing, imported, outcome = threading.Event(), threading.Event(), []

    def job():
        importing.set()
        imported.wait(30)
        work = asyncio.get_running_loop().create_future()
        work.add_done_callback(lambda work: outcome.append(work.cancelled()))
        return work

    with trio.fail_after(20):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(run_on_asyncio, job)
            await until(importing.is_set)
            nursery.cancel_scope.cancel()
    imported.set()
    await until(lambda: outcome)
    assert outcome == [True]


async def test_a_socket_that_cannot_open_is_one_plain_error(monkeypatch):
    def refuse(interfaces):
        raise OSError(98, "Address already in use")

    monkeypatch.setattr(mdns, "AsyncZeroconf", refuse)
    with pytest.raises(DiscoveryError, match="address already in use"):
        await discovery.announce("ishido-1", ADA, 7272, WIFI)
    with pytest.raises(DiscoveryError, match="address already in use"):
        await discovery.browse(WIFI, print)


def test_a_flood_of_tables_is_bounded_and_silent_hosts_are_dropped(monkeypatch):
    answering, reports = True, [[]]

    async def request(*arguments):
        return answering

    info = SimpleNamespace(
        async_request=request, port=7272, properties=ADA.to_txt(), parsed_addresses=lambda: ["192.168.1.31"]
    )
    monkeypatch.setattr(mdns, "AsyncServiceInfo", lambda service_type, name: info)
    monkeypatch.setattr(mdns, "_RECHECK_S", 0)

    async def flood():
        nonlocal answering
        tables = mdns._Tables(None, reports.append)
        for number in range(500):
            tables.on_change(None, mdns.SERVICE_TYPE, f"table-{number}", ServiceStateChange.Added)
        await asyncio.sleep(0)
        assert len(reports[-1]) == mdns.TABLE_LIMIT
        answering = False
        while reports[-1]:
            await asyncio.sleep(0)

    asyncio.run(asyncio.wait_for(flood(), 30))
    assert max(map(len, reports)) == mdns.TABLE_LIMIT
