"""The real server, as a process of its own on loopback."""

import os
import re
import subprocess
import sys
import time

# The tests' "network" is a second loopback address, so that nothing listens beyond this machine.
NETWORK = "127.0.0.2"
_ON_A_TEST_NETWORK = (
    "from doorcard.cli.main import main; from doorcard.server import addresses;"
    f"addresses.network_address = lambda: {NETWORK!r}; main()"
)
# What Python prints in a worker whose server is killed in the very moment of starting it.
_ORPHANED = re.compile(r"Traceback.*\n(?:  .*\n)*?.*from_parent.*\n(?:  .*\n)*EOFError")


def eventually(holds, seconds=60):
    end = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < end, "it never came true"
        time.sleep(0.05)


def new_process(code, arguments, environment, output):
    with output.open("a") as log:
        command = [sys.executable, "-c", code, *arguments]
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, env=environment
        )


class Server:
    """``database`` is an SQLite file, or a PostgreSQL address with a file named as ``output``."""

    def __init__(self, database, *options, pace=0.02, port=0, output=None, **variables):
        self.database, self.options, self.pace, self.port = database, options, pace, port
        self.output, self.variables = output or database.with_name("server.log"), variables

    def launch(self):
        arguments = ["serve", *self.options, "--database", self.database]
        arguments += ["--pace", str(self.pace), "--port", str(self.port)]
        environment = os.environ | self.variables
        self.process = new_process(_ON_A_TEST_NETWORK, arguments, environment, self.output)
        return self

    def ready(self):
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.output.read_text()
            self.greeting += line
        owners_link = re.search(r"http\S+#owner=\S+", self.greeting)
        self.launch_url = owners_link and owners_link[0]
        self.url = re.search(r"open at (\S+)", self.greeting)[1]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def start(self):
        return self.launch().ready()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def logged_a_traceback(self):
        return "traceback" in _ORPHANED.sub("", self.output.read_text()).lower()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
        assert not self.logged_a_traceback, self.output.read_text()
