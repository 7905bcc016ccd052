"""Running cases: each against a fresh peer, side by side, or in turn against one started by hand."""

import contextlib
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import trio

from ishido_link.engine import IshidoError, Terms
from ishido_link.protocol import messages as m
from ishido_link.protocol.code import CODE_WORDS, make_code

from .case import Case, Leaves
from .channel import WATCH_S, Switchboard
from .match import Match
from .results import Result, Status
from .sessions import GuestSession, HostSession, Session
from .spawning import LOOPBACK, Spawned, fill_in, spawn, take_port
from .verdicts import Failure, Skip

DEFAULT_JOBS = 24
START_S = 20.0
# Once the command is known to work, only a busy machine can make it late.
_LATER_START_S = 60.0
_CONNECT_S = 3.0
LISTEN_S = 120.0
_CASE_S = 170.0
_FAREWELL_S = 5.0
# Enough for all the cases that share one match.
_BY_HAND_TERMS = Terms(games=3)

Report = Callable[[Result], None]


async def run_spawned(cases: Sequence[Case], command: str, report: Report, jobs: int = DEFAULT_JOBS) -> None:
    runnable = []
    for case in sorted(cases, key=lambda case: -case.waits_s):
        missing = [f"{{{name}}}" for name in case.placeholders if f"{{{name}}}" not in command]
        if missing:
            report(_skipped(case, f"needs {' and '.join(missing)} in the command"))
        else:
            runnable.append(case)
    if not runnable:
        return
    # The plainest command goes first and alone. If that starts no peer, the others need not be tried.
    first = min(runnable, key=lambda case: bool(case.placeholders or case.code))
    runnable.remove(first)
    run = _SpawnedRun(command, report)
    async with trio.open_nursery() as nursery:
        queue = iter(runnable)

        async def lead(task_status: trio.TaskStatus[bool]) -> None:
            await run.run_case(first, START_S, task_status)
            await run.work_through(queue)

        if await nursery.start(lead):
            for _ in range(jobs - 1):
                nursery.start_soon(run.work_through, queue)
        else:
            for case in queue:
                report(_skipped(case, "the command does not start a peer"))


class _SpawnedRun:
    def __init__(self, command: str, report: Report) -> None:
        self._command = command
        self._report = report
        # Starting is what costs time on the processor. More at once would only slow the cases that run.
        self._starting = trio.Semaphore(min(2 * (os.cpu_count() or 1), 8))

    async def work_through(self, queue: Iterator[Case]) -> None:
        for case in queue:
            await self.run_case(case, _LATER_START_S)

    async def run_case(
        self, case: Case, start_s: float, task_status: trio.TaskStatus[bool] = trio.TASK_STATUS_IGNORED
    ) -> None:
        """Tells `task_status` whether the peer has started."""
        async with contextlib.AsyncExitStack() as stack:
            async with self._starting:
                port, code = await take_port(), case.code or make_code(os.urandom(CODE_WORDS))
                session = await stack.enter_async_context(
                    _session(case.role, code, case.terms, LOOPBACK, port)
                )
                command = fill_in(self._command, case, port, code)
                peer = await stack.enter_async_context(spawn(command))
                result = await _judge(case, session, lambda: _await_arrival(session, port, start_s, peer))
            task_status.started(result.status is Status.PASSED)
            if result.status is Status.PASSED:
                result = await _judge(case, session, lambda: case.script(session))
            if result.status is Status.FAILED:
                await trio.sleep(0.2)  # a peer that is dying has yet to say why
                result = replace(
                    result, command=command, exit_status=peer.exit_status, stderr=peer.stderr_tail()
                )
        self._report(result)


