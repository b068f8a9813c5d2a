"""Tournaments through the real server."""

import json
import time
from contextlib import ExitStack

import pytest

from doorcard.protocol.changes import Rebuilder
from doorcard.protocol.messages import VERSION
from tests.server.visiting import Visitor
from tests.serving import Server, eventually

# Everyone is all-in within a hand or two.
STEEP = [{"stakes": {"ante": 30, "bring_in": 30, "small_bet": 60, "big_bet": 120}, "minutes": 60}]


class Entrant(Visitor):
    def create(self, **settings):
        self.tournament = self.http.post("/api/tournaments", json={"settings": settings}).json()["id"]
        return self.tournament

    def ask(self, kind, request=None, **fields):
        """The refusal, if there is one."""
        asked = {"id": request or f"r{next(self.ids)}", "command": {"type": kind, **fields}}
        reply = self.http.post(f"/api/tournaments/{self.tournament}/commands", json=asked)
        return reply.json()["refusal"]

    def look(self):
        return self.http.get(f"/api/tournaments/{self.tournament}").json()

    def attend(self, tournament):
        self.tournament = tournament
        self.lobby = self.socket_to(f"../tournaments/{tournament}", max_queue=None)
        return self

    def play_out(self):
        """Calls everything, at whichever table it is sent to, until it is out or has won."""
        tables = []
        while (state := self.look())["your_table"] and state["status"] != "finished":
            if state["your_table"] not in tables[-1:]:
                tables.append(state["your_table"])
                self.join(tables[-1])
            self.send_text(json.dumps({"id": "probe"}))
            choices = (self.state["hand"] or {}).get("choices", [])
            if moves := [each["action"] for each in choices if each["kind"] != "fold"]:
                self.send("act", action=moves[0], turn=self.state["turn"])
            time.sleep(0.02)
        return tables
