"""A hand as one viewer's message. Cards come from that viewer's view and from nowhere else."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from doorcard.cards import CARDS, Card
from doorcard.engine import ActionKind, Outcome, View
from doorcard.history.commentary import Commentary, costs_all, grouped, in_words
from doorcard.protocol.messages import HandState
from doorcard.table.events import DealtIn

RESULT = 8
"""The ``street`` of the story's lines about the showdown and the payout."""
_CARD_TEXT: dict[Card | None, str | None] = {None: None, **{card: str(card) for card in CARDS}}


def hand_state(
    view: View,
    dealt_in: Sequence[DealtIn],
    number: int,
    *,
    seen_cards: bool = True,
    money: Callable[[int], str] = grouped,
    with_story: bool = True,
) -> HandState:
    """Builds the message afresh. ``Broadcast`` caches the same parts; a test holds them equal."""
    commentary = Commentary(view, [dealt.name for dealt in dealt_in], view.seat, money)
    own = {
        "your_seat": None if view.seat is None else dealt_in[view.seat].seat,
        "choices": choices(view, money),
        "to_call": view.to_call,
        "holding": holding(view),
        "seats": seats_in_hand(view, dealt_in, seen_cards),
        "story": _story(commentary) if with_story else [],
    }
    return HandState.model_validate(shared_part(view, dealt_in, number) | own)


def _story(commentary: Commentary) -> list[dict[str, object]]:
    parts = [(int(street), commentary.street(street)) for street in commentary.view.streets]
    return [
        {"street": street, "kind": line.kind, "text": line.text}
        for street, lines in (*parts, (RESULT, commentary.result()))
        for line in lines
    ]


def shared_part(view: View, dealt_in: Sequence[DealtIn], number: int) -> dict[str, object]:
    """The fields of a HandState that are the same in every view."""
    pots = [pot.chips for pot in view.pots]
    return {
        "number": number,
        "game": view.rules.game.name,
        "stakes": view.stakes,
        "street": int(view.street),
        "over": view.outcome is not None,
        "community": None if view.community is None else str(view.community),
        "pot": sum(pots) + sum(view.bets),
        "pots": pots,
        "to_act": None if view.to_act is None else dealt_in[view.to_act].seat,
    }


def choices(view: View, money: Callable[[int], str] = grouped) -> list[dict[str, object]]:
    return [
        {
            "action": str(action),
            "kind": action.kind.value,
            "label": in_words(action, money).capitalize(),
            "all_in": costs_all(action, view),
        }
        for action in view.legal_actions
    ]


def holding(view: View) -> str:
    return view.holding if view.seat in view.in_hand else ""


def cards_of(view: View, seat: int) -> list[str | None]:
    return [_CARD_TEXT[card] for card in view.cards[seat]]


def seats_in_hand(
    view: View, dealt_in: Sequence[DealtIn], seen_cards: bool
) -> list[dict[str, object]]:
    # A seat shows its move on this street. From earlier streets it shows only a fold, or the
    # hand's latest move.
    street, fold, last = view.street, ActionKind.FOLD, view.moves[-1] if view.moves else None
    latest = {
        m.seat: m for m in view.moves if m.street == street or m.action.kind is fold or m is last
    }
    layout = view.rules.game.deal.layout
    seats: list[dict[str, object]] = []
    for seat, dealt in enumerate(dealt_in):
        folded = seat not in view.in_hand
        hidden = folded and not seen_cards and seat != view.seat
        move, cards = latest.get(seat), view.cards[seat]
        seats.append(
            {
                "seat": dealt.seat,
                "player": dealt.id,
                "name": dealt.name,
                "cards": [None] * len(cards) if hidden else cards_of(view, seat),
                "face_up": layout(cards).is_up[: len(cards)],
                "folded": folded,
                "all_in": not folded and not view.stacks[seat],
                "bet": view.bets[seat],
                "last_action": str(move.action.kind) if move else "",
                "last_action_street": int(move.street) if move else 0,
                **(_result(view.outcome, seat, bool(view.mucked)) if view.outcome else _NO_RESULT),
            }
        )
    return seats


_NO_RESULT: dict[str, object] = {"shows": "", "winning_cards": (), "won": 0, "net": None}


def _result(outcome: Outcome, seat: int, others_mucked: bool) -> dict[str, object]:
    sides = {award.side for award in outcome.awards if seat in award.winners}
    shown = [hand for hand in outcome.shown if hand.seat == seat]
    # An award names one winner's five cards; tied winners each have their own.
    winning = [
        card
        for hand in shown
        for side, rank in (("high", hand.high), ("low", hand.low), ("spade", hand.spade))
        if rank and (side in sides or (others_mucked and None in sides))
        for card in rank.cards
    ]
    return {
        "shows": str(shown[0]) if shown else "",
        "winning_cards": [str(card) for card in dict.fromkeys(winning)],
        "won": outcome.winnings[seat],
        "net": outcome.net[seat],
    }
