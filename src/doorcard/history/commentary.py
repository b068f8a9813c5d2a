"""A hand in words: what happened, and why. It reads only a view, so it reveals no hidden card."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from doorcard.cards import known
from doorcard.cards.card import SUIT_NAMES
from doorcard.cards.rank import hyphenated
from doorcard.engine import Action, ActionKind, Award, Outcome, Street, View
from doorcard.engine.order import could_be_first, first_by_cards
from doorcard.history.wild_words import hand_in_words, listed, stand_ins_in_words, wild_lines

_VERBS = {
    ActionKind.BRING_IN: "post",
    ActionKind.COMPLETE: "complete to",
    ActionKind.RAISE: "raise to",
}


def grouped(amount: int) -> str:
    return f"{amount:,}"


class Line(NamedTuple):
    kind: Literal["reason", "wild", "move", "shown", "award"]
    text: str


@dataclass(frozen=True, slots=True)
class Commentary:
    view: View
    names: Sequence[str]
    you: int | None = None
    """The seat to speak to as "you"."""
    money: Callable[[int], str] = grouped

    def street(self, street: Street) -> list[Line]:
        """A street so far: who starts and why, then the betting."""
        moves = [self.move(n) for n, move in enumerate(self.view.moves) if move.street == street]
        return self.before_betting(street) + moves

    def before_betting(self, street: Street) -> list[Line]:
        """What a street's cards changed, and who starts and why."""
        lines = [Line("reason", text) for text in self._unusual_cards(street)]
        lines += [Line("wild", text) for text in wild_lines(self.view, street)]
        return lines + [Line("reason", text) for text in self._opening(street)]

    def move(self, number: int) -> Line:
        _, seat, (kind, amount) = self.view.moves[number]
        text = self._does(seat, _VERBS.get(kind, kind))
        text += f" {self.money(amount)}" if amount else ""
        return Line("move", f"{text}, all-in" if went_all_in(self.view, number) else text)

    def reasons(self, street: Street) -> Iterator[str]:
        return (line.text for line in self.before_betting(street))

    def _opening(self, street: Street) -> Iterator[str]:
        view, game = self.view, self.view.rules.game
        movers = (move.seat for move in view.moves if move.street == street)
        first = next(movers, view.to_act if street == view.street else None)
        if first is None:
            return
        yield self._why_first(street, first)
        if (
            game.allows_double_bet(street, view.cards)
            and game.deal.by_street[street].bet == "small"
        ):
            small, big = self.money(view.stakes.small_bet), self.money(view.stakes.big_bet)
            yield f"Pair showing: you may bet {small} or {big}"

    def result(self) -> list[Line]:
        """The showdown and the payout; nothing while the hand goes on.

        An award reads "who wins what: why". The reason holds no colon and no player's name, so a
        screen that is short of room can drop all that follows the last colon.
        """
        outcome = self.view.outcome
        if outcome is None:
            return []
        verb = "hold" if self.view.mucked else "show"
        lines = [
            Line("shown", f"{self._does(hand.seat, verb)} {hand_in_words(self.view, hand)}")
            for hand in outcome.shown
        ]
        lines += [Line("shown", self._does(seat, "muck")) for seat in self.view.mucked]
        lines += [
            Line("move", f"{self._does(seat, 'take back')} {self.money(chips)}, uncalled")
            for seat, chips in enumerate(outcome.returned)
            if chips
        ]
        # Pots that one hand wins in the same way share a line.
        won: dict[object, list[Award]] = {}
        for award in outcome.awards:
            how = self._half(award, outcome) if award.rank else self._why(award, outcome)
            won.setdefault((how, award.winners), []).append(award)
        return lines + [Line("award", self._award(awards, outcome)) for awards in won.values()]

    def _unusual_cards(self, street: Street) -> Iterator[str]:
        view, game, deal = self.view, self.view.rules.game, self.view.rules.game.deal
        if street is game.streets[-1] and view.community is not None:
            yield f"The deck is short: {view.community.label} is a community card for everyone"
        for seat, cards in enumerate(view.cards if deal.extra_card_for else ()):
            for card in known(deal.dealt_on(deal.face_down(cards), street)):
                if deal.earns_extra_card(card):
                    yield f"{self._does(seat, 'get')} an extra down card for {card.label}"

    def _why_first(self, street: Street, first: int) -> str:
        view, game = self.view, self.view.rules.game
        seats = view.dealt_to(street)
        does = self._does(first, "bring in" if street is game.streets[0] else "open")
        if any(None in game.deal.up_cards(view.cards[seat], street) for seat in seats):
            return f"{does}: not every up card was recorded"
        tied = could_be_first(view.rules, street, view.cards, seats)
        owner = first if first in tied else first_by_cards(view.rules, street, view.cards, seats)
        why = self._deciding_cards(street, owner, seats)
        if owner != first:
            return f"{does}: {why}, but {self._does(owner, 'be')} all-in"
        if len(tied) > 1:
            why += " (a tie: first seat)" if first == tied[0] else " (a tie)"
        return f"{does}: {why}"

    def _deciding_cards(self, street: Street, owner: int, seats: list[int]) -> str:
        rules, lowball = self.view.rules, self.view.rules.game.is_lowball
        up_cards = rules.game.deal.up_cards
        boards = {seat: known(up_cards(self.view.cards[seat], street)) for seat in seats}
        board = boards.pop(owner)
        if street is rules.game.streets[0]:
            card, others = board[0], [other[0] for other in boards.values()]
            claim = f"{card.label} is the {'highest' if lowball else 'lowest'} door card"
        elif rules.high_card_opens:
            card, others = max(board), [max(other) for other in boards.values()]
            claim = f"{card.label} is the highest up card"
        else:
            rank = rules.game.rank_showing(board)
            showing = str(rank) if rank.category else hyphenated(rank.ranks)
            return f"{showing} is the {'lowest' if lowball else 'best'} hand showing"
        rivals = [other for other in others if other.rank == card.rank]
        if rivals:
            side = "above" if card > rivals[0] else "below"
            claim += f" ({SUIT_NAMES[card.suit]} rank {side} {SUIT_NAMES[rivals[0].suit]})"
        return claim

    def _award(self, awards: list[Award], outcome: Outcome) -> str:
        award = awards[0]
        pots = _pots([each.pot for each in awards], len(outcome.pots))
        half = self._half(award, outcome)
        part = ", ".join(filter(None, [pots, half]))
        prize = self.money(sum(each.chips for each in awards)) + (f" ({part})" if part else "")
        shown = (hand for hand in outcome.shown if hand.seat in award.winners)
        if hand := award.rank or next(shown, None):
            prize += f" with {hand}"
        if len(award.winners) == 1:
            return f"{self._does(award.winners[0], 'win')} {prize}: {self._why(award, outcome)}"
        shares = [sum(each) for each in zip(*(a.shares for a in awards), strict=True)]
        paid = zip(award.winners, shares, strict=True)
        if lucky := [self._name(seat) for seat, share in paid if share > min(shares)]:
            prize += f"; odd chip to {' and '.join(lucky)}"
        return f"{listed(list(map(self._name, award.winners)))} split {prize}: a tie"

    def _half(self, award: Award, outcome: Outcome) -> str:
        """Which half of its pot an award is. One pot can have a low when the next has none."""
        halves = self.view.rules.game.halves
        if not award.side or len(halves) == 1:
            return ""
        is_split = sum(each.pot == award.pot for each in outcome.awards) > 1
        return f"{award.side} half" if is_split else f"no {halves[1].side}"

    def _why(self, award: Award, outcome: Outcome) -> str:
        if award.rank is not None:
            wild = stand_ins_in_words(self.view, award.winners[0], award.rank)
            return f"with {wild}, {award.why}" if wild else award.why
        if rivals := len(outcome.pots[award.pot].seats) - 1:
            return f"the other {'hand was' if rivals == 1 else 'hands were'} mucked"
        return "everyone else folded" if len(self.view.in_hand) == 1 else "the others in it folded"

    def _name(self, seat: int) -> str:
        return "You" if seat == self.you else self.names[seat]

    def _does(self, seat: int, verb: str) -> str:
        if verb == "be":
            return "you are" if seat == self.you else f"{self.names[seat]} is"
        first, space, rest = verb.partition(" ")
        return f"{self._name(seat)} {first}{'' if seat == self.you else 's'}{space}{rest}"


def _pots(numbers: list[int], of: int) -> str:
    if len(numbers) == of:
        return "" if of == 1 else "both pots" if of == 2 else f"all {of} pots"
    sides = [str(number) for number in numbers if number]
    side = f"side pot{'s' * (len(sides) > 1)} {', '.join(sides)}" if sides else ""
    return " and ".join(filter(None, ["main pot" * (0 in numbers), side]))


def in_words(action: Action, money: Callable[[int], str] = grouped) -> str:
    """An action as a player would announce it: "raise to 10"."""
    verb = (
        "bring in" if action.kind is ActionKind.BRING_IN else _VERBS.get(action.kind, action.kind)
    )
    return f"{verb} {money(action.amount)}" if action.amount else verb


def costs_all(action: Action, view: View) -> bool:
    """Whether one of the choices of the seat to act would put it all-in."""
    assert view.to_act is not None
    cost = action.amount - (view.bets[view.to_act] if action.is_aggressive else 0)
    return cost == view.stacks[view.to_act]


def went_all_in(view: View, number: int) -> bool:
    """Whether a move put its player all-in: it is the last of a seat with no chips."""
    seat = view.moves[number].seat
    return not view.stacks[seat] and all(move.seat != seat for move in view.moves[number + 1 :])
