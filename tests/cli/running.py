"""Runs the real command, in a pipe or on a terminal."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios

COMMAND = [sys.executable, "-m", "doorcard"]


def doorcard(*args, keys="", **env):
    return subprocess.run(
        [*COMMAND, *map(str, args)],
        input=keys,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | env,
        timeout=120,
    )


class Terminal:
    def __init__(self, *args, **env):
        self.keyboard, screen = pty.openpty()
        fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        base = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, args)],
            stdin=screen,
            stdout=screen,
            stderr=screen,
            # A test run in the background would hand down an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            env=base | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | env,
        )
        os.close(screen)

    def until(self, text):
        """What is drawn from now until this text appears."""
        seen = b""
        while text.encode() not in seen:
            assert select.select([self.keyboard], [], [], 60)[0], f"no {text!r} in {seen!r}"
            seen += os.read(self.keyboard, 65536)
        return seen.decode(errors="replace")

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
