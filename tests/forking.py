"""Starts a server by forking a process that has done its imports, which are most of a start."""

import multiprocessing.connection
import os
import signal
import sys
import threading

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["doorcard.cli.main", "doorcard.server.launch", "doorcard.server.second_start", __name__]
)
# An exit status can be read only once, and starting a process reads those of the others.
_STATUS_LOCK = threading.Lock()


def _run(code, arguments, environment, stdout, output):
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(stdout.fileno(), 1)
    stdout.close()
    with output.open("a") as log:
        os.dup2(log.fileno(), 2)
    sys.stdout, sys.stderr = (os.fdopen(fd, "w", buffering=1, closefd=False) for fd in (1, 2))
    sys.argv = ["-c", *map(str, arguments)]
    exec(code, {})


class ForkedProcess:
    """As much of ``subprocess.Popen`` as the tests use."""

    def __init__(self, code, arguments, environment, output):
        reader, writer = _FORKS.Pipe(duplex=False)
        with reader, writer, _STATUS_LOCK:
            self._process = _FORKS.Process(
                target=_run, args=(code, arguments, environment, writer, output)
            )
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.pid = self._process.pid

    def poll(self):
        with _STATUS_LOCK:
            return self._process.exitcode

    def wait(self):
        while self.poll() is None:
            multiprocessing.connection.wait([self._process.sentinel])
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
