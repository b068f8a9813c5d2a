"""A visitor without a browser."""

import json
from itertools import count

import httpx
from websockets.sync.client import connect

from doorcard.protocol.changes import Rebuilder
from doorcard.protocol.messages import VERSION

# Each client would otherwise load the certificates again, which takes 20 ms.
_TLS = httpx.create_ssl_context(trust_env=False)


class Visitor:
    def __init__(self, url):
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=120, verify=_TLS)
        self.http.get("/")
        self.url, self.ids, self.state = url, count(), None

    def at(self, url):
        """The same browser, at another server of the room."""
        twin = Visitor(url)
        twin.http.cookies = {"doorcard": self.http.cookies["doorcard"]}
        twin.ids = self.ids
        return twin

    def new_table(self, **settings):
        return self.http.post("/api/tables", json={"settings": settings}).json()["id"]

    def socket_to(self, table, **options):
        address = f"{self.url.replace('http', 'ws')}/api/tables/{table}/socket?protocol={VERSION}"
        cookie = {"Cookie": f"doorcard={self.http.cookies['doorcard']}"}
        return connect(address, additional_headers=cookie, proxy=None, **options).__enter__()

    def join(self, table):
        self.socket, self.state = self.socket_to(table, max_queue=None), None
        self.rebuilder = Rebuilder()
        return self.until(lambda state: True)

    def read(self):
        message = self.rebuilder.read(self.socket.recv(timeout=60))
        if message["type"] == "table":
            self.state = message
        return message

    def until(self, holds):
        while not (self.state and holds(self.state)):
            self.read()
        return self

    def send_text(self, text):
        """The refusal, if there is one."""
        self.socket.send(text)
        while (message := self.read())["type"] != "reply":
            pass
        return message["refusal"]

    def send(self, kind, request=None, **fields):
        command = {"type": kind, **fields}
        return self.send_text(
            json.dumps({"id": request or f"r{next(self.ids)}", "command": command})
        )
