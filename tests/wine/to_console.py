"""Joins the pseudo-terminal in which it runs to ishido-link in a Windows console. Arguments go to that."""

import os
import select
import socket
import subprocess
import sys
import tty
from pathlib import Path

tty.setraw(sys.stdin)
listener = socket.create_server(("127.0.0.1", 0))
script = [Path(__file__).with_name("in_console.py"), str(listener.getsockname()[1])]
quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)  # or Wine would take this terminal
program = subprocess.Popen(["wine64", os.environ["WINDOWS_PYTHON"], *script, *sys.argv[1:]], **quiet)
console = listener.accept()[0]
while True:
    if sys.stdin in select.select([sys.stdin, console], [], [])[0]:
        console.sendall(os.read(sys.stdin.fileno(), 4096))
    elif shown := console.recv(65536):
        sys.stdout.buffer.write(shown)
        sys.stdout.flush()
    else:
        sys.exit(program.wait())
