"""Plays a record through the engine, which decides turn order, bet sizes and winners."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias

from doorcard.engine import (
    Action,
    ActionKind,
    Hand,
    IllegalActionError,
    SetupError,
    UnknownCardsError,
)
from doorcard.history.holdings import deck_of
from doorcard.history.payouts import checked_result
from doorcard.history.record import HistoryError, Record, Skipped, Step, Verb

_UNKNOWN_STACK = 10**24  # deep enough never to be all in
_BURNS_AND_LAST_CARD = 5
_HALF_BET = " (an all-in of less than half a bet is completed, not raised)"
_KINDS = {
    Verb.FOLD: (ActionKind.FOLD,),
    Verb.BRING_IN: (ActionKind.BRING_IN,),
    Verb.CHECK_OR_CALL: (ActionKind.CHECK, ActionKind.CALL),
}


@dataclass(frozen=True, slots=True)
class Replay:
    """A record that the engine has accepted."""

    record: Record
    hand: Hand
    """The finished hand, with every card that the record knows."""
    net: tuple[int, ...]
    """Each player's result after rake, in the record's units."""
    notes: tuple[str, ...]
    """Where the record departs from the rule set in a way that card rooms do."""
    turns: tuple[Hand, ...]
    """The hand as it stood before each move."""

    @property
    def rake(self) -> int:
        return -sum(self.net)

    def was_chosen(self, move: int) -> bool:
        """Whether a player made it. The dealer moves for dead hands, and the last live one."""
        if not (absent := self.record.absent):
            return True
        live = [seat for seat in self.turns[move].in_hand if seat not in absent]
        return len(live) > 1 and self.hand.moves[move].seat in live

    def river_is_unknown(self, seat: int) -> bool:
        """Whether the order of a seat's down cards is only a guess."""
        record = self.record
        has_river = len(self.hand.cards[seat]) == record.full_rules.game.deal.max_cards
        return record.down_cards_are_sorted and has_river and seat != record.seen_by

    @property
    def winnings(self) -> tuple[int, ...]:
        """What each player collected, after rake."""
        outcome = self.hand.outcome
        assert outcome is not None
        paid = zip(outcome.winnings, outcome.net, self.net, strict=True)
        return tuple(won - before_rake + net for won, before_rake, net in paid)


Found: TypeAlias = Replay | Skipped | HistoryError
"""What reading gives for each hand."""


def referee(record: Record) -> Replay:
    """Replay a record, or raise a HistoryError that names where it is wrong."""
    try:
        return _Referee(record).run()
    except (SetupError, UnknownCardsError) as error:
        raise HistoryError(str(error)) from None


