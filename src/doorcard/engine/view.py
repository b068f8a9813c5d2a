"""What one seat may know."""

from __future__ import annotations

from dataclasses import dataclass, replace
from operator import sub

from doorcard.cards import Card, Holding, known
from doorcard.engine.actions import FOLD, Action, Move
from doorcard.engine.pots import Pot, build_pots, uncalled
from doorcard.engine.rules import Rules
from doorcard.engine.showdown import Outcome, Shown
from doorcard.engine.stakes import Stakes
from doorcard.engine.streets import Street


@dataclass(frozen=True, slots=True)
class View:
    """A hand as one seat sees it. Tuples with an entry for every seat are indexed by seat."""

    seat: int | None
    """Whose view it is; None for a spectator."""
    rules: Rules
    stakes: Stakes
    street: Street
    cards: tuple[Holding, ...]
    """Every seat's cards, folded seats too, with None for each card that this seat cannot see."""
    community: Card | None
    starting_stacks: tuple[int, ...]
    stacks: tuple[int, ...]
    """Chips behind. Winnings are not added: those are in the outcome."""
    bets: tuple[int, ...]
    """What each seat has put in during this round."""
    price: int
    in_hand: tuple[int, ...]
    to_act: int | None
    legal_actions: tuple[Action, ...]
    """This seat's choices; none unless it is to act."""
    moves: tuple[Move, ...]
    mucked: tuple[int, ...]
    turned_up: tuple[int, ...]
    """The seats whose down cards everyone has seen."""
    outcome: Outcome | None

    @property
    def streets(self) -> tuple[Street, ...]:
        """The streets dealt so far."""
        return tuple(street for street in self.rules.game.streets if street <= self.street)

    @property
    def own_cards(self) -> tuple[Card, ...]:
        """The cards that play in this seat's hand, the community card included."""
        return () if self.seat is None else known((*self.cards[self.seat], self.community))

    @property
    def opponents(self) -> tuple[int, ...]:
        """The other seats still in the hand."""
        return tuple(seat for seat in self.in_hand if seat != self.seat)

    @property
    def folded_cards(self) -> tuple[Card, ...]:
        """The up cards of the players who have folded."""
        folded = (seat for seat in range(len(self.cards)) if seat not in self.in_hand)
        return tuple(card for seat in folded for card in self.showing(seat))

    @property
    def seen_cards(self) -> tuple[Card, ...]:
        """Every card that this seat has seen, its own too."""
        return known((*(card for cards in self.cards for card in cards), self.community))

    @property
    def put_in(self) -> tuple[int, ...]:
        """What each seat has put in during the hand, ante included."""
        return tuple(map(sub, self.starting_stacks, self.stacks))

    @property
    def pot(self) -> int:
        """All the chips put in so far, this round's bets included."""
        return sum(self.starting_stacks) - sum(self.stacks)

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and any side pots, without the bets of a round that is still open."""
        outside = uncalled(self.put_in) if self.to_act is None else self.bets
        return build_pots(list(map(sub, self.put_in, outside)), self.in_hand)

    @property
    def to_call(self) -> int:
        """What it costs this seat to stay in."""
        return 0 if self.seat is None else self.to_call_for(self.seat)

    def to_call_for(self, seat: int) -> int:
        return min(self.price - self.bets[seat], self.stacks[seat]) if seat in self.in_hand else 0

    def dealt_to(self, street: Street) -> list[int]:
        """The seats that were still in when a street was dealt."""
        out = {m.seat for m in self.moves if m.street < street and m.action == FOLD}
        return [seat for seat in range(len(self.cards)) if seat not in out]

    def as_dealt(self, street: Street) -> View:
        """A finished all-in, with its cards run out only as far as ``street``."""
        so_far = tuple(self.rules.game.deal.until(cards, street) for cards in self.cards)
        return replace(self, street=street, cards=so_far, community=None, outcome=None)

    def before_turning_up(self, street: Street) -> View:
        """A finished all-in as it stood when the betting ended on ``street``, still face down."""
        view = self.as_dealt(street) if street < self.street else self
        face_down = self.rules.game.deal.face_down
        cards = (each if n == self.seat else face_down(each) for n, each in enumerate(view.cards))
        return replace(view, cards=tuple(cards), turned_up=(), outcome=None)

    def showing(self, seat: int) -> tuple[Card, ...]:
        """A seat's up cards."""
        return known(self.rules.game.deal.up_cards(self.cards[seat]))

    @property
    def wild_ranks(self) -> frozenset[int]:
        """The ranks that are wild now for this seat; for a spectator, those wild for everyone."""
        return self.rules.game.wild_ranks(self.cards, self.community, self.seat)

    @property
    def holding(self) -> str:
        """What this seat holds so far, in words; empty for a spectator."""
        if self.seat is None or not self.own_cards:
            return ""
        hand = Shown.of(self.rules.game, self.cards, self.community, self.seat)
        return hand.in_words(is_draw=len(self.own_cards) < 5)
