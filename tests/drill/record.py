"""What the players and the fault injector saw and did, timed by the same clock as the log."""

import gzip
import json
from dataclasses import dataclass, field
from typing import NamedTuple, get_args, get_type_hints

SERVERS, DATABASE = ("A", "B"), "database"


class Seat(NamedTuple):
    table: str
    visitor: str


class Absentee(NamedTuple):
    """Sat out of a tournament from start to end."""

    table: str
    """The tournament's id. Its frames and commands are recorded under that too."""
    visitor: str


class Frame(NamedTuple):
    table: str
    visitor: str
    line: int
    """Counts a visitor's lines, as a repeat on the other server needs a second."""
    server: str
    at: float
    text: str


class Command(NamedTuple):
    """One call of the client's ``send``, which may have put it on the wire many times."""

    table: str
    visitor: str
    id: str
    body: dict
    sent: float
    answered: float | None
    refusal: str | None


class Delay(NamedTuple):
    """A turn on which a player chose to be slow."""

    table: str
    turn: str
    until: float | None
    """When they meant to answer; None if they meant to let the clock run out."""


class Fault(NamedTuple):
    number: int
    kind: str
    began: float
    ended: float


class Outage(NamedTuple):
    of: str
    """A server, or the database."""
    began: float
    ended: float


@dataclass
class Record:
    began: float = 0.0
    """When every player had arrived."""
    pace: float = 1.0
    seats: list[Seat] = field(default_factory=list)
    tournaments: list[str] = field(default_factory=list)
    absentees: list[Absentee] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    delays: list[Delay] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    outages: list[Outage] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """What went wrong outside any table, such as a server that died unasked."""

    @property
    def tables(self):
        """The cash tables."""
        return sorted({s.table for s in self.seats if not s.table.startswith((*self.tournaments,))})

    def at(self, table):
        """The part of the record that bears on one table."""
        own = {
            name: [entry for entry in getattr(self, name) if entry.table == table]
            for name in ("seats", "absentees", "frames", "commands", "delays")
        }
        return Record(**vars(self) | own)

    def fault_before(self, time):
        return next((fault for fault in reversed(self.faults) if fault.began <= time), None)

    def save(self, path):
        with gzip.open(path, "wt", compresslevel=1) as file:
            json.dump(vars(self), file)

    @classmethod
    def load(cls, path):
        with gzip.open(path, "rt") as file:
            saved = json.load(file)
        for name, hint in get_type_hints(cls).items():
            for kind in get_args(hint):
                if issubclass(kind, tuple):
                    saved[name] = [kind(*entry) for entry in saved[name]]
        return cls(**saved)
