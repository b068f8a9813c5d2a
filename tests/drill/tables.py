"""The tables, written to the log as if they had been opened a minute ago."""

import time
from contextlib import closing
from typing import NamedTuple

from doorcard.client import new_token
from doorcard.store import Database, Visitors
from doorcard.table import commands
from tests.drill.record import Delay, Seat
from tests.staging import Stage, run

NAMES = ("Ann", "Ben", "Cat")
BOTS = ((), ("novice", "regular"), ("regular",))
# Deep enough that nobody goes all-in. That is left to the tournaments.
SETTINGS = {"clock": 5, "chips": 100_000, "games": ("stud", "razz", "stud8")}


class Profile(NamedTuple):
    table: str
    visitor: str
    token: str
    is_slow: bool
    is_patient: bool
    """Whether they keep the client's own timing, and so stay long on a frozen server."""


def create_tables(place, count, record):
    """Every second table has a slow player, whose time bank went on their first turn."""
    profiles = []
    with closing(Database.open(place)) as database:
        for number in range(count):
            table, is_slow = f"table-{number + 1}", number % 2 == 1
            tokens = [new_token() for _ in NAMES]
            people = [run(Visitors(database).identify(token)) for token in tokens]
            stage = seat(people, BOTS[number % len(BOTS)], time.time() - 60)
            if is_slow:
                spend_time_bank(stage, table, record)
            stage.save(place, table)
            record.seats += [Seat(table, person) for person in people]
            for person, token in zip(people, tokens, strict=True):
                first = person == people[0]
                is_patient = first and number % 4 in (1, 2)
                profiles.append(Profile(table, person, token, first and is_slow, is_patient))
    return profiles


def create_entrants(place, count):
    """The second keeps the client's own timing."""
    with closing(Database.open(place)) as database:
        tokens = [new_token() for _ in range(count)]
        people = [(run(Visitors(database).identify(token)), token) for token in tokens]
    return [Profile("", *each, False, number == 1) for number, each in enumerate(people)]


def seat(people, bots, now):
    stage = Stage(*people, now=now, **SETTINGS)
    for person, name in zip(people, NAMES, strict=True):
        stage.do(person, commands.Rename(name))
    return stage.host(*map(commands.AddBot, bots), commands.Run("start"))


def spend_time_bank(stage, table, record):
    """The first player brings in, by a timeout: that saves every run 35 seconds of waiting."""
    stage.deal("As Ks 2c")
    record.delays.append(Delay(table, stage.table.turn, None))
    stage.now = stage.table.deadline
    stage.do(None, commands.TimeOut())
