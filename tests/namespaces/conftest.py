import functools
import importlib.util
import os
import subprocess
import sys

import pytest

from .lab import Lab, find_tool
from .networks import Internet, Lan

_INSTALL = "run .ci/install-network-tools"


def _unavailable(reason):
    if os.environ.get("ISHIDO_LINK_REQUIRE_NAMESPACES") == "1":
        pytest.fail(f"the namespace tests are required, but {reason}", pytrace=False)
    pytest.skip(reason)


@functools.cache
def _obstacle():
    if sys.platform != "linux" or os.geteuid() != 0:
        return "network namespaces need root on Linux"
    for tool in ("ip", "nft"):
        if not find_tool(tool):
            return f"{tool} is missing; {_INSTALL}"
    trial = subprocess.run(["unshare", "--net", "--mount", "true"], capture_output=True, text=True)
    return f"this system allows no network namespaces: {trial.stderr.strip()}" if trial.returncode else None


@pytest.fixture
def lab(tmp_path):
    if reason := _obstacle():
        _unavailable(reason)
    lab = Lab(tmp_path)
    yield lab
    lab.close()


@pytest.fixture
def lan(lab):
    return Lan(lab)


@pytest.fixture
def internet(lab):
    return Internet(lab)


@pytest.fixture
def upnp_tools(lab):
    if not find_tool("miniupnpd"):
        _unavailable(f"miniupnpd is missing; {_INSTALL}")
    if not importlib.util.find_spec("miniupnpc"):
        _unavailable("miniupnpc is missing; install the upnp extra")
