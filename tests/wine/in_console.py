"""Runs under Wine: ishido-link in a real 80x24 Windows console, whose keyboard and screen are a socket.

Usage: in_console.py PORT ARGUMENTS...
Wine's console claims to draw control sequences and does not, so what the program writes goes to the socket.
What arrives there becomes key events of one UTF-16 unit each, as on Windows.
"""

import codecs
import ctypes
import msvcrt
import os
import socket
import struct
import subprocess
import sys
import threading
import traceback
from ctypes import wintypes

from prompt_toolkit.output import vt100

INSIDE = "--inside"
KEY_EVENT = 1
ENTER = 13  # the console ends a line by the key's code, which is also its character's
kernel = ctypes.windll.kernel32


def handle_of(stream):
    return wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))


def type_keys(connection, keyboard):
    decoder = codecs.getincrementaldecoder("utf-8")()
    while data := connection.recv(4096):
        units = [unit for (unit,) in struct.iter_unpack("<H", decoder.decode(data).encode("utf-16-le"))]
        events = [
            struct.pack("<HxxiHHHHI", KEY_EVENT, down, 1, ENTER if unit == ENTER else 0, 0, unit, 0)
            for unit in units
            for down in (1, 0)
        ]
        kernel.WriteConsoleInputW(
            handle_of(keyboard), b"".join(events), len(events), ctypes.byref(wintypes.DWORD())
        )
    os._exit(1)  # the test is over


def run_inside(port, *arguments):
    kernel.SetConsoleWindowInfo(handle_of(sys.stdout), True, struct.pack("<4h", 0, 0, 79, 23))
    kernel.SetConsoleScreenBufferSize(handle_of(sys.stdout), 24 << 16 | 80)
    connection = socket.create_connection(("127.0.0.1", int(port)))
    vt100.flush_stdout = lambda stdout, text: connection.sendall(text.encode())
    keyboard = os.fdopen(os.dup(0))  # with --json, the program points descriptor 0 elsewhere
    threading.Thread(target=type_keys, args=[connection, keyboard], daemon=True).start()
    try:
        from ishido_link.cli.main import main

        return main(list(arguments))
    except Exception:
        connection.sendall(traceback.format_exc().replace("\n", "\r\n").encode())
        raise


if sys.argv[1] == INSIDE:
    sys.exit(run_inside(*sys.argv[2:]))
command = [sys.executable, __file__, INSIDE, *sys.argv[1:]]
sys.exit(subprocess.call(command, creationflags=subprocess.CREATE_NO_WINDOW))
