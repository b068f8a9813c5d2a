"""How long `import doorcard` and the first table take, and the game's peak memory."""

import os
import pty
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 11
IMPORT = "import time; t = time.perf_counter(); import doorcard; print(time.perf_counter() - t)"


def first_table() -> tuple[float, float]:
    keyboard, screen = pty.openpty()
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        game = subprocess.Popen(
            [sys.executable, "-m", "doorcard", "play", "--save", folder],
            stdin=screen,
            stdout=screen,
            env=os.environ | {"TERM": "xterm-256color"},
        )
        drawn = b""
        while b"quit" not in drawn:
            drawn += os.read(keyboard, 65536)
        seconds = time.perf_counter() - start
        os.write(keyboard, b"q")
        usage = os.wait4(game.pid, 0)[2]
    return seconds, usage.ru_maxrss / 1024  # Linux counts in kilobytes


def main() -> None:
    imports = [float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(RUNS)]
    seconds, megabytes = zip(*(first_table() for _ in range(RUNS)), strict=True)
    print(f"import doorcard: {1000 * statistics.median(imports):.0f} ms")
    print(f"first table: {1000 * statistics.median(seconds):.0f} ms, {max(megabytes):.0f} MB")


if __name__ == "__main__":
    main()