async def run_by_hand(cases: Sequence[Case], code: str, host: str, port: int, report: Report) -> None:
    """The cases all have one role: a host is dialled at this address, and a guest is awaited there."""
    reasons = {case: _not_by_hand(case, alone=len(cases) == 1) for case in cases}
    runnable = [case for case in cases if not reasons[case]]
    role = cases[0].role
    terms = cases[0].terms if len(cases) == 1 else _BY_HAND_TERMS
    async with _session(role, code, terms if role == "guest" else None, host, port) as session:
        for case, reason in reasons.items():
            if reason:
                report(_skipped(case, reason))
        if not runnable:
            return
        seconds = _CONNECT_S if role == "host" else LISTEN_S
        arrival = await _judge(runnable[0], session, lambda: _await_arrival(session, port, seconds))
        spoilt = None
        if arrival.status is Status.FAILED:
            report(arrival)
            runnable, spoilt = runnable[1:], "the peer was not reached"
        for case in sorted(runnable, key=lambda case: case.leaves.value):
            if spoilt:
                report(_skipped(case, spoilt))
                continue
            result = await _judge(case, session, partial(case.script, session))
            report(result)
            if result.status is Status.FAILED and case.leaves is not Leaves.SEAT_FREE:
                spoilt = f"the match cannot go on after {case.id}"
            await _tidy(session)
        if session.match and session.match.lockstep.game:
            await _see_out(session.match)
            session.match = None
            await _tidy(session)


async def _see_out(match: Match) -> None:
    """Resign whatever is left of the match, so that the peer ends as it does after any other."""
    with trio.move_on_after(_FAREWELL_S), contextlib.suppress(Failure, Skip):
        for _ in range(_BY_HAND_TERMS.games):
            if not match.game.over:
                await match.resign()
            if match.number == match.terms.games:
                await match.swap_done()
                break
            await match.rematch()
    match.link.send(m.Bye(final=True))
    match.link.close()


def _not_by_hand(case: Case, *, alone: bool) -> str | None:
    if case.placeholders or case.code:
        return "needs --spawn, to start the peer in a particular way"
    if case.leaves is Leaves.NOTHING and not alone:
        return "needs a peer to itself: use --spawn, or name it alone with --only"
    return None


async def _tidy(session: Session) -> None:
    """Close what the last case left open, so that it does not count against the next."""
    link = session.match.link if session.match else None
    others = [each for each in session.board.channels if each is not link and not each.closed]
    for other in others:
        other.close()
    await session.board.until(lambda: all(other.closed for other in others), WATCH_S)
    session.board.start_case()


@contextlib.asynccontextmanager
async def _session(role: str, code: str, terms: Terms | None, host: str, port: int) -> AsyncIterator[Session]:
    try:
        listeners = [] if role == "host" else await trio.open_tcp_listeners(port, host=host)
    except OSError as error:
        raise IshidoError(f"cannot listen on {host} port {port}: {error.strerror}; choose another") from None
    try:
        async with trio.open_nursery() as nursery:
            board = Switchboard(nursery)
            if role == "host":
                yield HostSession(board, code, terms, (host, port))
            else:
                yield GuestSession(board, code, terms, listeners)
            nursery.cancel_scope.cancel()
    finally:
        for listener in listeners:
            listener.socket.close()


async def _await_arrival(session: Session, port: int, seconds: float, peer: Spawned | None = None) -> None:
    expected = f"the peer to {'listen on' if isinstance(session, HostSession) else 'dial'} port {port}"
    deadline = trio.current_time() + seconds
    while not await session.arrive():
        if peer and peer.exit_status is not None:
            raise Failure(expected, f"a command that ended with status {peer.exit_status}")
        if trio.current_time() > deadline:
            raise Failure(expected, f"no connection in {seconds:.0f} s")


async def _judge(case: Case, session: Session, script: Callable[[], Awaitable[None]]) -> Result:
    began_at = trio.current_time()
    try:
        with trio.move_on_after(_CASE_S) as limit:
            await script()
        if limit.cancelled_caught:
            raise Failure("the case to finish", f"no end in {_CASE_S:.0f} s")
        result = Result(case, Status.PASSED)
    except Skip as skip:
        result = _skipped(case, str(skip))
    except Exception as error:
        # A peer can lead a script where it cannot go on. That must not cost the other cases their verdicts.
        failure = (
            error if isinstance(error, Failure) else Failure("play that this case can follow", repr(error))
        )
        exchange = tuple(session.board.transcript.lines)
        result = Result(
            case, Status.FAILED, expected=failure.expected, actual=failure.actual, exchange=exchange
        )
    return replace(result, seconds=trio.current_time() - began_at)


def _skipped(case: Case, reason: str) -> Result:
    return Result(case, Status.SKIPPED, reason=reason)
