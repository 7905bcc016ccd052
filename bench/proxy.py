"""A loopback proxy that counts bytes and can add delay."""

import contextlib
import queue
import socket
import threading
import time


class MeasuringProxy:
    def __init__(self, port: int, one_way_s: float = 0.0) -> None:
        self.carried: list[int] = []
        self._one_way_s = one_way_s
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        threading.Thread(target=self._serve_one, args=(port,), daemon=True).start()

    def _serve_one(self, port: int) -> None:
        with self._listener:
            near = self._listener.accept()[0]
        far = socket.create_connection(("127.0.0.1", port))
        for source, sink in ((near, far), (far, near)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            line: queue.Queue[tuple[float, bytes]] = queue.Queue()
            threading.Thread(target=self._take, args=(source, line), daemon=True).start()
            threading.Thread(target=self._give, args=(line, sink), daemon=True).start()

    def _take(self, source: socket.socket, line: queue.Queue[tuple[float, bytes]]) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self.carried.append(len(data))
                line.put((time.monotonic() + self._one_way_s, data))
        line.put((0.0, b""))

    @staticmethod
    def _give(line: queue.Queue[tuple[float, bytes]], sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            for due, data in iter(line.get, (0.0, b"")):
                time.sleep(max(0.0, due - time.monotonic()))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
