"""``pot_share`` for many holdings at once, which is a hundred times quicker than one by one.

The boards and the betting are read once, by the same code as for one holding. Each holding leaves
other cards to deal, so the deals go to a kernel. A test holds the results equal.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from doorcard.bots.bot import cards_to_come
from doorcard.bots.regular.hand_reading import (
    Clue,
    board_suit,
    clues_from,
    maniac_weight,
    rank_fits,
    suited_fit,
)
from doorcard.bots.regular.pot_share import cards_to_draw, finishes_to_try, run_outs
from doorcard.bots.regular.pot_share_kernel import HIGH, LOW, RANK_PAIRS, SCOOP, Opponent, deal_all
from doorcard.bots.strength import strength
from doorcard.cards import CARDS, Card, known
from doorcard.cards.packed import RANK_BITS, pack, pack_rank
from doorcard.engine import Game, View
from doorcard.odds.holdings import cards_down
from doorcard.odds.masks import Flags, Floats, Holdings, Ints, mask_of, masks_of
from doorcard.odds.tables import tables_for


def boards_are_known(blind: View) -> bool:
    """Whether every up card in play can be seen. A recorded hand may lack some."""
    face_up = blind.street - cards_down(blind)
    return all(len(_face_up(blind, seat)) == face_up for seat in blind.in_hand)


class PotShares:
    def __init__(self, blind: View, holdings: Holdings) -> None:
        tables = tables_for(blind.rules.game)
        unseen = np.delete(np.arange(52), blind.seen_cards)
        live = len(unseen) - holdings.shape[1]
        deals, count = finishes_to_try(blind, live)
        own_runs = _places(live, cards_to_come(blind), deals)
        self._split = tables.split
        deal = partial(deal_all, masks_of(holdings) | mask_of(blind.own_cards), own_runs, unseen)
        self._results = {
            seat: deal(_read(blind, seat, clues, live, count), tables.ranking, tables.card_keys)
            for seat, clues in clues_from(blind).items()
        }

    def against(self, seats: Sequence[int]) -> tuple[Floats, Flags]:
        """Each holding's share of a pot that these opponents contest, and whether it is locked."""
        each_wins, each_locked, (has_low, *_) = zip(*map(self._results.get, seats), strict=True)
        wins, locked = np.prod(each_wins, axis=0), np.all(each_locked, axis=0)
        if not self._split:
            return wins[HIGH].mean(axis=1), locked[HIGH]
        halves = wins[HIGH] + np.where(has_low, wins[LOW], wins[SCOOP])
        return halves.mean(axis=1) / 2, locked[HIGH] | (locked[LOW] & has_low.all(axis=1))


def _face_up(view: View, seat: int) -> tuple[Card, ...]:
    return known((*view.showing(seat), view.community))


def _read(view: View, seat: int, clues: list[Clue], live: int, count: int) -> Opponent:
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
                suited_fits[hole[0].rank, hole[1].rank] = suited_fit(game, early, pack(hole))
    levels = np.zeros(0, np.uint8)
    if river:
        levels = _river_levels(game, pack(face_up) & RANK_BITS, game.deal.max_cards - len(face_up))
    return Opponent(
        board=mask_of(face_up),
        runs=_places(live, cards_to_draw(view, face_up), count),
        rank_fits=np.array([list(rank_fits(game, c)) for c in early]).reshape(-1, RANK_PAIRS),
        suit=suit,
        suited_fits=suited_fits,
        maniac_weight=maniac_weight(view, seat),
        river_levels=levels,
        river_fits=np.array(river[0].likelihoods() if river else (), np.float64),
    )


@cache
def _places(live: int, length: int, count: int) -> Ints:
    """What ``run_outs`` deals, as places in the list of live cards."""
    masks = run_outs([1 << place for place in range(live)], length, count)
    return np.array([[n for n in range(live) if mask >> n & 1] for mask in masks], np.int64)


@lru_cache(maxsize=4096)
def _river_levels(game: Game, showing: int, down: int) -> NDArray[np.uint8]:
    """A board's strength by the ranks under it, which are the digits of an index in base 13."""
    ranks = np.array([*map(pack_rank, range(13))])[np.indices((13,) * down)].sum(axis=0)
    hidden, index = np.unique(ranks, return_inverse=True)
    levels = [strength(game, showing + packed, 0) for packed in hidden.tolist()]
    return np.array(levels, np.uint8)[index.ravel()]
