"""When a table next moves by itself: a deal, a bot, a pick, a timeout, or an all-in's next card."""

from __future__ import annotations

from doorcard.table.state import Table

BOT_PAUSE = 0.6
NEW_STREET_PAUSE = 0.6
RUN_OUT_CARD = 2.0
UNCALLED_WIN = 3.5
SHOWDOWN = 6.0
EACH_FURTHER_AWARD = 1.5
PICK_SHOWN = 2.5
HOST_ABSENCE = 90.0
"""Seconds disconnected before the host's role is lent, or a lone player's seat can be taken."""
SEAT_KEPT = 60.0
"""Seconds that a free seat is kept for someone on the waiting list who is disconnected."""
ABSENT_TURN = 300.0
"""Seconds that a table with no clock waits for a disconnected player while others are there."""


def due(table: Table, pace: float = 1.0) -> float | None:
    """``pace`` scales the dealer's and the bots' pauses, never a player's clock."""
    if not table.is_live or table.is_held:
        return None
    pace = 0.0 if table.hurried else pace
    if table.is_running_out:
        return table.since + pace * RUN_OUT_CARD
    if (player := table.to_act) is not None:
        if player.bot:
            return table.since + pace * _bot_pause(table)
        return table.deadline
    if table.seating:
        return table.since + pace * _time_to_read(table)
    if not table.can_deal:
        return None
    read, order = table.since + pace * _time_to_read(table), table.order
    if (picker := table.picker) is not None:
        if picker.bot:
            return max(read - pace * PICK_SHOWN, order.since + pace * BOT_PAUSE)
        return table.deadline
    return max(read, order.since + pace * PICK_SHOWN) if order.pick else read


def _bot_pause(table: Table) -> float:
    """Uneven, like a person's, but made from public facts alone so that it is no tell."""
    hand = table.hand
    assert hand is not None
    unevenness = (7 * len(hand.moves) + 3 * table.hands_dealt) % 5 / 8
    new_street = not hand.moves or hand.moves[-1].street != hand.street
    return BOT_PAUSE + unevenness + (NEW_STREET_PAUSE if new_street else 0.0)


def _time_to_read(table: Table) -> float:
    outcome = table.hand.outcome if table.hand else None
    if outcome is None:
        return 0.0
    if not outcome.shown:
        return UNCALLED_WIN
    return SHOWDOWN + EACH_FURTHER_AWARD * (len(outcome.awards) - 1)
