"""What one cluster's report comes to, in a form that adds up over several."""

from collections import Counter
from dataclasses import dataclass, field

from tests.drill.audit.recovery import BOT, DEAL, MOVE, PERSON, TIMEOUT

FINDINGS_SHOWN = 40


@dataclass
class Summary:
    faults: Counter = field(default_factory=Counter)
    counts: Counter = field(default_factory=Counter)
    waits: dict = field(default_factory=dict)
    """For each kind of fault and of move, the waits that are put down to it."""
    findings: list = field(default_factory=list)

    def __add__(self, other):
        keys = self.waits | other.waits
        waits = {key: self.waits.get(key, []) + other.waits.get(key, []) for key in keys}
        findings = self.findings + other.findings
        return Summary(self.faults + other.faults, self.counts + other.counts, waits, findings)

    def __str__(self):
        columns = (BOT, TIMEOUT, DEAL, PERSON, MOVE)
        lines = [f"{count:>9,} {name}" for name, count in self.counts.items()]
        lines += ["", "The longest wait in seconds (and the number of waits), by fault:"]
        lines += [f"{'':26}" + "".join(f"{what:>15}" for what in columns)]
        for kind, count in sorted(self.faults.items()):
            cells = (self.waits.get((kind, what)) for what in columns)
            longest = (f"{max(cell):.1f} ({len(cell)})" if cell else "-" for cell in cells)
            lines.append(f"{count:>4} {kind:21}" + "".join(f"{cell:>15}" for cell in longest))
        lines += ["", *self.findings[:FINDINGS_SHOWN]]
        return "\n".join(
            [*lines, f"{self.faults.total():,} faults, {len(self.findings)} findings."]
        )
