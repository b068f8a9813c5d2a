"""Runs every check on every table, with SQL, JSON and the engine and none of the room's code."""

from collections import Counter, defaultdict

from doorcard import IllegalActionError
from tests.drill.audit.clock import check_dealer_moves, check_timeouts
from tests.drill.audit.commands import check_commands
from tests.drill.audit.evidence import Evidence, Finding
from tests.drill.audit.frames import check_chat, check_hidden_cards, check_states
from tests.drill.audit.recovery import check_recovery, waits
from tests.drill.audit.summary import Summary

CHECKS = (
    check_commands,
    check_hidden_cards,
    check_states,
    check_chat,
    check_dealer_moves,
    check_timeouts,
    check_recovery,
)


class Report:
    def __init__(self, place, record):
        self.record, self.counts = record, Counter()
        self.findings = [Finding(error) for error in record.errors]
        self.waits = defaultdict(list)
        """For each kind of fault and of move, the waits that are put down to it."""
        for table in record.tables:
            self.findings += [
                f._replace(text=f"{table}: {f.text}") for f in self._try(place, table)
            ]

    def _try(self, place, table):
        try:
            evidence = Evidence(place, table, self.record)
        except (AssertionError, IllegalActionError) as error:
            return [Finding(f"the log does not replay: {str(error).splitlines()[0]}")]
        findings = [finding for check in CHECKS for finding in check(evidence)]
        kinds = evidence.audit.kinds
        self.counts.update(
            hands=kinds["HandEnded"], moves=kinds["Acted"], events=len(evidence.rows)
        )
        self.counts.update(evidence.counts | Counter({"clock restarts": kinds["ClockRestarted"]}))
        for wait in waits(evidence):
            if fault := self._cause_of(wait):
                self.waits[fault.kind, wait.what].append(wait.seconds)
        return findings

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
