"""The prospects of many holdings at once. What is public is read once, by the same code as for one.

No two holdings can share an answer, as each leaves other cards to deal out. So the deals are left
to a compiled copy, which a test holds equal to :class:`Prospects`.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations

import numpy as np
from numpy.typing import NDArray

from doorcard.bots.contests import HIGH, LOW, SCOOP, Read, contest_all
from doorcard.bots.holdings import Holdings, cards_down
from doorcard.bots.prospects import finishes_to_try, run_outs
from doorcard.bots.reading import Clue, board_suit, clues_from, rank_fits, suited_fit, wildness
from doorcard.bots.strength import strength
from doorcard.bots.tally import RANK_BITS, rank_tally, tally
from doorcard.cards import CARDS, Card, known
from doorcard.engine import Game, Street, View
from doorcard.odds.lookup import Floats, Ints
from doorcard.odds.tables import tables_for

_RANK_PAIRS = 91


def boards_are_known(blind: View) -> bool:
    """Whether every up card in play can be seen. A recorded hand may lack some."""
    face_up = blind.street - cards_down(blind)
    return all(len(_face_up(blind, seat)) == face_up for seat in blind.in_hand)


class AllProspects:
    def __init__(self, blind: View, holdings: Holdings) -> None:
        tables = tables_for(blind.rules.game)
        unseen = np.delete(np.arange(52), blind.seen_cards)
        live = len(unseen) - holdings.shape[1]
        deals, count = finishes_to_try(blind, live)
        own = np.array(blind.own_cards, np.int64)
        own_runs = _places(live, Street.SEVENTH - blind.street, deals)
        self._split = tables.split
        self._contests = {
            seat: contest_all(
                holdings,
                own,
                own_runs,
                unseen,
                _read(blind, seat, clues, live, count),
                tables.table,
                tables.card_keys,
                tables.split,
            )
            for seat, clues in clues_from(blind).items()
        }

    def against(self, seats: Sequence[int]) -> tuple[Floats, NDArray[np.bool_]]:
        """Each holding's share of a pot that these opponents contest, and whether it is locked."""
        each_wins, each_locked, (has_low, *_) = zip(*map(self._contests.get, seats), strict=True)
        wins, locked = np.prod(each_wins, axis=0), np.all(each_locked, axis=0)
        if not self._split:
            return wins[HIGH].mean(axis=1), locked[HIGH]
        halves = wins[HIGH] + np.where(has_low, wins[LOW], wins[SCOOP])
        return halves.mean(axis=1) / 2, locked[HIGH] | (locked[LOW] & has_low.all(axis=1))


def _face_up(view: View, seat: int) -> tuple[Card, ...]:
    return known((*view.showing(seat), view.community))


def _read(view: View, seat: int, clues: list[Clue], live: int, count: int) -> Read:
    game, face_up = view.rules.game, _face_up(view, seat)
    early, river = [c for c in clues if c.to_come], [c for c in clues if not c.to_come]
    suit = board_suit(view, seat) if early and not game.is_lowball else -1
    suited_fits = np.zeros((13, 13))
    if suit >= 0:
        suited = sorted(set(CARDS[suit::4]).difference(view.seen_cards))
        # Neighbours are paired once the holding's own cards are gone, and it has three at most.
        for low, high in combinations(range(len(suited)), 2):
            if high - low <= 4:
                hole = suited[low], suited[high]
                suited_fits[hole[0].rank, hole[1].rank] = suited_fit(game, early, tally(hole))
    levels = np.zeros(0, np.uint8)
    if river:
        levels = _river_levels(game, tally(face_up) & RANK_BITS, 7 - len(face_up))
    return Read(
        face_up=np.array(face_up, np.int64),
        runs=_places(live, 5 - len(face_up), count),
        rank_fits=np.array([list(rank_fits(game, c)) for c in early]).reshape(-1, _RANK_PAIRS),
        suit=suit,
        suited_fits=suited_fits,
        wildness=wildness(view, seat),
        river_levels=levels,
        river_fits=np.array(river[0].likelihoods() if river else (), np.float64),
    )


@cache
def _places(live: int, length: int, count: int) -> Ints:
    """The usual run-outs, as places among the live cards."""
    masks = run_outs([1 << place for place in range(live)], length, count)
    return np.array([[n for n in range(live) if mask >> n & 1] for mask in masks], np.int64)


@lru_cache(maxsize=4096)
def _river_levels(game: Game, showing: int, down: int) -> NDArray[np.uint8]:
    """A board's strength by the ranks under it, which are the digits of an index in base 13."""
    hidden, index = _hidden_ranks(down)
    return np.array([strength(game, showing + ranks, 0) for ranks in hidden], np.uint8)[index]


@cache
def _hidden_ranks(down: int) -> tuple[list[int], Ints]:
    """The tally of each choice of ranks, and which of them each order of ranks is."""
    choices = list(combinations_with_replacement(range(13), down))
    index = np.zeros((13,) * down, np.int64)
    for number, ranks in enumerate(choices):
        for order in permutations(ranks):
            index[order] = number
    return [sum(map(rank_tally, ranks)) for ranks in choices], index.ravel()
