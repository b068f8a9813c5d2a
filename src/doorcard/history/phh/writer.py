"""From a record to PHH text."""

from __future__ import annotations

from datetime import UTC
from decimal import Decimal
from zoneinfo import ZoneInfo

import tomli_w

from doorcard.cards import format_cards
from doorcard.engine.stored_rules import rules_to_json
from doorcard.history.phh.document import Fields
from doorcard.history.phh.notation import CODES, variant_of
from doorcard.history.record import Record, Step, Verb


def dumps(record: Record) -> str:
    """A record as the text of a ``.phh`` file."""

    def chips(amount: int | None) -> int | Decimal:
        if amount is None:
            return Decimal("inf")
        return record.money(amount) if record.decimals else amount

    stakes = record.stakes
    fields: Fields = {
        "variant": variant_of(record.full_rules.game),
        "ante_trimming_status": True,
        "antes": [chips(stakes.ante)] * len(record.players),
        "bring_in": chips(stakes.bring_in),
        "small_bet": chips(stakes.small_bet),
        "big_bet": chips(stakes.big_bet),
        "starting_stacks": [chips(stack) for stack in record.stacks],
        "actions": [_action(step, record) for step in record.steps],
        "players": list(record.players),
        "hand": record.number,
        "_rules": record.rules,
        "_full_rules": rules_to_json(record.full_rules) if record.dealt_by_doorcard else None,
        "_bring_in_is_known": None if record.bring_in_is_known else False,
        "_seen_by": None if record.seen_by is None else record.seen_by + 1,
    }
    if record.unit != ("chips" if record.rules else "other chips"):
        fields["currency" if len(record.unit) == 3 and record.unit.isalpha() else "_unit"] = (
            record.unit
        )
    if tournament := record.tournament:
        fields |= {
            "event": tournament.name or f"Tournament #{tournament.public_number}",
            "level": tournament.level,
            "table": tournament.table,
            "seat_count": tournament.seat_count,
            "_tournament": tournament.public_number,
            "_absent": [seat + 1 for seat in record.absent] or None,
        }
    if record.net is not None:
        fields["finishing_stacks"] = [
            chips(None if stack is None else stack + net)
            for stack, net in zip(record.stacks, record.net, strict=True)
        ]
    if record.winnings is not None:
        fields["winnings"] = [chips(won) for won in record.winnings]
    if (at := record.played_at) is not None:
        # PHH names a zone as IANA does, and cannot say which of a repeated hour's times is meant.
        at = at if isinstance(at.tzinfo, ZoneInfo) and not at.fold else at.astimezone(UTC)
        fields |= {"year": at.year, "month": at.month, "day": at.day, "time_zone": str(at.tzinfo)}
        fields["time"] = at.time().replace(microsecond=0)
    return tomli_w.dumps({key: value for key, value in fields.items() if value is not None})


def _action(step: Step, record: Record) -> str:
    player, cards = f"p{step.seat + 1}", format_cards(step.cards, "")
    match step.verb:
        case Verb.DEAL:
            return f"d dh {player} {cards}"
        case Verb.DEAL_COMMUNITY:
            return f"d db {cards}"
        case Verb.BET_TO:
            return f"{player} cbr {record.money(step.amount)}"
        case Verb.SHOW:
            return f"{player} sm {cards or '-'}"
        case _:
            return f"{player} {CODES[step.verb]}"
