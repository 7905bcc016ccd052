"""Make or refresh the checkout's .venv, and print the path of its Python.

Usage: environment.py play|dev. Everything else goes to standard error, so `--json` output stays clean.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(*command: object) -> bool:
    return subprocess.call([str(part) for part in command], stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def install(extras: str) -> bool:
    return succeeds(
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--editable",
        f"{ROOT}{extras}",
    )


def set_up(purpose: str) -> None:
    print("Setting up Ishido Link in .venv; this happens only once.", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", VENV):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")
    # miniupnpc has no wheel for some Pythons, and only --upnp needs it.
    with_upnp, without = ("[dev,upnp]", "[dev]") if purpose == "dev" else ("[upnp]", "")
    if not (install(with_upnp) or install(without)):
        sys.exit("Could not install the libraries; pip's message is above.")
    succeeds(PYTHON, "-m", "compileall", "-q", ROOT / "ishido_link")  # so that the first start is quick too


def main(purpose: str) -> None:
    VENV.mkdir(exist_ok=True)
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"ready-for-{purpose}"
    with (VENV / "setting-up.lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)  # two players on one computer may start together
        if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted):
            set_up(purpose)
            stamp.write_text(wanted)
    print(PYTHON)


if __name__ == "__main__":
    main(sys.argv[1])
