"""PokerKit reads our casino and online exports, except as listed in docs/programming/formats.md."""

import random
from contextlib import suppress
from itertools import pairwise

import pytest
from pokerkit import HandHistory

from doorcard import Deck, Hand, IllegalActionError, Rules, Stakes
from doorcard.history import record_of, referee
from doorcard.history.export import export

# Pots split evenly in any way, since PokerKit gives odd chips by another rule.
CHIP = 1680
STAKES = Stakes(CHIP, 2 * CHIP, 5 * CHIP, 10 * CHIP)


def played(rules, game, seed):
    """Every state of a hand of random play, with stacks short enough for all-ins."""
    rng = random.Random(seed)
    stacks = [CHIP * rng.randint(1, 90) for _ in range(rng.randint(2, 7))]
    states = [Hand.deal(Rules.named(rules, game), STAKES, stacks, Deck.shuffled(seed))]
    while legal := states[-1].legal_actions:
        weights = [1 if a.is_aggressive or a.kind == "fold" else 4 for a in legal]
        states.append(states[-1].apply(rng.choices(legal, weights)[0]))
    return states


def exported(hand):
    return export([(referee(record_of(hand.view(0))), 0)], "phh")[0]


def pokerkit_agrees(hand):
    try:
        *_, state = HandHistory.loads(exported(hand))
    except (ValueError, KeyError):
        return False
    return not state.status and tuple(state.payoffs) == hand.outcome.net


def known_difference(states):
    for before, after in pairwise(states):
        action, seat = after.moves[-1].action, before.to_act
        if action.is_aggressive:
            if action != next(a for a in before.legal_actions if a.is_aggressive):
                return "double bet"
            if before.raises >= 3:
                return "fourth raise"
            street = [move for move in before.moves if move.street is before.street]
            bet = STAKES.small_bet if before.street < 5 else STAKES.big_bet
            if any(move.action.is_aggressive and move.action.amount % bet for move in street):
                return "raise over a short all-in"
        if action.kind == "bring-in" and action.amount < STAKES.bring_in:
            return "short bring-in"
        for other in before.in_hand:
            with suppress(IllegalActionError):
                if other != seat and before.opened_by(other):
                    return "tied boards"
    outcome = states[-1].outcome
    if len(outcome.pots) < len(outcome.awards) < 2 * len(outcome.pots):
        return "side pot with no low"
    return "community card" if states[-1].community else None


@pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")
@pytest.mark.parametrize("game", ["stud", "stud8", "razz"])
@pytest.mark.parametrize("rules", ["casino", "online"])
def test_pokerkit_gets_our_result_from_our_export(rules, game):
    games = [played(rules, game, seed) for seed in range(60)]
    hands = [states[-1] for states in games if not known_difference(states)]
    assert [exported(hand) for hand in hands if not pokerkit_agrees(hand)] == []
    assert len(hands) >= 40
    assert sum(0 in hand.stacks for hand in hands) >= 15
    assert sum(len(hand.outcome.pots) > 1 for hand in hands) >= 5
