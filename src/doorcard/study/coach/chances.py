"""Each player's chances, from the cards that one viewer has seen."""

from __future__ import annotations

from collections.abc import Sequence

from doorcard.cards import format_cards
from doorcard.engine import Street, View


def chances(
    view: View, street: Street, seats: Sequence[int], effort: float
) -> tuple[dict[int, float], bool]:
    """These seats' shares with their cards up to a street, and whether the shares are exact."""
    from doorcard.odds import equity

    game = view.rules.game
    out = [seat for seat in range(len(view.cards)) if seat not in seats]
    # A folded card that nobody saw is unknown, but it does shorten the deck.
    dead = format_cards(card for seat in out for card in view.cards[seat])
    hands = [format_cards(game.deal.until(view.cards[seat], street)) for seat in seats]
    shared = view.community if street is game.streets[-1] else None
    found = equity(
        hands, dead, game, community=shared, precision=0.003, seed=0, threads=1, effort=effort
    )
    return dict(zip(seats, found.shares, strict=True)), found.exact
