"""Run Python in the checkout's .venv, which is first made or refreshed if need be.

Usage: environment.py play|dev ARGUMENTS...
Setting up speaks on standard error, so that `--json` output stays clean.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "constraints.txt"


def succeeds(*command: object) -> bool:
    return subprocess.call([str(part) for part in command], stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def install(extras: str, *options: object) -> bool:
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    return succeeds(*pip, *options, "--editable", f"{ROOT}{extras}")


def set_up(purpose: str) -> None:
    print("Setting up Ishido Link in .venv; this happens only once.", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    if purpose == "dev":
        installed = install("[dev,sound,upnp]", "--constraint", CONSTRAINTS)
    else:  # on a rare system an extra has no wheel, and the game does without it
        installed = install("[sound,upnp]") or install("")
    if not installed:
        sys.exit("Could not install the libraries; pip's message is above.")
    succeeds(PYTHON, "-m", "compileall", "-q", ROOT / "ishido_link")  # so that the first start is quick too


def make_ready(purpose: str) -> None:
    VENV.mkdir(exist_ok=True)
    inputs = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    wanted = hashlib.sha256(inputs).hexdigest()
    stamp = VENV / f"ready-for-{purpose}"
    with (VENV / "setting-up.lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)  # two players on one computer may start together
        if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted):
            set_up(purpose)
            stamp.write_text(wanted)


def main(purpose: str, *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Ishido Link needs Python 3.11 or newer.")
    make_ready(purpose)
    command = [str(PYTHON), *arguments]
    if sys.platform == "win32":  # which cannot replace a process
        signal.signal(signal.SIGINT, lambda number, frame: None)  # Ctrl-C is the child's to answer
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(*sys.argv[1:])
