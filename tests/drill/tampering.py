"""Changes to the evidence of a real tournament, each of which the auditor must notice."""

import json
from dataclasses import replace

from tests.drill.audit.report import TOURNAMENT_CHECKS
from tests.drill.audit.tournament import TournamentEvidence, changes_of_table
from tests.drill.record import Frame


def unnoticed(place, record):
    """The findings that the auditor failed to make."""
    missed = []
    for finding, tamper in _TAMPERINGS.items():
        tamper(evidence := TournamentEvidence(place, record.tournaments[0], record))
        if not any(finding in each.text for check in TOURNAMENT_CHECKS for each in check(evidence)):
            missed.append(finding)
    return missed


def _seated(evidence):
    return [each for each in evidence.received("tournament") if each[1]["your_table"]]


def _lose_the_result(evidence):
    evidence.audit.books.result = None


def _lose_an_entry(evidence):
    evidence.rows.remove(next(row for row in evidence.rows if row.kind == "Registered"))


def _show_a_chip_too_many(evidence):
    _seated(evidence)[0][1]["entrants"][0]["stack"] += 1


def _show_the_first_seats_again(evidence):
    evidence.messages.append(_seated(evidence)[0])


def _send_a_player_to_another_table(evidence):
    _seated(evidence)[0][1]["your_table"] += "0"


def _keep_the_result_back(evidence):
    evidence.messages = [(f, m) for f, m in evidence.messages if m.get("status") != "finished"]


def _ante_off_a_player_who_came(evidence):
    deal = next(row for row in evidence.audit.tables[1].rows if row.kind == "Dealt")
    deal.body["absent"].append(evidence.record.commands[-1].visitor)


def _stop_every_table(evidence):
    rows = evidence.audit.tables[1].rows
    rows.append(rows[-1]._replace(kind="Acted", at=evidence.rows[-1].at + 100))


def _show_a_new_table_late(evidence):
    row, player, table = next(changes_of_table(evidence))
    text = json.dumps({"players": [{"id": player}]})
    late = Frame(f"{evidence.id}-{table}", player, 0, "A", row.at + 100, text)
    evidence.whole = replace(evidence.whole, frames=[late])


_TAMPERINGS = {
    "has no winner": _lose_the_result,
    "acknowledged but not in the log": _lose_an_entry,
    "or not in the log": _show_a_chip_too_many,
    "stacks that are old": _show_the_first_seats_again,
    "sent to another table": _send_a_player_to_another_table,
    "never saw the result": _keep_the_result_back,
    "was dealt a dead hand": _ante_off_a_player_who_came,
    "stood still": _stop_every_table,
    "to find their new table": _show_a_new_table_late,
}
