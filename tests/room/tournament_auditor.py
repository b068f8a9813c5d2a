"""Checks a tournament's log and its tables' logs, each alone and against the others."""

import json
from collections import Counter, defaultdict
from itertools import pairwise

from tests.room.auditor import Audit, read_log
from tests.tournament.auditor import Auditor


class TournamentAudit:
    def __init__(self, place, tournament_id):
        self.rows = rows = read_log(place, tournament_id)
        assert [row.sequence for row in rows] == list(range(1, len(rows) + 1)), "the log has a gap"
        self.commands = Counter(row.command_id for row in rows if row.command_id)
        self.books = books = Auditor()
        self.seating = [{}]
        """After each sequence number, the table, seat and stack of everyone who has chips."""
        for row in rows:
            books.read(row.kind, json.dumps(row.body), row.at)
            self.seating.append({p: (*seat, books.stacks[p]) for p, seat in books.seats.items()})
        numbers = {table for seating in self.seating for table, _, _ in seating.values()}
        self.tables = {n: Audit(place, f"{tournament_id}-{n}") for n in sorted(numbers)}
        self._check_nobody_holds_two_hands()
        for number, table in self.tables.items():
            self._check_hands(number, table.rows)
            self._check_copies(number, table.rows)

    @property
    def kinds(self):
        return sum((table.kinds for table in self.tables.values()), self.books.seen)

    def check_finished(self):
        result = self.books.result
        assert result, "the tournament has no winner"
        [winner] = [each.player for each in result if each.place == 1]
        assert self.books.stacks[winner] == self.books.issued, "the winner lacks some chips"
        for table in self.tables.values():
            changes = [row.body["status"] for row in table.rows if row.kind == "StatusChanged"]
            assert changes == ["playing", "ended"], "a table was left open"

    def _check_nobody_holds_two_hands(self):
        held = defaultdict(list)
        for table in self.tables.values():
            ends = [row.at for row in table.rows if row.kind == "HandEnded"]
            for dealt, end in zip(_of(table.rows, "Dealt"), [*ends, float("inf")], strict=False):
                for player in dealt.body["players"]:
                    held[player["id"]].append((dealt.at, end))
        for spans in held.values():
            assert all(a[1] <= b[0] for a, b in pairwise(sorted(spans))), "at two tables at once"

    def _check_hands(self, number, rows):
        """A table deals what the tournament began, and the tournament gets what the cards gave."""
        own = [row for row in self.rows if row.body.get("table") == number]
        begun, reported = _of(own, "HandBegan"), _of(own, "StacksReported")
        dealt, ended = _of(rows, "Dealt"), _of(rows, "HandEnded")
        assert len(begun) >= len(dealt), "a hand that the tournament never began"
        assert len(ended) >= len(reported), "stacks from a hand that never ended"
        for order, deal in zip(begun, dealt, strict=False):
            told, done = order.body, deal.body | deal.body["tournament"]
            is_as_told = all(told[key] == done[key] for key in ("players", "stakes", "level"))
            assert is_as_told and told["rules"] == done["full_rules"], "dealt otherwise than told"  # noqa: PT018
            assert {*told["absent"]} <= {*done["absent"]}, "a live hand for one who sits out"
        for deal, end, report in zip(dealt, ended, reported, strict=False):
            stacks = zip(deal.body["players"], end.body["net"], strict=True)
            after = [player["stack"] + net for player, net in stacks]
            assert report.body["stacks"] == after, "other stacks reported than the cards gave"

    def _check_copies(self, number, rows):
        """The seats that a table shows are those that the tournament had there."""
        copies = [row.body for row in _of(rows, "Reseated")]
        assert all(a["as_of"] < b["as_of"] for a, b in pairwise(copies)), "older seats came back"
        for copy in copies:
            assert copy["as_of"] < len(self.seating), "a table is ahead of the tournament"
            shown = {p["id"]: (number, p["seat"], p["stack"]) for p in copy["players"]}
            true = {p: at for p, at in self.seating[copy["as_of"]].items() if at[0] == number}
            assert shown == true, "a table shows other seats than the tournament has"


def _of(rows, kind):
    return [row for row in rows if row.kind == kind]
