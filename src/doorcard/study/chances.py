"""Each player's chances, from the cards that one viewer has seen."""

from __future__ import annotations

from doorcard.cards import format_cards
from doorcard.engine import Street, View


def chances(view: View, street: Street, effort: float) -> tuple[dict[int, float], bool]:
    """Each seat's share as a street was dealt, and whether the shares are exact."""
    from doorcard.odds import equity

    out = {m.seat for m in view.moves if m.action.kind == "fold" and m.street < street}
    if view.to_act is None and view.outcome is None:
        out = set(range(len(view.cards))).difference(view.in_hand)
    seats = [seat for seat in range(len(view.cards)) if seat not in out]
    # A folded card that nobody saw is unknown, but it does shorten the deck.
    dead = format_cards(card for seat in out for card in view.cards[seat])
    hands = [format_cards(view.cards[seat][:street]) for seat in seats]
    shared = view.community if street is Street.SEVENTH else None
    game = view.rules.game.name
    found = equity(
        hands, dead, game, community=shared, precision=0.003, seed=0, threads=1, effort=effort
    )
    return dict(zip(seats, found.shares, strict=True)), found.exact
