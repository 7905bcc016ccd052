"""Starting a peer from the user's command, and making sure that it ends."""

import contextlib
import itertools
import os
import random
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import trio

from ishido_link.engine import IshidoError, Terms
from ishido_link.engine.text import clean_text

from .case import Case

LOOPBACK = "127.0.0.1"

# Below every system's range for outgoing connections, one of which could take the port before the host does.
_PORTS = range(10_000, 32_000)
_TAIL_BYTES = 2000
_TAIL_LINES = 12

_ports_in_turn = itertools.islice(itertools.cycle(_PORTS), random.randrange(len(_PORTS)), None)
# A child that is forked while a port is being tried keeps that port busy until it runs its command.
_no_fork = trio.Lock()

# So that Ctrl-C reaches only the suite, and the peer's children can be ended with it.
if sys.platform == "win32":
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP: dict[str, Any] = {"start_new_session": True}


def terms_flags(terms: Terms | None) -> str:
    """The flags for whatever differs from the plainest terms."""

    def values(of: Terms) -> dict[str, object]:
        rules = of.rules
        return {
            "timer": of.timer,
            "seed": of.seed,
            "games": of.games,
            "level": rules.level,
            "scoring": rules.scoring,
            "boards": of.boards,
        }

    plain = values(Terms())
    terms = terms or Terms()
    flags = [f"--{flag} {value}" for flag, value in values(terms).items() if value != plain[flag]]
    if terms.marks:
        flags.append("--marks")
    return " ".join(flags)


def fill_in(command: str, case: Case, port: int, code: str) -> str:
    """No value needs quoting in any shell. Other braces are left alone."""
    script = ":" + ".".join(f"{square:d}" for square in case.squares) if case.squares else ""
    values = {
        "port": port,
        "code": code,
        "code-flag": f"--code {code}" if code else "--no-code",
        "invitation": f"{code}@{LOOPBACK}:{port}".removeprefix("@"),
        "terms": terms_flags(case.terms),
        "behaviour": case.behaviour + script,
    }
    for name, value in values.items():
        command = command.replace(f"{{{name}}}", str(value))
    return command


async def take_port() -> int:
    """A free port. They are handed out in turn, so that no case can reach another's peer."""
    async with _no_fork:
        for port in itertools.islice(_ports_in_turn, len(_PORTS)):
            with contextlib.suppress(OSError), socket.socket() as trial:
                trial.bind((LOOPBACK, port))
                return port
    raise IshidoError(f"no port from {_PORTS[0]} to {_PORTS[-1]} is free on {LOOPBACK}")


class Spawned:
    def __init__(self, process: trio.Process, home: Path, stderr: Path) -> None:
        self.home = home
        self._process = process
        self._stderr = stderr

    @property
    def exit_status(self) -> int | None:
        return self._process.returncode

    async def end(self, grace_s: float) -> None:
        """Let it end by itself, if it does so in this time."""
        with trio.move_on_after(grace_s):
            await self._process.wait()
        await _end(self._process)

    def stderr_tail(self) -> str:
        with self._stderr.open("rb") as file:
            file.seek(max(0, self._stderr.stat().st_size - _TAIL_BYTES))
            lines = file.read(_TAIL_BYTES).decode(errors="replace").splitlines()
        return "\n".join(clean_text(line) for line in lines[-_TAIL_LINES:])


@contextlib.asynccontextmanager
async def spawn(command: str, home: Path | None = None) -> AsyncIterator[Spawned]:
    """Run a shell command, by default in a fresh home. On the way out, end all that it has started."""
    with tempfile.TemporaryDirectory(prefix="ishido-conform-", ignore_cleanup_errors=True) as folder:
        home, stderr = home or Path(folder, "home"), Path(folder, "stderr")
        home.mkdir(exist_ok=True)
        # Last on the path, so that `ishido-link` is found in an environment that is not activated.
        path = os.pathsep.join([os.environ.get("PATH", os.defpath), sysconfig.get_path("scripts")])
        with stderr.open("wb") as file, trio.CancelScope(shield=True):
            async with _no_fork:
                process = await trio.lowlevel.open_process(
                    command,
                    shell=True,
                    stdin=subprocess.PIPE,  # held open: to many a program the end of input means "leave"
                    stdout=subprocess.DEVNULL,
                    stderr=file,
                    env=os.environ | {"ISHIDO_LINK_HOME": str(home), "PATH": path},
                    **_OWN_GROUP,
                )
        try:
            yield Spawned(process, home, stderr)
        finally:
            with trio.CancelScope(shield=True):
                await _end(process)


async def _end(process: trio.Process) -> None:
    if sys.platform == "win32":
        if process.returncode is None:
            kill_tree = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
            await trio.run_process(kill_tree, check=False, capture_stdout=True, capture_stderr=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS, for a group of zombies
            os.killpg(process.pid, signal.SIGKILL)
    assert process.stdin is not None
    await process.stdin.aclose()
    await process.wait()
