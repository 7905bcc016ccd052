"""`delay.py NAME NAME SECONDS` makes two tap interfaces, and passes each one's frames to the other, late."""

import fcntl
import os
import select
import struct
import sys
import time
from collections import deque

TUNSETIFF, TAP_WITHOUT_HEADERS = 0x400454CA, 0x1002


def open_tap(name):
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH", name.encode(), TAP_WITHOUT_HEADERS))
    return tap


def main(one, other, seconds):
    taps, on_the_way = [open_tap(one), open_tap(other)], deque()
    print("ready", flush=True)
    while True:
        wait_s = max(0, on_the_way[0][0] - time.monotonic()) if on_the_way else None
        for tap in select.select(taps, [], [], wait_s)[0]:
            on_the_way.append((time.monotonic() + seconds, taps[1 - taps.index(tap)], os.read(tap, 65536)))
        while on_the_way and on_the_way[0][0] <= time.monotonic():
            try:
                os.write(*on_the_way.popleft()[1:])
            except OSError:  # the other interface is not up yet
                continue


if __name__ == "__main__":
    main(*sys.argv[1:3], float(sys.argv[3]))
