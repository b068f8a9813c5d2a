"""Single key presses, without waiting for Enter."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def unbuffered() -> Iterator[None]:
        yield

    def read_key(timeout: float | None) -> str | None:
        end = None if timeout is None else time.monotonic() + timeout
        while not msvcrt.kbhit():
            if end is not None and time.monotonic() >= end:
                return None
            time.sleep(0.02)
        key = msvcrt.getwch()
        return "\x1b" + msvcrt.getwch() if key in "\x00\xe0" else key

else:
    import select
    import termios
    import tty

    @contextmanager
    def unbuffered() -> Iterator[None]:
        before = termios.tcgetattr(sys.stdin)
        try:
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            yield
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def read_key(timeout: float | None) -> str | None:
        """None if the time passes first, and empty at the end of input."""
        if not select.select([sys.stdin], [], [], timeout)[0]:
            return None
        key = os.read(sys.stdin.fileno(), 1)
        if key == b"\x1b":
            # An arrow key is Escape and a letter, and that letter must not bet or call.
            time.sleep(0.02)
            if select.select([sys.stdin], [], [], 0)[0]:
                key += os.read(sys.stdin.fileno(), 32)
        elif key >= b"\xc0" and select.select([sys.stdin], [], [], 0.02)[0]:
            # The first byte of a UTF-8 character says how many follow.
            key += os.read(sys.stdin.fileno(), 1 + (key >= b"\xe0") + (key >= b"\xf0"))
        return key.decode(errors="replace")
