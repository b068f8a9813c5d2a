"""What was acknowledged is in the log once, as it was sent. Nothing else of a player's is."""

from collections import defaultdict
from functools import partial

from tests.drill.audit.evidence import Finding


def check_commands(evidence):
    yield from check_stored_once(evidence, partial(_is_as_sent, evidence))
    sent = {f"{command.visitor}:{command.id}" for command in evidence.record.commands}
    for row, before in evidence.events("Acted", "Said"):
        is_unasked = before.bot_to_act or before.is_forced or row.body.get("timed_out")
        if not (row.kind == "Acted" and is_unasked) and row.command_id not in sent:
            yield Finding(f"in the log though nobody sent it: {row}", row.at)


def check_stored_once(evidence, is_as_sent):
    sent = {f"{command.visitor}:{command.id}": command for command in evidence.record.commands}
    answers, stored = _answers(evidence), defaultdict(list)
    for row in evidence.rows:
        stored[row.command_id].append(row)
    for key, command in sent.items():
        rows, refusals = stored[key], answers[key] - {None}
        acknowledged, said = None in answers[key], f"{key} {command.body}"
        if not answers[key]:
            yield Finding(f"never answered: {said}", command.sent)
        if acknowledged and not rows:
            yield Finding(f"acknowledged but not in the log: {said}", command.sent)
        if len(rows) > 1:
            yield Finding(f"in the log {len(rows)} times: {said}", command.sent)
        if refusals and rows:
            yield Finding(f"refused but in the log: {said} {refusals}", command.sent)
        if rows and not is_as_sent(command, rows[0]):
            yield Finding(f"stored otherwise than it was sent: {said}, {rows[0]}", command.sent)
        evidence.counts["commands acknowledged" if acknowledged else "commands refused"] += 1


def _answers(evidence):
    """For each command, its refusals and None for a yes: on the wire, and as the client told."""
    answers = defaultdict(set)
    for command in evidence.record.commands:
        if command.answered is not None:
            answers[f"{command.visitor}:{command.id}"].add(command.refusal)
    for frame, reply in evidence.received("reply"):
        if reply["retry"]:
            evidence.counts["replies that asked for a retry"] += 1
        else:
            answers[f"{frame.visitor}:{reply['id']}"].add(reply["refusal"])
    return answers


def _is_as_sent(evidence, command, row):
    before, body, by = evidence.moments[row.sequence - 1], command.body, command.visitor
    match body["type"]:
        case "act":
            move = {"action": body["action"], "timed_out": False}
            return (row.body, before.turn, before.to_act) == (move, body["turn"], by)
        case "say":
            return row.kind == "Said" and (row.body["player"], row.body["text"]) == (
                by,
                body["text"],
            )
        case "sit_out":
            return row.body == {"player": by, "out": body["out"]}
        case "run":
            return (body["step"], row.body) == ("end", {"status": "ending"})
    return False
