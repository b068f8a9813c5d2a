"""Runs every check on every table, with SQL, JSON and the engine and none of the room's code."""

from collections import Counter, defaultdict
from contextlib import contextmanager
from traceback import extract_tb

from doorcard import IllegalActionError
from tests.drill.audit import tournament
from tests.drill.audit.clock import check_dealer_moves, check_timeouts
from tests.drill.audit.commands import check_commands
from tests.drill.audit.evidence import Evidence, Finding
from tests.drill.audit.frames import check_chat, check_hidden_cards, check_states
from tests.drill.audit.recovery import check_recovery, waits
from tests.drill.audit.summary import Summary
from tests.room.auditor import Audit

CHECKS = (
    check_commands,
    check_hidden_cards,
    check_states,
    check_chat,
    check_dealer_moves,
    check_timeouts,
    check_recovery,
)
TOURNAMENT_CHECKS = (
    tournament.check_one_winner,
    tournament.check_entries,
    tournament.check_standings,
    tournament.check_dead_hands,
    tournament.check_progress,
    tournament.count_moves,
)


class Report:
    def __init__(self, place, record):
        self.record, self.counts = record, Counter()
        self.findings = [Finding(error) for error in record.errors]
        self.waits = defaultdict(list)
        """For each kind of fault and of move, the waits that are put down to it."""
        for table in record.tables:
            with self._replaying(table):
                self._check_table(Audit(place, table), table, table)
        for number, its_id in enumerate(record.tournaments, 1):
            with self._replaying(name := f"tournament {number}"):
                evidence = tournament.TournamentEvidence(place, its_id, record)
                self._check(evidence, TOURNAMENT_CHECKS, tournament.moves(evidence), name)
                for table, audit in evidence.audit.tables.items():
                    self._check_table(audit, f"{its_id}-{table}", f"{name}, table {table}")

    @contextmanager
    def _replaying(self, name):
        try:
            yield
        except (AssertionError, IllegalActionError) as error:
            cause = str(error).partition("\n")[0] or extract_tb(error.__traceback__)[-1].line
            self.findings.append(Finding(f"{name}: the log does not replay: {cause}"))

    def _check_table(self, audit, table, name):
        evidence, kinds = Evidence(audit, table, self.record), audit.kinds
        self.counts.update(hands=kinds["HandEnded"], moves=kinds["Acted"], events=len(audit.rows))
        self.counts.update({"clock restarts": kinds["ClockRestarted"]})
        self._check(evidence, CHECKS, waits(evidence), name)

    def _check(self, evidence, checks, timed, name):
        found = [finding for check in checks for finding in check(evidence)]
        self.findings += [each._replace(text=f"{name}: {each.text}") for each in found]
        self.counts.update(+evidence.counts)
        for wait in timed:
            if fault := self._cause_of(wait):
                self.waits[fault.kind, wait.what].append(wait.seconds)

    def _cause_of(self, wait):
        """The fault that took up most of a wait, or else the last: its effects may outlast it."""
        overlaps = [
            (min(f.ended, wait.told) - max(f.began, wait.due), f) for f in self.record.faults
        ]
        longest, fault = max(overlaps, default=(0, None))
        return fault if longest > 0 else self.record.fault_before(wait.told)

    def __str__(self):
        return str(self.summary())

    def summary(self):
        faults = Counter(fault.kind for fault in self.record.faults)
        findings = list(map(self._describe, self.findings))
        return Summary(faults, self.counts, dict(self.waits), findings)

    def _describe(self, finding):
        text = finding.text + " (a busy machine could cause this)" * finding.is_slowness
        fault = finding.at and self.record.fault_before(finding.at)
        if not fault:
            return text
        return f"{text} [{finding.at - fault.began:.2f} s after fault {fault.number}, {fault.kind}]"
