"""Every Python process that a test starts runs this first, so that none can find the public relay."""

import sys


def refuse_the_public_relay(event, arguments):
    looks_up = event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.connect")
    if looks_up and "magic-wormhole" in repr(arguments).lower():
        raise RuntimeError("a test tried to reach the public relay")


sys.addaudithook(refuse_the_public_relay)
