"""A room whose cloudflared is a stand-in."""

import json
import os
import signal
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import httpx
from websockets.sync.client import connect

from tests.server.visiting import Visitor
from tests.serving import Server

REGISTERED = "INF Registered tunnel connection connIndex=0 location=lhr01 protocol=http2"


class Cloudflared:
    def __init__(self, folder):
        self.folder = folder / "bin"
        self.folder.mkdir()
        (self.folder / "runs").touch()

    def server(self, database, *options, **more):
        """Nothing else is on its PATH, so it can never find the real program."""
        return Server(database, *options, PATH=str(self.folder), **more)

    def install(self, *log):
        source = Path(__file__).with_name("fake_cloudflared.py").read_text()
        (self.folder / "log").write_text("".join(f"{line}\n" for line in log))
        program = self.folder / "unpacking"
        program.write_text(f"#!{sys.executable}\n{source}")
        program.chmod(0o700)
        program.rename(self.folder / "cloudflared")
        return self

    def log(self, line):
        with (self.folder / "log").open("a") as log:
            print(line, file=log)

    @property
    def runs(self):
        lines = (self.folder / "runs").read_text().splitlines()
        return [SimpleNamespace(**json.loads(line)) for line in lines]

    @property
    def url(self):
        """Plain HTTP on the proxy's own port, for a browser that maps the name to loopback."""
        return f"http://{self.runs[-1].name}:{self.runs[-1].port}"

    def is_running(self):
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", self.runs[-1].port))

    def crash(self):
        os.kill(self.runs[-1].pid, signal.SIGKILL)


class FarVisitor(Visitor):
    """Comes through the latest tunnel, from an address of their own."""

    def __init__(self, cloudflared, number=1):
        self.run = cloudflared.runs[-1]
        super().__init__(f"http://127.0.0.1:{self.run.port}")
        self.http = httpx.Client(
            base_url=self.url,
            headers={"Host": self.run.name},
            transport=httpx.HTTPTransport(local_address=f"127.0.0.{number}", verify=False),
            cookies={"doorcard": self.http.cookies["doorcard"]},
            trust_env=False,
            timeout=120,
        )
        self.token = self.http.cookies["doorcard"]

    def socket_to(self, table, **options):
        return connect(
            f"ws://{self.run.name}/api/tables/{table}/socket?protocol=2",
            sock=socket.create_connection(("127.0.0.1", self.run.port)),
            additional_headers={"Cookie": f"doorcard={self.token}"},
            origin=f"https://{self.run.name}",
            **options,
        ).__enter__()
