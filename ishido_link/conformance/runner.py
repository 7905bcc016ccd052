"""Running cases side by side, each against a fresh peer."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

import trio

from ishido_link.protocol.code import CODE_WORDS, make_code

from .case import Case
from .conditions import DEFAULTS, Conditions, prompt_s, random_bytes
from .judging import Report, await_arrival, judge, not_applicable, open_session, skipped
from .opponent.host_session import HostSession
from .opponent.session import Session
from .results import Result, Status
from .spawning import LOOPBACK, Spawned, fill_in, spawn, take_port
from .verdicts import ENDED_EARLY

DEFAULT_JOBS = 24
START_S = 20.0
# Once the command is known to work, only a busy machine can make it late.
_LATER_START_S = 60.0
# About one random game in 150 is blocked within ten stones.
_FRESH_DEALS = 2


async def run_spawned(
    cases: Sequence[Case],
    command: str,
    report: Report,
    jobs: int = DEFAULT_JOBS,
    conditions: Conditions = DEFAULTS,
) -> None:
    run = SpawnedRun(command, report, conditions)
    features = await run.learn_features(cases[0].role) if any(case.features for case in cases) else None
    runnable = []
    for case in sorted(cases, key=lambda case: -case.waits_s):
        if result := not_applicable(case, features) or _not_runnable(case, command, conditions):
            report(result)
        else:
            runnable.append(case)
    if not runnable:
        return
    # The plainest command goes first and alone. If that starts no peer, the others need not be tried.
    first = min(runnable, key=lambda case: bool(case.placeholders or case.code))
    runnable.remove(first)
    queue = iter(runnable)
    if not await run.run_all(first, queue, jobs):
        for case in queue:
            report(skipped(case, "the command does not start a peer"))


def _not_runnable(case: Case, command: str, conditions: Conditions) -> Result | None:
    if missing := [f"{{{name}}}" for name in case.placeholders if f"{{{name}}}" not in command]:
        return skipped(case, f"needs {' and '.join(missing)} in the command")
    if case.squares and not conditions.scripted:
        return skipped(case, "needs a peer that plays the squares it is told, and --scripted")
    return None


class SpawnedRun:
    def __init__(self, command: str, report: Report, conditions: Conditions) -> None:
        self._conditions = conditions
        self._command = command
        self._report = report
        # Starting is what costs time on the processor. More at once would only slow the cases that run.
        self._starting = trio.Semaphore(min(2 * (os.cpu_count() or 1), 8))

    async def learn_features(self, role: str) -> Sequence[str] | None:
        """So that no peer is started with terms that it cannot know. None if it does not get that far."""
        features = None

        async def ask(session: Session) -> None:
            nonlocal features
            features = await session.their_features()

        await self._try(Case(role=role, name="features", title="", script=ask), START_S)
        return features

    async def run_all(self, first: Case, others: Iterator[Case], jobs: int) -> bool:
        """False if the first case's peer does not start. The others are then left untouched."""

        started = False

        async def lead(task_status: trio.TaskStatus[bool]) -> None:
            await self.run_case(first, START_S, task_status)
            if started:
                await self.work_through(others)

        async with trio.open_nursery() as nursery:
            if started := await nursery.start(lead):
                for _ in range(jobs - 1):
                    nursery.start_soon(self.work_through, others)
        return started

    async def work_through(self, queue: Iterator[Case]) -> None:
        for case in queue:
            await self.run_case(case, _LATER_START_S)

    async def run_case(
        self, case: Case, start_s: float, task_status: trio.TaskStatus[bool] = trio.TASK_STATUS_IGNORED
    ) -> None:
        """Tells `task_status` whether the peer has started."""
        result = await self._try(case, start_s, task_status)
        for _ in range(_FRESH_DEALS):
            if result.reason == ENDED_EARLY:
                result = await self._try(case, _LATER_START_S)
        self._report(result)

    async def _try(
        self, case: Case, start_s: float, task_status: trio.TaskStatus[bool] = trio.TASK_STATUS_IGNORED
    ) -> Result:
        peer: Spawned
        port: int

        async def restart() -> None:
            nonlocal peer, port
            await peer.end(prompt_s())
            if isinstance(session, HostSession):  # the last port may not be free again yet
                port = await take_port()
                session.address = LOOPBACK, port
            peer = await stack.enter_async_context(spawn(fill_in(self._command, case, port, code), peer.home))
            await await_arrival(session, port, _LATER_START_S, peer)

        async with contextlib.AsyncExitStack() as stack:
            stack.enter_context(self._conditions.applied(case.id))
            async with self._starting:
                port = await take_port()
                code = make_code(random_bytes(CODE_WORDS)) if case.code is None else case.code
                session = await stack.enter_async_context(
                    open_session(case.role, code, case.terms, LOOPBACK, port)
                )
                session.restart_peer = restart
                command = fill_in(self._command, case, port, code)
                peer = await stack.enter_async_context(spawn(command))
                result = await judge(case, session, lambda: await_arrival(session, port, start_s, peer))
            task_status.started(result.status is Status.PASSED)
            if result.status is Status.PASSED:
                result = await judge(case, session, lambda: case.script(session))
            if result.status is Status.FAILED:
                await trio.sleep(0.2)  # a peer that is dying has yet to say why
                result = replace(
                    result, command=command, exit_status=peer.exit_status, stderr=peer.stderr_tail()
                )
        return result
