"""An engine view as a message, and back, for a bot or a screen on another machine.

Seats here are the hand's: only those dealt in are counted, in the order of ``HandState.seats``.
"""

from __future__ import annotations

from dataclasses import replace

from pydantic import BaseModel

from doorcard.cards import Card, HandRank, parse_holding
from doorcard.engine import Action, Award, Move, Outcome, Pot, Rules, Shown, Stakes, Street, View
from doorcard.engine.halves import Side
from doorcard.engine.stored_rules import stored_rules
from doorcard.table import Table


class MoveMade(BaseModel):
    street: int
    seat: int
    action: str


class PotPlayedFor(BaseModel):
    chips: int
    seats: list[int]


class PotAwarded(BaseModel):
    pot: int
    side: Side | None
    winners: list[int]
    shares: list[int]
    rank: list[str] | None
    """The five cards that won, here and wherever a hand is ranked."""
    runner_up: list[str] | None


class HandShown(BaseModel):
    seat: int
    high: list[str] | None
    low: list[str] | None
    spade: list[str] | None = None


class HandOutcome(BaseModel):
    net: list[int]
    returned: list[int]
    pots: list[PotPlayedFor]
    awards: list[PotAwarded]
    shown: list[HandShown]


class SeatView(BaseModel):
    seat: int | None
    rules: str
    game: str
    full_rules: Rules | None = None
    """The whole value that ``rules`` and ``game`` name. Version 1 did not send it."""
    stakes: Stakes
    street: int
    cards: list[list[str | None]]
    community: str | None
    starting_stacks: list[int]
    stacks: list[int]
    bets: list[int]
    price: int
    in_hand: list[int]
    to_act: int | None
    legal_actions: list[str]
    moves: list[MoveMade]
    mucked: list[int]
    turned_up: list[int]
    outcome: HandOutcome | None


def view_of(table: Table, visitor: str) -> SeatView | None:
    view = table.view(visitor)
    return None if view is None else seat_view(view, seen_cards=table.settings.seen_cards)


def seat_view(view: View, *, seen_cards: bool = True) -> SeatView:
    # Where an up card makes a rank wild, it goes on mattering after its owner has folded.
    keeps_all = seen_cards or view.rules.game.wild.follow
    remembered = range(len(view.cards)) if keeps_all else (*view.in_hand, view.seat)
    return SeatView(
        seat=view.seat,
        rules=view.rules.name,
        game=view.rules.game.name,
        full_rules=view.rules,
        stakes=view.stakes,
        street=view.street,
        cards=[
            [str(card) if card and seat in remembered else None for card in cards]
            for seat, cards in enumerate(view.cards)
        ],
        community=str(view.community) if view.community else None,
        starting_stacks=list(view.starting_stacks),
        stacks=list(view.stacks),
        bets=list(view.bets),
        price=view.price,
        in_hand=list(view.in_hand),
        to_act=view.to_act,
        legal_actions=[str(action) for action in view.legal_actions],
        moves=[MoveMade(street=m.street, seat=m.seat, action=str(m.action)) for m in view.moves],
        mucked=list(view.mucked),
        turned_up=list(view.turned_up),
        outcome=_hand_outcome(view.outcome) if view.outcome else None,
    )


def engine_view(sent: SeatView) -> View:
    """Raises ValueError for a card, an action or a rule set that this version does not know."""
    view = View(
        seat=sent.seat,
        rules=stored_rules(sent.rules, sent.game, sent.full_rules),
        stakes=sent.stakes,
        street=Street(sent.street),
        cards=tuple(parse_holding(" ".join(c or "??" for c in cards)) for cards in sent.cards),
        community=Card.parse(sent.community) if sent.community else None,
        starting_stacks=tuple(sent.starting_stacks),
        stacks=tuple(sent.stacks),
        bets=tuple(sent.bets),
        price=sent.price,
        in_hand=tuple(sent.in_hand),
        to_act=sent.to_act,
        legal_actions=tuple(map(Action.parse, sent.legal_actions)),
        moves=tuple(Move(Street(m.street), m.seat, Action.parse(m.action)) for m in sent.moves),
        mucked=tuple(sent.mucked),
        turned_up=tuple(sent.turned_up),
        outcome=None,
    )
    return replace(view, outcome=_engine_outcome(sent.outcome, view)) if sent.outcome else view


def _hand_outcome(outcome: Outcome) -> HandOutcome:
    return HandOutcome(
        net=list(outcome.net),
        returned=list(outcome.returned),
        pots=[PotPlayedFor(chips=pot.chips, seats=list(pot.seats)) for pot in outcome.pots],
        awards=[
            PotAwarded(
                pot=award.pot,
                side=award.side,
                winners=list(award.winners),
                shares=list(award.shares),
                rank=_five_cards(award.rank),
                runner_up=_five_cards(award.runner_up),
            )
            for award in outcome.awards
        ],
        shown=[
            HandShown(
                seat=hand.seat,
                high=_five_cards(hand.high),
                low=_five_cards(hand.low),
                spade=_five_cards(hand.spade),
            )
            for hand in outcome.shown
        ],
    )


def _engine_outcome(sent: HandOutcome, view: View) -> Outcome:
    """The game ranks the shown hands again, since five cards alone do not say which were wild."""
    game = view.rules.game
    shown = tuple(Shown.of(game, view.cards, view.community, hand.seat) for hand in sent.shown)
    return Outcome(
        net=tuple(sent.net),
        returned=tuple(sent.returned),
        pots=tuple(Pot(pot.chips, tuple(pot.seats)) for pot in sent.pots),
        awards=tuple(_engine_award(award, shown) for award in sent.awards),
        shown=shown,
    )


def _engine_award(sent: PotAwarded, shown: tuple[Shown, ...]) -> Award:
    rivals = [hand.rank(sent.side) for hand in shown if sent.side]
    best, next_best = (
        next((rank for rank in rivals if _five_cards(rank) == five), None)
        for five in (sent.rank, sent.runner_up)
    )
    return Award(sent.pot, sent.side, tuple(sent.winners), tuple(sent.shares), best, next_best)


def _five_cards(rank: HandRank | None) -> list[str] | None:
    return None if rank is None else [str(card) for card in rank.cards]
