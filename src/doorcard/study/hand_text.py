"""A hand as plain text, for someone who is debugging a bot."""

from __future__ import annotations

from collections.abc import Iterator

from doorcard.cards import format_cards
from doorcard.engine import View


def hand_lines(view: View) -> Iterator[str]:
    """Every seat's cards, then the betting. Seats count from 0, as they do in the view."""
    for seat, cards in enumerate(view.cards):
        note = " (to act)" if seat == view.to_act else "" if seat in view.in_hand else " (folded)"
        yield f"seat {seat}: {format_cards(cards)}{note}"
    if view.community is not None:
        yield f"community card: {view.community}"
    for street in view.rules.game.streets:
        if moves := [f"seat {m.seat} {m.action}" for m in view.moves if m.street is street]:
            yield f"{street!s}: {', '.join(moves)}"
