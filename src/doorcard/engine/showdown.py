"""Who wins each pot."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from operator import sub
from typing import NamedTuple

from doorcard.cards import Card, HandRank, Holding, known
from doorcard.engine.board import Board
from doorcard.engine.errors import UnknownCardsError
from doorcard.engine.games import Game
from doorcard.engine.halves import Half, Side
from doorcard.engine.order import first_by_cards
from doorcard.engine.pots import Pot, build_pots, uncalled


class Shown(NamedTuple):
    """A hand turned over at the showdown. A side that it cannot win is None."""

    seat: int
    high: HandRank | None = None
    low: HandRank | None = None
    spade: HandRank | None = None

    @classmethod
    def of(cls, game: Game, cards: Sequence[Holding], community: Card | None, seat: int) -> Shown:
        ranks = game.rank_hand(cards, community, seat)
        return cls(seat, ranks.get("high"), ranks.get("low"), ranks.get("spade"))

    def rank(self, side: Side) -> HandRank | None:
        rank: HandRank | None = getattr(self, side)
        return rank

    def in_words(self, *, is_draw: bool = False) -> str:
        """``is_draw`` is for a hand of fewer than five cards, whose low is not yet made."""
        low = str(self.low or "")
        if self.low and self.low.category and self.high:
            # A paired low has the name of a high hand.
            low += " for low"
        elif self.low and not self.low.category and is_draw:
            low += " draw"
        return "; ".join(str(part) for part in (self.high, low, self.spade) if part)

    def __str__(self) -> str:
        return self.in_words()


class Award(NamedTuple):
    """A pot, or one half of it, and where it went."""

    pot: int
    """0 for the main pot, then the side pots in order."""
    side: Side | None
    """None where nobody else claimed the pot."""
    winners: tuple[int, ...]
    shares: tuple[int, ...]
    """The chips that each of the winners gets."""
    rank: HandRank | None = None
    runner_up: HandRank | None = None

    @property
    def chips(self) -> int:
        return sum(self.shares)

    @property
    def why(self) -> str:
        """What decided it, such as "ace kicker beats king"."""
        if self.rank is None:
            return "uncontested"
        if len(self.winners) > 1:
            return "equal hands split"
        if self.runner_up is None:
            return f"the only {self.side}"
        return self.rank.why_it_beats(self.runner_up)


class Outcome(NamedTuple):
    net: tuple[int, ...]
    """What each seat won or lost. It sums to zero."""
    returned: tuple[int, ...]
    """What each seat took back because nobody called it."""
    pots: tuple[Pot, ...]
    awards: tuple[Award, ...]
    shown: tuple[Shown, ...]
    """The hands at the showdown; none if all but one player folded."""

    @property
    def winnings(self) -> tuple[int, ...]:
        """What each seat collected from the pots."""
        return _collect(self.awards, [0] * len(self.net))


def settle(
    board: Board, put_in: Sequence[int], in_hand: tuple[int, ...], mucked: tuple[int, ...]
) -> Outcome:
    returned = uncalled(put_in)
    at_stake = list(map(sub, put_in, returned))
    pots = build_pots(at_stake, in_hand)
    shown = _turn_over(board, [s for s in in_hand if s not in mucked]) if len(in_hand) > 1 else {}
    awards: list[Award] = []
    for number, pot in enumerate(pots):
        claimants = [seat for seat in pot.seats if seat not in mucked]
        if len(claimants) > 1:
            awards += _contest(number, pot.chips, claimants, shown, board)
        else:
            # If all of a pot's players mucked, the last of them had already won it.
            winner = claimants[0] if claimants else max(pot.seats, key=mucked.index)
            awards.append(Award(number, None, (winner,), (pot.chips,)))
    net = _collect(awards, [-chips for chips in at_stake])
    return Outcome(net, returned, pots, tuple(awards), tuple(shown.values()))


def _collect(awards: Sequence[Award], chips: list[int]) -> tuple[int, ...]:
    for award in awards:
        for seat, share in zip(award.winners, award.shares, strict=True):
            chips[seat] += share
    return tuple(chips)


def _turn_over(board: Board, seats: list[int]) -> dict[int, Shown]:
    game, cards, community = board.rules.game, board.cards, board.community
    return {seat: Shown.of(game, cards, community, seat) for seat in seats if board.is_known(seat)}


def _contest(
    number: int, chips: int, claimants: list[int], shown: Mapping[int, Shown], board: Board
) -> Iterator[Award]:
    for seat in claimants:
        if seat not in shown:
            raise UnknownCardsError(
                f"The showdown cannot be decided: hand {seat + 1} has unknown cards "
                "and was not mucked."
            )
    contests = []
    for half in board.rules.game.halves:
        side = half.side
        if ranks := {s: rank for s in claimants if (rank := shown[s].rank(side)) is not None}:
            contests.append((half, ranks))
    # A half that nobody qualifies for goes with the other. The first half gets an odd chip.
    share, odd = divmod(chips, len(contests))
    for place, (half, ranks) in enumerate(contests):
        yield _award(number, half, share + (place < odd), ranks, board)


def _award(
    number: int, half: Half, chips: int, ranks: Mapping[int, HandRank], board: Board
) -> Award:
    best = max(ranks.values())
    winners = [seat for seat, rank in ranks.items() if rank == best]
    runner_up = max([rank for seat, rank in ranks.items() if seat not in winners], default=None)
    share, odd = divmod(chips, len(winners))
    with_odd_chip = _odd_chip_order(winners, half, board)[:odd] if odd else []
    shares = tuple([share + (seat in with_odd_chip) for seat in winners])
    return Award(number, half.side, tuple(winners), shares, best, runner_up)


def _odd_chip_order(winners: list[int], half: Half, board: Board) -> list[int]:
    cards = board.cards
    if not board.rules.odd_chips_by_suit:
        start = first_by_cards(board.rules, board.rules.game.streets[0], cards, range(len(cards)))
        return sorted(winners, key=lambda seat: (seat - start) % len(cards))
    return sorted(winners, key=lambda seat: -max(map(half.card_strength, known(cards[seat]))))
