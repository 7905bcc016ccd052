"""The process that owns the sound device, for a `Speaker`.

It writes one line, `ready` and the sound system's name, or why it cannot play. Then it obeys lines such as
`volume 50`, `music garden`, `music off` and `effect turn`, until its input ends.
"""

import queue
import sys
import threading
from collections.abc import Generator
from typing import Any

from .notes import EFFECTS, TUNES
from .synth import RATE, Mixer, render

_BUFFER_MS = 40
_REST_AFTER_S = 10  # a device that is kept running keeps some laptops awake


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


def _stream(mixer: Mixer) -> Generator[bytes, int, None]:
    count = yield b""
    while True:
        count = yield mixer.take(count).tobytes()


def play(device: Any, lines: queue.Queue[str]) -> None:
    """An empty line ends it."""
    mixer = Mixer()
    effects = {str(name): render(piece) for name, piece in EFFECTS.items()}
    while True:
        try:
            words = lines.get(timeout=_REST_AFTER_S).split()
        except queue.Empty:
            if mixer.silent and device.running:
                device.stop()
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
            stream = _stream(mixer)
            next(stream)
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
    with device:
        play(device, lines)


if __name__ == "__main__":
    main()
