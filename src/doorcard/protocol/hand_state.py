"""A hand as one viewer's message. Cards come from that viewer's view and from nowhere else."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from doorcard.cards import CARDS, Card
from doorcard.cards.card import RANKS
from doorcard.engine import Action, Outcome, View
from doorcard.history.commentary import Commentary, Line, costs_all, grouped, in_words
from doorcard.history.wild_words import (
    holding_in_words,
    stand_ins,
    wild_change,
    wild_now,
    wild_ranks_of,
)
from doorcard.protocol.game_links import rules_page
from doorcard.protocol.messages import HandState
from doorcard.table.events import DealtIn

Columns: TypeAlias = dict[str, Sequence[Any]]
"""Fields of SeatInHand, each with its value for every seat."""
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
    columns = (
        seat_names(dealt_in) | seat_cards(view, seen_cards) | seat_bets(view) | seat_results(view)
    )
    own = {
        "your_seat": None if view.seat is None else dealt_in[view.seat].seat,
        "choices": choices(view, money),
        "to_call": view.to_call,
        "holding": holding(view),
        **wild_part(view),
        "seats": [
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        ],
        "story": _story(commentary) if with_story else [],
    }
    return HandState.model_validate(heading(view, number) | progress(view, dealt_in) | own)


def _story(commentary: Commentary) -> list[dict[str, object]]:
    parts = [(street, commentary.street(street)) for street in commentary.view.streets]
    told = (*parts, (RESULT, commentary.result()))
    return [story_line(street, line) for street, lines in told for line in lines]


def story_line(street: int, line: Line) -> dict[str, object]:
    return {"street": int(street), "kind": line.kind, "text": line.text}


def heading(view: View, number: int) -> dict[str, object]:
    """The fields of a HandState that are fixed at the deal."""
    return {
        "number": number,
        "game": view.rules.game.name,
        "title": view.rules.game.title,
        "rules_page": rules_page(view.rules.game, view.rules.name),
        "stakes": view.stakes,
    }


def progress(view: View, dealt_in: Sequence[DealtIn]) -> dict[str, object]:
    """The other fields that are the same in every view."""
    pots = [pot.chips for pot in view.pots]
    return {
        "street": int(view.street),
        "over": view.outcome is not None,
        "community": _CARD_TEXT[view.community],
        "pot": sum(pots) + sum(view.bets),
        "pots": pots,
        "to_act": None if view.to_act is None else dealt_in[view.to_act].seat,
    }


def choices(view: View, money: Callable[[int], str] = grouped) -> list[dict[str, object]]:
    return [choice(action, costs_all(action, view), money) for action in view.legal_actions]


def choice(
    action: Action, all_in: bool, money: Callable[[int], str] = grouped
) -> dict[str, object]:
    label = in_words(action, money).capitalize()
    return {"action": str(action), "kind": action.kind.value, "label": label, "all_in": all_in}


def holding(view: View) -> str:
    return holding_in_words(view) if view.seat in view.in_hand else ""


def wild_part(view: View) -> dict[str, object]:
    return {"wild": wild_now(view), "wild_change": wild_change(view)}


def wild_marks(view: View, seat: int) -> str:
    return "".join([RANKS[rank] for rank in sorted(wild_ranks_of(view, seat))])


def cards_of(view: View, seat: int) -> list[str | None]:
    return [_CARD_TEXT[card] for card in view.cards[seat]]


def seat_names(dealt_in: Sequence[DealtIn]) -> Columns:
    return {
        "seat": [dealt.seat for dealt in dealt_in],
        "player": [dealt.id for dealt in dealt_in],
        "name": [dealt.name for dealt in dealt_in],
    }


def seat_cards(view: View, seen_cards: bool) -> Columns:
    game, seats = view.rules.game, range(len(view.cards))
    remembered = seats if seen_cards else (*view.in_hand, view.seat)
    return {
        "cards": [
            cards_of(view, seat) if seat in remembered else [None] * len(view.cards[seat])
            for seat in seats
        ],
        "wild": [wild_marks(view, seat) for seat in seats] if game.wild else [""] * len(seats),
        "face_up": [game.deal.layout(cards).is_up[: len(cards)] for cards in view.cards],
    }


def seat_bets(view: View) -> Columns:
    # A seat shows its move on this street. From earlier streets it shows only a fold, or the
    # hand's latest move.
    seats, in_hand = range(len(view.cards)), view.in_hand
    kinds, streets = [""] * len(seats), [0] * len(seats)
    for seat, move in {move.seat: move for move in view.moves}.items():
        if move.street is view.street or seat not in in_hand or move is view.moves[-1]:
            kinds[seat], streets[seat] = str(move.action.kind), int(move.street)
    return {
        "folded": [seat not in in_hand for seat in seats],
        "all_in": [not view.stacks[seat] and seat in in_hand for seat in seats],
        "bet": view.bets,
        "last_action": kinds,
        "last_action_street": streets,
    }


def seat_results(view: View) -> Columns:
    outcome, seats = view.outcome, range(len(view.cards))
    rows = [_result(view, outcome, seat) if outcome else _NO_RESULT for seat in seats]
    return {field: [row[field] for row in rows] for field in _NO_RESULT}


_NO_RESULT: dict[str, object] = {
    "shows": "",
    "winning_cards": [],
    "stands_for": {},
    "won": 0,
    "net": None,
}


def _result(view: View, outcome: Outcome, seat: int) -> dict[str, object]:
    sides = {award.side for award in outcome.awards if seat in award.winners}
    shown = [hand for hand in outcome.shown if hand.seat == seat]
    ranks = {
        half.side: rank
        for hand in shown
        for half in view.rules.game.halves
        if (rank := hand.rank(half.side))
    }
    # An award names one winner's five cards; tied winners each have their own.
    winning = [r for side, r in ranks.items() if side in sides or (view.mucked and None in sides)]
    stands_for: dict[str, str] = {}
    for rank in winning or ranks.values():
        for card, played in stand_ins(view, seat, rank).items():
            if RANKS[played] not in (so_far := stands_for.get(str(card), "")):
                stands_for[str(card)] = so_far + RANKS[played]
    return {
        "shows": str(shown[0]) if shown else "",
        "winning_cards": [*dict.fromkeys(str(card) for rank in winning for card in rank.cards)],
        "stands_for": stands_for,
        "won": outcome.winnings[seat],
        "net": outcome.net[seat],
    }
