"""A game is a value: its deal, its wild cards, and what wins each half of the pot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from doorcard.cards import (
    Card,
    HandRank,
    Holding,
    known,
)
from doorcard.engine.deals import FIVE_CARD, MISSISSIPPI, SEVEN_CARD, Deal, ShortDeal
from doorcard.engine.errors import SetupError
from doorcard.engine.halves import Half, Side
from doorcard.engine.streets import Street
from doorcard.engine.validation import check_name, check_types, freeze_list
from doorcard.engine.wild import Wild

_NOTHING_WILD = Wild()


@dataclass(frozen=True)
class Game:
    name: str
    title: str = field(repr=False)
    deal: Deal = field(default=SEVEN_CARD, repr=False)
    wild: Wild = field(default=_NOTHING_WILD, repr=False)
    halves: tuple[Half, ...] = field(default=(Half.HIGH,), repr=False)
    """What wins the pot, or each half of it. The first also decides who brings in and opens."""
    open_pair_doubles: bool = field(default=False, repr=False)
    """A pair showing on the second betting round allows the big bet."""

    def __post_init__(self) -> None:
        check_name("A game's name", self.name)
        check_name("A game's title", self.title)
        deal = ShortDeal if isinstance(self.deal, ShortDeal) else Deal
        check_types(self, deal=deal, wild=Wild, open_pair_doubles=bool)
        freeze_list(self, "halves", Half)
        if self.open_pair_doubles and len(self.streets) < 2:
            raise SetupError("The double bet on an open pair needs a second street.")
        sides = [half.side for half in self.halves]
        if not 1 <= len(sides) <= 2 or "high" in sides[1:]:
            raise SetupError(
                "A pot goes to one kind of hand, or is split between two, with any high first."
            )
        if len(set(sides)) < len(sides):
            raise SetupError(f"A pot is split between two kinds of hand, not two {sides[0]}s.")
        if self.halves[0].needs_to_qualify:
            raise SetupError(
                f"{self.halves[0]} can win only a second half: in some hands no player has it."
            )

    @cached_property
    def streets(self) -> tuple[Street, ...]:
        return tuple(self.deal.by_street)

    @cached_property
    def is_lowball(self) -> bool:
        return self.halves[0].side == "low"

    @cached_property
    def has_low(self) -> bool:
        return any(half.side == "low" for half in self.halves)

    @cached_property
    def is_split(self) -> bool:
        return len(self.halves) > 1

    def door_strength(self, door: Card) -> int:
        """The weakest door card brings in. Suits break ties, so no two are equal."""
        return self.halves[0].card_strength(door)

    def rank_showing(self, cards: Sequence[Card]) -> HandRank:
        """What up cards are worth so far. They count at face value, wild or not."""
        rank = self.halves[0].rank(cards)
        assert rank is not None
        return rank

    def allows_double_bet(self, street: Street, cards: Sequence[Holding]) -> bool:
        """Whether this street has an open pair. An up card missing from a record may make one."""
        if not self.open_pair_doubles or street is not self.streets[1]:
            return False
        for holding in cards:
            board = self.deal.up_cards(holding, street)
            if len(board) > 1 and len({card >> 2 for card in known(board)}) < len(board):
                return True
        return False

    def wild_ranks(
        self, cards: Sequence[Holding], community: Card | None, seat: int | None
    ) -> frozenset[int]:
        """The ranks that are wild for a seat; with None, those that are wild for everyone."""
        up_cards = (*self.deal.up_cards_in_order(cards), community)
        hole = () if seat is None else self.deal.down_cards(cards[seat])
        return self.wild.ranks_now(up_cards, hole)

    def rank_hand(
        self, cards: Sequence[Holding], community: Card | None, seat: int
    ) -> dict[Side, HandRank]:
        """What a seat's known cards are worth, for each half that they qualify for."""
        natural: Sequence[Card] = known((*cards[seat], community))
        wild: Sequence[Card] = ()
        if self.wild:
            ranks = self.wild_ranks(cards, community, seat)
            wild = [card for card in natural if card.rank in ranks]
            natural = [card for card in natural if card.rank not in ranks]
        ranked = {}
        for half in self.halves:
            hole = known(self.deal.down_cards(cards[seat])) if half.side == "spade" else ()
            if (rank := half.rank(natural, wild, hole)) is not None:
                ranked[half.side] = rank
        return ranked

    def __hash__(self) -> int:
        # Games are the keys of many caches, and hashing the whole value would be slow.
        return hash(self.name)

    def __str__(self) -> str:
        return self.name


def _by_name(*games: Game) -> dict[str, Game]:
    return {game.name: game for game in games}


GAMES = _by_name(
    Game("stud", "Seven Card Stud", open_pair_doubles=True),
    Game("stud8", "Stud Eight-or-Better", halves=(Half.HIGH, Half.EIGHT_LOW)),
    Game("razz", "Razz", halves=(Half.LOW,)),
)
"""The games that the expert, the coach and other programs' formats know."""

ALL_GAMES = GAMES | _by_name(
    Game("hi-lo", "Stud Hi-Lo", halves=(Half.HIGH, Half.LOW)),
    Game("razz27", "2-7 Razz", halves=(Half.DEUCE_TO_SEVEN,)),
    Game("chicago", "High Chicago", halves=(Half.HIGH, Half.HIGH_SPADE)),
    Game("low-chicago", "Low Chicago", halves=(Half.HIGH, Half.LOW_SPADE)),
    Game("deuces-wild", "Deuces Wild", wild=Wild("2")),
    Game("baseball", "Baseball", replace(SEVEN_CARD, extra_card_for="4"), Wild("39")),
    Game("follow-the-queen", "Follow the Queen", wild=Wild("Q", follow="Q")),
    Game("low-hole-wild", "Low Hole Wild", wild=Wild(low_hole=True)),
    Game("five-card", "Five Card Stud", FIVE_CARD),
    Game("mississippi", "Mississippi Stud", MISSISSIPPI),
)
"""Every named game. The engine plays any other value too."""


def require_standard(game: Game, who: str) -> None:
    """Refuses any game but those in ``GAMES``. ``who`` names the caller in the error."""
    if GAMES.get(game.name) != game:
        changed = " with changed rules" if game.name in GAMES else ""
        *others, last = GAMES
        raise SetupError(
            f"{who} knows only {', '.join(others)} and {last}, not {game.title}{changed}."
        )
