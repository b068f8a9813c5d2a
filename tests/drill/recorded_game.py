"""A table played in memory on a made-up clock, with a log and a record for tests to tamper with."""

import json
import sqlite3
from contextlib import closing
from dataclasses import asdict

from doorcard.protocol.broadcast import Broadcast
from doorcard.protocol.messages import Chat, Reply
from doorcard.table import RefusedError, commands
from tests.drill.audit.report import Report
from tests.drill.record import Command, Delay, Fault, Frame, Outage, Record, Seat
from tests.drill.tables import seat
from tests.room.auditor import Row

TABLE, PEOPLE = "recorded", ("ann", "ben", "cat")


class RecordedGame:
    """Ann, Ben, Cat and two bots, in that order round the table. Ann is to bring in."""

    def __init__(self, path):
        self.path, self.stage = path, seat(PEOPLE, ("novice", "regular"), 1000.0)
        self.stage.deal("As Ks 2c  Qh Jh Th  9d 8d 7d  Ac Kc Qc  6s 5s 4s")
        self.record = Record(1000.0, seats=[Seat(TABLE, person) for person in PEOPLE])
        self.rows = []
        self._tell()

    @property
    def table(self):
        return self.stage.table

    def send(self, by, command):
        id, now, refusal = f"n{len(self.record.commands)}", self.stage.now, None
        try:
            self.stage.do(by, command)
            self._tell(f"{by}:{id}")
        except RefusedError as error:
            refusal = str(error)
        self._frame(by, Reply(id=id, refusal=refusal).model_dump_json())
        self.record.commands.append(Command(TABLE, by, id, asdict(command), now, now, refusal))

    def deals(self, command):
        self.stage.do(None, command)
        self._tell()

    def move(self, after=1.0):
        """Whoever is to act stays in as cheaply as they can."""
        self.stage.now += after
        player = self.table.to_act
        action = next(each for each in self.table.hand.legal_actions if each.kind != "fold")
        act = commands.Act(str(action), self.table.turn)
        if player.bot:
            self.stage.do(player.id, act)
            self._tell()
        else:
            self.send(player.id, act)

    def move_until_a_bot(self):
        while not self.table.to_act.bot:
            self.move()

    def means_to_answer(self, before_deadline):
        until = self.table.deadline - before_deadline
        self.record.delays.append(Delay(TABLE, self.table.turn, until))

    def stays_silent(self):
        self.record.delays.append(Delay(TABLE, self.table.turn, None))

    def time_out(self):
        self.stage.now = self.table.deadline
        self.deals(commands.TimeOut())

    def outage(self, of, began, ended):
        self.record.outages.append(Outage(of, began, ended))
        self.record.faults.append(Fault(len(self.record.faults) + 1, "freeze", began, ended))

    def finish(self):
        self.send("ann", commands.Run("end"))
        while self.table.to_act:
            self.move()
        return self

    def rewrite_row(self, kind, **body):
        row = next(row for row in reversed(self.rows) if row.kind == kind)
        row.body.update(body)

    def rewrite_frame(self, visitor, kind, change, which=-1):
        frames = self.record.frames
        mark = f'"type":"{kind}"'
        at = [n for n, f in enumerate(frames) if f.visitor == visitor and mark in f.text][which]
        change(message := json.loads(frames[at].text))
        frames[at] = frames[at]._replace(text=json.dumps(message))

    def report(self):
        rows = [(TABLE, *row[:-1], json.dumps(row.body)) for row in self.rows]
        with closing(sqlite3.connect(self.path)) as db, db:
            db.execute("CREATE TABLE events (table_id, sequence, command_id, at, kind, body)")
            db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", rows)
        return Report(self.path, self.record)

    def _tell(self, command_id=None):
        events = [(event, at) for events, _, at in self.stage.history for event in events]
        for event, at in events[len(self.rows) :]:
            kind = type(event).__name__
            self.rows.append(Row(len(self.rows) + 1, command_id, at, kind, asdict(event)))
            command_id = None
        broadcast = Broadcast()
        broadcast.show(self.table, PEOPLE)
        for person in PEOPLE:
            self._frame(person, broadcast.to(person, self.stage.now))
            self._frame(person, Chat(lines=list(self.table.chat)).model_dump_json())

    def _frame(self, visitor, text):
        self.record.frames.append(Frame(TABLE, visitor, 0, "A", self.stage.now, text))
