"""Runs every check on every table, with SQL, JSON and the engine and none of the room's code."""

from collections import Counter, defaultdict

from doorcard import IllegalActionError
from tests.drill.audit.clock import check_dealer_moves, check_timeouts
from tests.drill.audit.commands import check_commands
from tests.drill.audit.evidence import Evidence, Finding
from tests.drill.audit.frames import check_chat, check_hidden_cards, check_states
from tests.drill.audit.recovery import BOT, DEAL, PERSON, TIMEOUT, check_recovery, waits

CHECKS = (
    check_commands,
    check_hidden_cards,
    check_states,
    check_chat,
    check_dealer_moves,
    check_timeouts,
    check_recovery,
)
FINDINGS_SHOWN = 40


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
        record, columns = self.record, (BOT, TIMEOUT, DEAL, PERSON)
        lines = [f"{len(record.tables)} tables, {len(record.seats)} players"]
        lines += [f"{count:>8,} {name}" for name, count in self.counts.items()]
        lines += ["", "The longest wait in seconds (and the number of waits), by fault:"]
        lines += [f"{'':26}" + "".join(f"{what:>15}" for what in columns)]
        for kind, count in sorted(Counter(fault.kind for fault in record.faults).items()):
            cells = (self.waits[kind, what] for what in columns)
            longest = (f"{max(cell):.1f} ({len(cell)})" if cell else "-" for cell in cells)
            lines.append(f"{count:>4} {kind:21}" + "".join(f"{cell:>15}" for cell in longest))
        lines += ["", *map(self._describe, self.findings[:FINDINGS_SHOWN])]
        return "\n".join([*lines, f"{len(record.faults)} faults, {len(self.findings)} findings."])

    def _describe(self, finding):
        fault = finding.at and self.record.fault_before(finding.at)
        if not fault:
            return finding.text
        since = finding.at - fault.began
        return f"{finding.text} [{since:.2f} s after fault {fault.number}, {fault.kind}]"
