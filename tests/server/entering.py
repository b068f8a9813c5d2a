"""A visitor without a browser who plays a tournament."""

import time
from contextlib import suppress

from websockets.sync.client import connect

from doorcard.protocol.changes import Rebuilder
from doorcard.protocol.messages import VERSION
from tests.server.visiting import Visitor


class Entrant(Visitor):
    def at(self, url):
        twin = Entrant(url)
        twin.http.cookies = {"doorcard": self.http.cookies["doorcard"]}
        twin.ids, twin.tournament = self.ids, self.tournament
        return twin

    def create(self, **settings):
        created = self.http.post("/api/tournaments", json={"settings": settings})
        self.tournament = created.json()["id"]
        return self.tournament

    def ask(self, kind, request=None, **fields):
        """The refusal, if there is one."""
        asked = {"id": request or f"r{next(self.ids)}", "command": {"type": kind, **fields}}
        reply = self.http.post(f"/api/tournaments/{self.tournament}/commands", json=asked)
        return reply.json()["refusal"]

    def look(self):
        return self.http.get(f"/api/tournaments/{self.tournament}").json()

    def attend(self, tournament):
        address = f"{self.url.replace('http', 'ws')}/api/tournaments/{tournament}/socket"
        cookie = {"Cookie": f"doorcard={self.http.cookies['doorcard']}"}
        self.tournament, self.frames = tournament, []
        self.lobby = connect(
            f"{address}?protocol={VERSION}", additional_headers=cookie, proxy=None, max_queue=None
        ).__enter__()
        self._standings = Rebuilder("tournament")
        return self.hear()

    def hear(self, timeout=60):
        self.frames.append(self.lobby.recv(timeout))
        self.standings = self._standings.read(self.frames[-1])
        return self

    def wait_for(self, holds):
        while not holds(self.standings):
            self.hear()
        return self.standings

    def play_out(self):
        """Stays in every hand, at whichever table it is sent to, until the tournament is over."""
        tables, give_up = [], time.monotonic() + 120
        while self.standings["status"] != "finished":
            assert time.monotonic() < give_up, self.standings
            if (table := self.standings["your_table"]) and table not in tables[-1:]:
                tables.append(table)
                self.join(table)
            with suppress(TimeoutError):
                while table:
                    self._read_and_move()
            with suppress(TimeoutError):
                self.hear(0.02)
        return tables

    def _read_and_move(self):
        choices = (self.state["hand"] or {}).get("choices", [])
        if moves := [each["action"] for each in choices if each["kind"] != "fold"]:
            self.send("act", action=moves[0], turn=self.state["turn"])
        message = self.rebuilder.read(self.socket.recv(0.02))
        self.state = message if message["type"] == "table" else self.state
