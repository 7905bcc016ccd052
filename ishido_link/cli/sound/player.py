"""The process that owns the sound device, for a `Speaker`.

It writes one line, `ready` and the sound system's name, or why it cannot play. Then it obeys lines such as
`volume 50`, `music garden`, `music off` and `effect turn`, until its input ends. If the device stops
asking for samples, it exits with the status `STALLED`.
"""

import os
import queue
import sys
import threading
import time
from collections.abc import Generator
from typing import Any

from . import STALLED
from .notes import EFFECTS, TUNES
from .synth import RATE, Mixer, render

_BUFFER_MS = 40
_REST_AFTER_S = 10  # a device that is kept running keeps some laptops awake
_CHECK_EVERY_S = 0.25
_STALLED_AFTER_CHECKS = 8


class Watchdog:
    """After a sound server restarts, a device asks for no more samples, but still says that it runs."""

    def __init__(self) -> None:
        self.expects_requests = False
        self.missed_checks = 0

    def watch(self) -> None:
        # Checks are counted, not seconds, so that being suspended is not taken for a stall.
        while self.missed_checks < _STALLED_AFTER_CHECKS:
            time.sleep(_CHECK_EVERY_S)
            if self.expects_requests:
                self.missed_checks += 1
        os._exit(STALLED)  # closing such a device may hang


def open_device(backends: list[Any] | None = None) -> Any:
    import miniaudio

    # Left to itself, the library would settle for a device that plays nothing.
    real = [each for each in miniaudio.get_enabled_backends() if each.name not in ("NULL", "CUSTOM")]
    return miniaudio.PlaybackDevice(
        miniaudio.SampleFormat.FLOAT32,
        nchannels=1,
        sample_rate=RATE,
        buffersize_msec=_BUFFER_MS,
        backends=backends or sorted(real, key=lambda backend: backend.value),
        app_name="Ishido Link",
    )


def _stream(mixer: Mixer, watchdog: Watchdog) -> Generator[bytes, int, None]:
    count = yield b""
    while True:
        watchdog.missed_checks = 0
        count = yield mixer.take(count).tobytes()


def play(device: Any, lines: queue.Queue[str], watchdog: Watchdog) -> None:
    """An empty line ends it."""
    mixer = Mixer()
    effects = {str(name): render(piece) for name, piece in EFFECTS.items()}
    while True:
        try:
            words = lines.get(timeout=_REST_AFTER_S).split()
        except queue.Empty:
            if mixer.silent and device.running:
                device.stop()
                watchdog.expects_requests = False
            continue
        match words:
            case ["volume", percent]:
                mixer.gain = (int(percent) / 100) ** 1.5  # the ear hears ratios, not steps
            case ["music", name]:
                mixer.tune = render(TUNES[name], looped=True) if name in TUNES else None
            case ["effect", name]:
                mixer.add(effects[name])
            case _:
                return
        if not (mixer.silent or device.running):
            stream = _stream(mixer, watchdog)
            next(stream)
            watchdog.expects_requests = True
            device.start(stream)


def main() -> None:
    try:
        device = open_device()
    except Exception:  # the library has several kinds, and none of their messages would help a player
        print("no sound device was found", flush=True)
        return
    lines: queue.Queue[str] = queue.Queue()

    def read() -> None:
        for line in sys.stdin:
            lines.put(line)
        lines.put("")

    print("ready", device.backend, flush=True)
    threading.Thread(target=read, daemon=True).start()
    watchdog = Watchdog()
    threading.Thread(target=watchdog.watch, daemon=True).start()
    with device:
        play(device, lines, watchdog)


if __name__ == "__main__":
    main()
