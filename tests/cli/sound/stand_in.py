"""Installed as `miniaudio` for a test. It complains as ALSA does, and notes what it would have played."""

import enum
import os
import sys
import threading
import time
from pathlib import Path

import numpy as np

Backend = enum.Enum("Backend", "STAND_IN NULL")
SampleFormat = enum.Enum("SampleFormat", "FLOAT32")
HERE = Path(__file__).parent


def get_enabled_backends():
    return set(Backend)


class PlaybackDevice:
    backend = "a stand-in"
    running = False

    def __init__(self, sample_format, *, backends, **options):
        print("ALSA lib confmisc.c: cannot find card", file=sys.stderr, flush=True)
        assert backends == [Backend.STAND_IN]
        (HERE / "pid").write_text(str(os.getpid()))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        pass

    def start(self, stream):
        self.running = True
        stalled = HERE / "stalled"
        if stalled.exists() and stalled.read_text() == str(os.getpid()):
            return  # as after the sound server has restarted
        threading.Thread(target=self._play, args=(stream,), daemon=True).start()

    def _play(self, stream):
        """A letter for each twentieth of a second: `#` for sound and `.` for silence."""
        with (HERE / "heard").open("a", buffering=1) as heard:
            while True:
                print("#" if np.frombuffer(stream.send(2205), np.float32).any() else ".", file=heard)
                time.sleep(0.05)
