"""Whole runs against our own host and guest."""

import contextlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import trio

from ishido_link.conformance.catalogue import select
from ishido_link.conformance.spawning import fill_in, take_port

from .peers import ARGUMENTS, CONFORM, OURS, conform, lines_of, with_status

pytestmark = pytest.mark.slow

ROLES = ("host", "guest")


@pytest.mark.parametrize("role", ROLES)
def test_every_case_passes(role):
    run = conform("--role", role, "--spawn", OURS[role], "--scripted", "--json")
    lines = lines_of(run.stdout)
    assert with_status(lines, "failed") + with_status(lines, "skipped") == []
    assert (run.returncode, lines[-1]["passed"]) == (0, len(select(role)))
    assert set(lines[-1]["features"].values()) == {"conforms"}


def test_a_peer_started_by_hand_passes_what_it_can_and_ends_well():
    with ThreadPoolExecutor() as pool:  # both at once, since they mostly wait
        host, guest = pool.map(run_by_hand, ROLES, [trio.run(take_port) for _ in ROLES])
    assert (len(host) - 1, len(guest) - 1) == tuple(len(select(role)) for role in ROLES)
    assert host[-1]["passed"] >= 75
    assert guest[-1]["passed"] >= 35


def run_by_hand(role, port):
    code = "amber-otter"
    arguments = fill_in(ARGUMENTS[role].replace("{terms}", "--games 3"), select(role)[0], port, code).replace(
        "random", "greedy"
    )
    peer_command = [sys.executable, "-m", "ishido_link", *arguments.split()]
    suite_command = [
        *CONFORM,
        "--connect" if role == "host" else "--listen",
        f"{code}@127.0.0.1:{port}",
        "--json",
    ]
    with contextlib.ExitStack() as stack:

        def start(command):
            process = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            return process

        # Whichever listens goes first. Its first line comes when it is ready.
        listener = start(peer_command if role == "host" else suite_command)
        first_line = listener.stdout.readline()
        dialler = start(suite_command if role == "host" else peer_command)
        pool = ThreadPoolExecutor()
        stack.callback(pool.shutdown, wait=False)
        listened, dialled = pool.map(lambda process: process.stdout.read(), (listener, dialler), timeout=300)
        assert (listener.wait(), dialler.wait()) == (0, 0), listened + dialled
    return lines_of(dialled if role == "host" else first_line + listened)