class _Referee:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.notes: list[str] = []
        self.dealt = [0] * len(record.players)
        self.community_dealt = False
        self.shown: list[int] = []
        self.turns: list[Hand] = []
        self.rules = rules = record.full_rules
        deck = deck_of(record)
        if not record.dealt_by_doorcard:
            # Allow what some card room allows, and say so wherever the record makes use of it.
            held_back = _BURNS_AND_LAST_CARD if deck.community else 0
            rules = replace(rules, max_raises=4, cap_lifted_heads_up=True)
            rules = replace(rules, cards_held_back=held_back)
        stacks = [_UNKNOWN_STACK if stack is None else stack for stack in record.stacks]
        self.hand = Hand.deal(rules, record.stakes, stacks, deck)

    def run(self) -> Replay:
        for number, step in enumerate(self.record.steps, 1):
            try:
                self._apply(step)
            except HistoryError as error:
                raise HistoryError(f"{step.place or f'Step {number}'}: {error}") from None
        if (seat := self.hand.to_act) is not None:
            raise HistoryError(
                f"The record stops on {self.hand.street!s} with {self._name(seat)} still to act."
            )
        if missing := self._undealt():
            raise HistoryError(f"The record stops early: {missing}")
        self._show_down()
        net, notes = checked_result(self.record, self.hand)
        notes = list(dict.fromkeys([*self.notes, *notes]))
        return Replay(self.record, self.hand, net, tuple(notes), tuple(self.turns))

    def _apply(self, step: Step) -> None:
        hand, seat = self.hand, step.seat
        if step.verb is Verb.DEAL:
            self.dealt[seat] += len(step.cards)
            if self.dealt[seat] > len(hand.cards[seat]):
                raise HistoryError(f"{self._name(seat)} is not due a card: {self._state(seat)}.")
        elif step.verb is Verb.DEAL_COMMUNITY:
            self._deal_community()
        elif step.verb is Verb.SHOW:
            self.shown.append(seat)
        elif step.verb is Verb.MUCK:
            if seat in hand.in_hand and hand.to_act is not None:
                raise HistoryError(f"{self._name(seat)} cannot muck: {self._state(seat)}.")
            self._muck(seat)
        else:
            self._act(step)

    def _deal_community(self) -> None:
        hand = self.hand
        if hand.community is None:
            raise HistoryError("a community card comes only when the deck runs short at the river.")
        left = 52 - sum(map(len, hand.cards))
        if not self.record.dealt_by_doorcard and left >= len(hand.in_hand):
            self.notes.append("The river is a community card, as in rooms that burn cards.")
        self.community_dealt = True

    def _act(self, step: Step) -> None:
        name = self._name(step.seat)
        if step.seat != self.hand.to_act:
            self._follow_opener(step.seat)
        begins_street = not self.turns or self.turns[-1].street is not self.hand.street
        if begins_street and (missing := self._undealt()):
            raise HistoryError(missing)
        before, action = self.hand, self._action(step)
        if (
            action.is_aggressive
            and before.raises >= self.rules.max_raises
            and not self.record.dealt_by_doorcard
        ):
            self.notes.append(
                f"{name} raises past the three-raise cap on {before.street!s}, as some rooms allow."
            )
        self.turns.append(before)
        self.hand = before.apply(action)

    def _follow_opener(self, seat: int) -> None:
        before, name = self.hand, self._name(seat)
        refusal = HistoryError(f"{name} acts out of turn: {self._state(seat)}.")
        if self.record.dealt_by_doorcard:
            raise refusal
        try:
            self.hand = before.opened_by(seat)
        except IllegalActionError:
            raise refusal from None
        game = self.rules.game
        unknown = any(None in game.deal.up_cards(before.cards[other]) for other in before.in_hand)
        does = "brings in" if before.street is game.streets[0] else f"opens {before.street!s}"
        why = "an up card is unknown" if unknown else "the boards tie, and rooms differ on ties"
        self.notes.append(f"{name} {does} as recorded: {why}.")

    def _action(self, step: Step) -> Action:
        hand, money = self.hand, self.record.money
        legal = hand.legal_actions
        if step.verb is Verb.BET_TO:
            tried = f"make it {money(step.amount)}"
            callable_total = max(
                hand.stacks[seat] + hand.bets[seat] for seat in hand.in_hand if seat != step.seat
            )
            raises = [action for action in legal if action.is_aggressive]
            # An all-in bring-in may be written as a bet.
            for action in legal:
                if action.amount == step.amount and self._is_bet(action):
                    return action
            # Some recorders write a raise only as far as an opponent can call it.
            for action in raises:
                if action.amount > step.amount == callable_total:
                    return action
        else:
            kinds = _KINDS[step.verb]
            for action in legal:
                if action.kind in kinds and (
                    action.amount == step.amount or not step.amount_is_stated
                ):
                    return action
            tried = f"{kinds[-1]} {money(step.amount)}" if step.amount else " or ".join(kinds)
            tried = kinds[0] if step.amount_is_stated and not step.amount else tried
        over_a_short_all_in = legal[-1].kind is ActionKind.COMPLETE and any(
            move.action.is_aggressive for move in hand.moves if move.street is hand.street
        )
        choices = (f"{a.kind} {money(a.amount)}" if a.amount else a.kind for a in legal)
        raise HistoryError(
            f"{self._name(step.seat)} cannot {tried} on {hand.street!s}, "
            f"only {' or '.join(choices)}{_HALF_BET if over_a_short_all_in else ''}."
        )

    def _is_bet(self, action: Action) -> bool:
        hand = self.hand
        all_in = hand.to_act is not None and action.amount == hand.stacks[hand.to_act]
        return action.is_aggressive or (all_in and action.kind is ActionKind.BRING_IN)

    def _show_down(self) -> None:
        record = self.record
        # Without a stated result to check it against, a missing show may be a cut-off record.
        stated = record.net is not None or record.winnings is not None
        claimants = self.hand.claimants
        unknown = [seat for seat in claimants if None in self.hand.cards[seat]]
        if len(unknown) < len(claimants):
            for seat in unknown:
                if stated or seat in self.shown:
                    self.notes.append(f"{self._name(seat)} shows no whole hand, and so mucks.")
                    self._muck(seat)
        for seat in self.shown:
            if seat in self.hand.claimants or seat not in self.hand.in_hand:
                self.hand = self.hand.show(seat)

    def _muck(self, seat: int) -> None:
        # A winner who mucks after everyone else has given up has still won.
        if seat in self.hand.claimants and len(self.hand.claimants) > 1:
            self.hand = self.hand.muck(seat)

    def _undealt(self) -> str | None:
        hand = self.hand
        for seat, cards in enumerate(hand.cards):
            if self.dealt[seat] < len(cards):
                return f"{self._name(seat)} has {self.dealt[seat]} cards and needs {len(cards)}."
        cards = hand.cards[hand.in_hand[0]]
        shared = len(cards) < self.rules.game.deal.count(cards, hand.street)
        return "the community card is missing." if shared and not self.community_dealt else None

    def _state(self, seat: int) -> str:
        hand = self.hand
        if seat not in hand.in_hand:
            return "they have folded"
        if hand.to_act is None:
            return "the betting is over"
        return f"it is {self._name(hand.to_act)}'s turn on {hand.street!s}"

    def _name(self, seat: int) -> str:
        return self.record.players[seat]
