"""What an opponent is likely to hold, from their board, their actions and the cards seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from itertools import combinations_with_replacement
from math import exp
from operator import mul
from typing import NamedTuple

from doorcard.bots.strength import strength, threat
from doorcard.cards import Card, known
from doorcard.cards.packed import RANK_BITS, pack, pack_rank
from doorcard.engine import ActionKind, Game, Street, View


class Signal(Enum):
    """How likely an action is from a weak hand, and how likely from a strong one.

    Each value is (threshold, likelihood below it, likelihood above it). The threshold is a hand
    strength, relative to the best opposing board's. No likelihood is zero, since anyone may bluff
    or call with nothing.
    """

    CHECK = (8, 1.0, 0.4)
    CALL = (-14, 0.3, 1.0)
    ROUTINE_BET = (-3, 0.62, 1.0)
    """A bet that many make with anything: a steal, or one more from the last player to bet."""
    BET = (0, 0.25, 1.0)
    RAISE = (11, 0.1, 1.0)


class Clue(NamedTuple):
    """An opponent's play on one street."""

    showing: int
    to_come: int
    signal: Signal
    against: int
    """The strength of the best board against them."""

    def likelihoods(self) -> Sequence[float]:
        """How well the play fits a hand of each strength."""
        return _curve(self.signal, self.against)


def clues_from(view: View) -> dict[int, list[Clue]]:
    """Each opponent's most telling action on each street."""
    game, signals, opponents = view.rules.game, _signals(view), view.opponents
    clues: dict[int, list[Clue]] = {seat: [] for seat in opponents}
    for street in {street for street, _ in signals}:
        to_come = game.streets[-1] - street
        boards = {s: pack(known(game.deal.up_cards(view.cards[s], street))) for s in view.in_hand}
        threats = {seat: threat(game, board, to_come) for seat, board in boards.items()}
        for seat in opponents:
            if signal := signals.get((street, seat)):
                against = max([level for other, level in threats.items() if other != seat])
                if street is Street.THIRD:
                    # The fuller the table, the better the hand that it takes to come in.
                    against += len(view.cards) - 6
                clues[seat].append(Clue(boards[seat], to_come, signal, against))
    return clues


def _signals(view: View) -> dict[tuple[Street, int], Signal]:
    signals: dict[tuple[Street, int], Signal] = {}
    players, last_bet = len(view.cards), None
    for move in view.moves:
        street, seat, action = move
        if action.is_aggressive:
            if last_bet and last_bet.street is street:
                signals[street, seat] = Signal.RAISE
            elif players <= 3 and (last_bet is None or last_bet.seat == seat):
                signals[street, seat] = Signal.ROUTINE_BET
            else:
                signals[street, seat] = Signal.BET
            last_bet = move
        elif action.kind is ActionKind.FOLD:
            players -= 1
        elif action.kind is ActionKind.CHECK:
            signals[street, seat] = Signal.CHECK
        elif action.kind is ActionKind.CALL and signals.get((street, seat)) in (None, Signal.CHECK):
            signals[street, seat] = Signal.CALL
    return signals


def maniac_weight(view: View, seat: int) -> float:
    """The weight to give to the idea that this player bets whatever they hold.

    Few players do, but each bet makes it likelier, and one passed chance all but rules it out.
    """
    weight, bets = 0.05, dict.fromkeys(view.rules.game.streets, 0)
    for street, actor, action in view.moves:
        if action.is_aggressive:
            bets[street] += 1
            weight *= 1.4 if actor == seat else 1
        elif actor == seat and bets[street] <= view.rules.max_raises:
            weight *= 0.1
    return weight


class LiveCards:
    """The cards that a seat has not seen, and the pairs of hole cards that they can make."""

    def __init__(self, unseen: Sequence[Card]) -> None:
        by_rank: list[list[int]] = [[] for _ in range(13)]
        self.by_suit: list[list[int]] = [[] for _ in range(4)]
        self.singles = [pack((card,)) for card in unseen]
        for card, single in zip(unseen, self.singles, strict=True):
            by_rank[card >> 2].append(single)
            self.by_suit[card & 3].append(single)
        # One holding stands for all those of the same two ranks.
        self.holes: list[int] = []
        self.ways: list[float] = []
        for first, second in combinations_with_replacement(range(13), 2):
            one, other = by_rank[first], by_rank[second]
            ways = len(one) * len(other) if first != second else len(one) * (len(one) - 1) / 2
            self.ways.append(ways)
            hole = one[second % len(one)] + other[(first + 1) % len(other)] if ways else 0
            self.holes.append(hole)


def hole_range(
    view: View, seat: int, clues: Sequence[Clue], live: LiveCards
) -> tuple[list[int], list[float]]:
    """The first two cards that an opponent may have, each with a weight."""
    game = view.rules.game
    weights = live.ways.copy()
    for clue in clues:
        weights = list(map(mul, weights, rank_fits(game, clue)))
    if game.is_lowball or not clues:
        return live.holes, weights

    # Ranks say nothing of a flush draw, so two cards of the board's suit get the weight they lack.
    suited = live.by_suit[board_suit(view, seat)]
    draws = [one + other for one, other in zip(suited[::2], suited[1::2], strict=False)]
    ways = len(suited) * (len(suited) - 1) / 2 / max(1, len(draws))
    return live.holes + draws, weights + [ways * suited_fit(game, clues, hole) for hole in draws]


def rank_fits(game: Game, clue: Clue) -> Iterator[float]:
    """How well a play fits each two ranks in the hole, in the order of ``LiveCards``."""
    strengths = _strengths(game, clue.showing & RANK_BITS, clue.to_come)
    return map(clue.likelihoods().__getitem__, strengths)


def board_suit(view: View, seat: int) -> int:
    suits = [card.suit for card in view.showing(seat)]
    return max(suits, key=suits.count)


def suited_fit(game: Game, clues: Sequence[Clue], hole: int) -> float:
    """How much better two hole cards fit the play for their suits than by their ranks alone."""
    with_suits = without = 1.0
    for clue in clues:
        curve, held = clue.likelihoods(), hole + clue.showing
        with_suits *= curve[strength(game, held, clue.to_come)]
        without *= curve[strength(game, held & RANK_BITS, clue.to_come)]
    return max(0.0, with_suits - without)


@cache
def _strengths(game: Game, showing: int, to_come: int) -> bytes:
    """The strength of a board with each two ranks in the hole, in the order of ``LiveCards``."""
    pairs = combinations_with_replacement(map(pack_rank, range(13)), 2)
    return bytes([strength(game, showing + one + other, to_come) for one, other in pairs])


@cache
def _curve(signal: Signal, against: int) -> tuple[float, ...]:
    step, weak, strong = signal.value
    return tuple(
        [weak + (strong - weak) / (1 + exp((against + step - level) / 4)) for level in range(101)]
    )
