"""The real transit relay server, as a process."""

import re
import subprocess
import sys
import threading

from ishido_link.net.invitation import Address


def transit_command(host, port):
    return [sys.executable, "-m", "twisted", "transitrelay", f"--port=tcp:{port}:interface={host}"]


class TransitServer:
    def __init__(self, host="127.0.0.1", port=0, prefix=()):
        """`prefix` is a command under which to run it, as in a network namespace."""
        self._prefix = prefix
        self.address = Address(host, port)
        self.start()

    def start(self):
        command = [*self._prefix, *transit_command(self.address.host, self.address.port)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        said = []
        for line in self._process.stdout:
            said.append(line)
            if found := re.search(r"starting on (\d+)", line):
                self.address = Address(self.address.host, int(found[1]))
                self._drain = threading.Thread(target=self._process.stdout.read, daemon=True)
                self._drain.start()
                return
        raise AssertionError(f"the relay did not start: {said}")

    def close(self):
        self._process.kill()
        self._process.wait()
        self._drain.join()
        self._process.stdout.close()
