"""The slow, plain answer: deal every card in every way, and let the engine rank the hands."""

from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from doorcard.cards import CARDS, known, parse_cards, parse_holding, rank_eight_low
from doorcard.engine import GAMES
from doorcard.odds.tables import kind_of

FIGURES = ("share", "win", "tie", "low_win", "low_tie", "scoop", "low")


def all_dead_but(live, *hands):
    """The dead cards that leave only these live, besides the cards of the hands."""
    kept = {card for cards in (live, *hands) for card in parse_holding(cards)}
    return " ".join(str(card) for card in CARDS if card not in kept)


def brute_force(hands, dead, game, community=None):
    """A Counter of chances for each player. A hand is text, or a weight for each holding."""
    rules = GAMES[game]
    choices = [
        [
            (known(parse_holding(text)), weight)
            for text, weight in (hand if isinstance(hand, dict) else {hand: 1}).items()
        ]
        for hand in hands
    ]
    folded = parse_holding(dead)
    shared = community is not None or 52 - len(folded) - 6 * len(hands) < len(hands)
    deck = set(CARDS) - set(folded)
    for hand in choices:
        deck -= set.intersection(*(set(cards) for cards, _ in hand))

    def deals(seat, deck, board):
        if seat == len(hands):
            yield (), 1
            return
        certain = set.intersection(*(set(cards) for cards, _ in choices[seat]))
        for cards, weight in choices[seat]:
            if set(cards) - certain <= deck:
                rest = deck - set(cards)
                for drawn in combinations(rest, 7 - len(board) - len(cards)):
                    for others, more in deals(seat + 1, rest - set(drawn), board):
                        yield (rank((*cards, *drawn, *board)), *others), weight * more

    @cache
    def rank(cards):
        return rules.rank_showing(cards), rank_eight_low(cards) if game == "stud8" else None

    boards = [parse_cards(community)] if community else [(c,) for c in deck] if shared else [()]
    totals, whole = [Counter() for _ in hands], 0
    for board in boards:
        for shown, weight in deals(0, deck - set(board), board):
            whole += weight
            _settle(shown, weight, totals)
    return [Counter({name: ways / whole for name, ways in total.items()}) for total in totals]


def _settle(shown, weight, totals):
    highs, lows = (_winners([hand[side] for hand in shown]) for side in (0, 1))
    for seat, (total, (high, low)) in enumerate(zip(totals, shown, strict=True)):
        share = (seat in highs) / len(highs)
        if lows:
            share = (share + (seat in lows) / len(lows)) / 2
        total["share"] += weight * share
        total["scoop"] += weight * (share == 1)
        total["win" if len(highs) == 1 else "tie"] += weight * (seat in highs)
        total["low_win" if len(lows) == 1 else "low_tie"] += weight * (seat in lows)
        total["low"] += weight * (low is not None)
        total[kind_of(high)] += weight


def _winners(ranks):
    best = max([rank for rank in ranks if rank is not None], default=None)
    return [seat for seat, rank in enumerate(ranks) if rank is not None and rank == best]


def assert_agrees(result, truth, tolerance):
    """Every figure that the result has, and every kind of hand."""
    for player, expected in zip(result.summary()["players"], truth, strict=True):
        found = {name: player[name] for name in FIGURES if player[name] is not None}
        found |= player["kinds"]
        assert found == pytest.approx({name: expected[name] for name in found}, abs=tolerance)
