import contextlib
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from ishido_link.store.files import take_remarks
from tests.guard import sitecustomize
from tests.processes import Program
from tests.transit import TransitServer

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test, and every process that it starts, gets a home folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ISHIDO_LINK_HOME", str(folder))
    take_remarks()  # about the files of earlier tests
    return folder


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """No test may listen beyond this computer or look around its network."""
    monkeypatch.setenv("ISHIDO_LINK_BIND", "127.0.0.1")
    monkeypatch.setenv("ISHIDO_LINK_NO_LAN", "1")
    monkeypatch.setenv("ISHIDO_LINK_RELAY", "127.0.0.1:9")
    monkeypatch.setenv("PYTHONPATH", str(Path(sitecustomize.__file__).parent), prepend=os.pathsep)


@pytest.fixture(scope="session")
def transit():
    with contextlib.closing(TransitServer()) as server:
        yield server


@pytest.fixture(autouse=True)
def no_sound(monkeypatch):
    """As over ssh, so that no test plays through the speakers, and the bell can be counted."""
    monkeypatch.setenv("SSH_CONNECTION", "127.0.0.1 1 127.0.0.1 22")
    monkeypatch.delenv("SSH_TTY", raising=False)


@pytest.fixture
def start():
    """Starts programs, and ends whichever are left."""
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            contextlib.closing(Program(*arguments, **options))
        )


def pytest_collection_modifyitems(items):
    """A slow test may wait for a whole conformance run, or install a release."""
    for item in items:
        if item.get_closest_marker("slow") and not item.get_closest_marker("timeout"):
            item.add_marker(pytest.mark.timeout(900))
