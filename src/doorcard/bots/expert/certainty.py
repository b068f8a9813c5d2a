"""What the up cards prove on the river, whatever anyone has done."""

from __future__ import annotations

from doorcard.bots.expert.compiling import kernel, step
from doorcard.bots.expert.setting import ranking_for
from doorcard.bots.expert.showdown import Ranking
from doorcard.cards import known
from doorcard.engine import Street, View
from doorcard.odds import lookup
from doorcard.odds.lookup import NO_CARDS, count_bits, key_of, low_of, mask_of, strength_of


def cannot_win(view: View) -> bool:
    """Whether a finished hand is sure to lose to a player with the chips to contest every pot."""
    if view.street is not Street.SEVENTH:
        return False
    game, own = view.rules.game, mask_of(view.own_cards)
    split = game.high is not None and game.low is not None
    unseen = lookup.WHOLE_DECK & ~mask_of(view.seen_cards)
    staked = view.put_in[view.to_act or 0] + view.to_call
    boards = [
        mask_of(known((*view.cards[seat], view.community)))
        for seat in view.opponents
        if view.starting_stacks[seat] >= staked
    ]
    return any(_always_scoops(board, own, unseen, split, ranking_for(game)) for board in boards)


@kernel
def _always_scoops(board: int, own: int, unseen: int, split: bool, ranking: Ranking) -> bool:
    hidden = 7 - count_bits(board)
    if count_bits(own) != 7 or not 2 <= hidden <= 3:
        # A record with cards missing proves nothing.
        return False
    high, low = _strengths(own, split, ranking)
    for first in range(52):
        for second in range(first):
            for third in range(second if hidden == 3 else 1):
                down = 1 << first | 1 << second | (hidden == 3) << third
                if down & unseen == down:
                    their_high, their_low = _strengths(board | down, split, ranking)
                    if their_high <= high or (low > 0 and their_low <= low):
                        return False
    return True


@step
def _strengths(cards: int, split: bool, ranking: Ranking) -> tuple[int, int]:
    key = NO_CARDS + key_of(ranking[1], cards)
    return strength_of(ranking[0], key, cards), low_of(ranking[0], key) if split else 0
