"""The real server, as a process of its own on loopback."""

import re
import subprocess
import sys

# The tests' "network" is a second loopback address, so that nothing listens beyond this machine.
NETWORK = "127.0.0.2"
_ON_A_TEST_NETWORK = (
    "from doorcard.cli.main import main; from doorcard.server import addresses;"
    f"addresses.network_address = lambda: {NETWORK!r}; main()"
)


class Server:
    def __init__(self, database, *options, pace=0.02, port=0):
        self.database, self.options, self.pace, self.port = database, options, pace, port
        self.output = database.with_name("server.log")

    def start(self):
        command = [sys.executable, "-c", _ON_A_TEST_NETWORK, "serve", *self.options]
        command += ["--database", f"sqlite:///{self.database}", "--pace", str(self.pace)]
        with self.output.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port)], stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.output.read_text()
            self.greeting += line
        self.launch_url = re.search(r"http\S+#owner=\S+", self.greeting)[0]
        self.url = self.launch_url.partition("/#")[0]
        self.port = int(self.url.rpartition(":")[2])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output.read_text()
