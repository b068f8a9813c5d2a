"""Pieces together each seat's cards from a record's deals and shows."""

from __future__ import annotations

from doorcard.cards import Card, Deck, Holding, known
from doorcard.history.record import HistoryError, Record, Verb


def deck_of(record: Record) -> Deck:
    holdings: list[list[Card | None]] = [[] for _ in record.players]
    community, dealt = None, set()
    for step in record.steps:
        holding = holdings[step.seat]
        if step.verb is Verb.DEAL:
            fresh = known(step.cards)
            holding += step.cards
            if len(holding) > (most := record.full_rules.game.deal.max_cards):
                raise HistoryError(f"{step.place}: a player gets at most {most} cards.")
        elif step.verb is Verb.DEAL_COMMUNITY:
            fresh = known(step.cards)
            if len(fresh) != 1 or len(step.cards) != 1 or community is not None:
                raise HistoryError(f"{step.place}: stud has one community card, face up.")
            community = fresh[0]
        elif step.verb is Verb.SHOW:
            fresh = tuple(c for c in known(step.cards) if c not in holding and c != community)
            player = record.players[step.seat]
            if len(step.cards) > len(holding) + (community is not None):
                raise HistoryError(
                    f"{step.place}: {player} shows {len(step.cards)} cards, "
                    f"but the record has dealt them {len(holding)}."
                )
            if len(fresh) > holding.count(None):
                raise HistoryError(f"{step.place}: {player} was not dealt {fresh[-1]}.")
            _turn_up(holding, fresh, step.cards)
        else:
            continue
        for card in fresh:
            if card in dealt:
                raise HistoryError(f"{step.place}: {card} is dealt twice.")
            dealt.add(card)
    return Deck.recorded(holdings, community)


def _turn_up(holding: list[Card | None], fresh: tuple[Card, ...], shown: Holding) -> None:
    """Cards may be shown in any order. Each fills its own position if unknown, or the first gap."""
    gaps = [place for place, card in enumerate(holding) if card is None]
    for card in sorted(fresh, key=lambda card: shown.index(card) not in gaps):
        place = shown.index(card) if shown.index(card) in gaps else gaps[0]
        gaps.remove(place)
        holding[place] = card
