"""Real `ishido-link --json` processes, and a proxy that can do to their link what networks do."""

import contextlib
import json
import queue
import socket
import subprocess
import sys
import threading
import time

PATIENCE_S = 60
CODE = "amber-otter-piano-moon"
COMMAND = [sys.executable, "-m", "ishido_link"]


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def run(*arguments, program=COMMAND, **options):
    options.setdefault("timeout", PATIENCE_S)
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run(
        [*program, *map(str, arguments)],
        capture_output=True,
        text=True,
        check=False,
        **options,
    )


class Program:
    def __init__(self, *arguments, program=COMMAND, **options):
        pipe = subprocess.PIPE
        command = [*program, *map(str, arguments), "--json"]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, **options)
        self.events = []
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")

    def _next(self):
        line = self._lines.get(timeout=PATIENCE_S)
        if not line.endswith(b"\n"):
            self._lines.put(b"")
            return None
        self.events.append(json.loads(line))
        return self.events[-1]

    def expect(self, *kinds, **fields):
        while event := self._next():
            if event["event"] in kinds and fields.items() <= event.items():
                return event
        raise AssertionError(f"no {kinds} {fields} after {self.events[-3:]}: {self.process.stderr.read()}")

    def seen(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def say(self, line):
        self.process.stdin.write((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n")
        self.process.stdin.flush()

    def finish(self):
        """Read to the end, and return the exit status."""
        while self._next():
            pass
        self.errors = self.process.stderr.read().decode()
        assert "Traceback" not in self.errors, self.errors
        return self.process.wait(PATIENCE_S)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.kill()
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        self.process.stderr.close()


class Proxy:
    def __init__(self, port):
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        self._muted = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(self._target)
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(4096):
                if source not in self._muted:
                    sink.sendall(data)
            if source not in self._muted:
                sink.shutdown(socket.SHUT_WR)

    def go_silent(self):
        """The connections so far lose everything and stay half open. New ones work."""
        self._muted.update(self._sockets)

    def close(self):
        for each in (self._listener, *self._sockets):
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
