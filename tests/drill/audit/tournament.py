"""A tournament ended with one winner, never stood still, and showed its players the true seats."""

import json
from collections import Counter, defaultdict
from itertools import pairwise

from tests.drill.audit.commands import check_stored_once
from tests.drill.audit.evidence import Finding
from tests.drill.audit.recovery import MOVE, STALL_SECONDS, Wait, open_seconds
from tests.room.tournament_auditor import TournamentAudit

_EVENTS = {
    "register": "Registered",
    "add_bots": "Registered",
    "start": "Started",
    "sit_out": "AbsenceChanged",
    "re_enter": "ReEntered",
}


class TournamentEvidence:
    def __init__(self, place, tournament, record):
        self.id, self.whole, self.record = tournament, record, record.at(tournament)
        self.audit = TournamentAudit(place, tournament)
        self.rows, self.counts = self.audit.rows, Counter()
        self.messages = [(frame, json.loads(frame.text)) for frame in self.record.frames]

    def received(self, kind):
        return [(frame, message) for frame, message in self.messages if message["type"] == kind]


def check_one_winner(evidence):
    try:
        evidence.audit.check_finished()
    except AssertionError as error:
        yield Finding(str(error).splitlines()[0], evidence.rows[-1].at)
    else:
        evidence.counts["tournaments with one winner"] += 1
    seen = evidence.audit.books.seen
    evidence.counts["re-entries"] += seen["ReEntered"]
    evidence.counts["rounds of hand-for-hand"] += seen["RoundBegan"]


def check_entries(evidence):
    def is_as_sent(command, first):
        """A level that was overdue begins in the same write, ahead of the command's own event."""
        written = {row.kind for row in evidence.rows if row.at == first.at}
        return _EVENTS[command.body["type"]] in written

    yield from check_stored_once(evidence, is_as_sent)


def check_standings(evidence):
    """Each frame has the tables and stacks of some moment in the log, and none goes back."""
    moments, reached, last = defaultdict(list), Counter(), {}
    for sequence, seating in enumerate(evidence.audit.seating):
        moments[frozenset((p, at[0], at[2]) for p, at in seating.items())].append(sequence)
    for frame, state in evidence.received("tournament"):
        who = frame.visitor
        shown = {(p["id"], p["table"], p["stack"]) for p in state["entrants"] if p["stack"]}
        later = [each for each in moments[frozenset(shown)] if each >= reached[who]]
        if later:
            reached[who] = later[0]
        else:
            yield Finding(f"{who} saw seats or stacks that are old, or not in the log", frame.at)
        own = next((f"{evidence.id}-{table}" for p, table, _ in shown if p == who), None)
        if state["your_table"] != own and state["status"] != "finished":
            yield Finding(f"{who} was sent to another table than theirs", frame.at)
        last[who] = state
        evidence.counts["frames"] += 1
    places = {each.player: (each.place, each.prize) for each in evidence.audit.books.result or ()}
    for who in last.keys() - {each.visitor for each in evidence.record.absentees}:
        if places and {p["id"]: (p["place"], p["prize"]) for p in last[who]["entrants"]} != places:
            yield Finding(f"{who} never saw the result", evidence.rows[-1].at)


def check_dead_hands(evidence):
    """Only the one who sits out is anted off."""
    expected = {each.visitor for each in evidence.record.absentees}
    for table in evidence.audit.tables.values():
        for row in table.rows:
            dead = {*row.body["absent"]} if row.kind == "Dealt" else set()
            evidence.counts["dead hands"] += len(dead)
            for player in dead - expected:
                yield Finding(f"{player} was there, and was dealt a dead hand", row.at)


def check_progress(evidence):
    """Some table is always playing, and whoever is moved soon finds their new one."""
    rows = [row for table in evidence.audit.tables.values() for row in table.rows]
    times = sorted(row.at for row in rows if row.kind in ("Dealt", "Acted"))
    for earlier, later in pairwise(times):
        if (seconds := open_seconds(evidence.record, earlier, later)) > STALL_SECONDS:
            yield Finding(f"the tournament stood still for {seconds:.1f} s", earlier)
    for wait in moves(evidence):
        if wait.seconds > STALL_SECONDS:
            yield Finding(f"a player took {wait.seconds:.1f} s to find their new table", wait.due)


def moves(evidence):
    """For each person who was moved, the wait for a frame from the new table with them at it."""
    for row, player, table in changes_of_table(evidence):
        frames = evidence.whole.at(f"{evidence.id}-{table}").frames
        own = (f for f in frames if f.visitor == player and f.at > row.at)
        shown = (f.at for f in own if _shows(json.loads(f.text), player))
        if told := next(shown, None):
            seconds = open_seconds(evidence.record, row.at, told)
            yield Wait(MOVE, row.sequence, row.at, told, seconds)


def count_moves(evidence):
    """How many were struck: before the new table had seated the player, or had dealt them in."""
    for row, player, table in changes_of_table(evidence):
        evidence.counts["players moved"] += 1
        for kind, name in (("Reseated", "seated"), ("Dealt", "dealt in")):
            later = (r for r in evidence.audit.tables[table].rows if r.at >= row.at)
            done = next((r.at for r in later if r.kind == kind and _shows(r.body, player)), row.at)
            is_struck = any(row.at <= outage.began < done for outage in evidence.record.outages)
            evidence.counts[f"moves struck before the player was {name}"] += is_struck
    return ()


def changes_of_table(evidence):
    for row, (before, after) in zip(evidence.rows, pairwise(evidence.audit.seating), strict=True):
        for player, (table, _, _) in after.items():
            if player in before and before[player][0] != table:
                yield row, player, table


def _shows(message, player):
    return any(each["id"] == player for each in message.get("players", ()))
