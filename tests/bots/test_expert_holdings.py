"""The expert's answers for many holdings at once, and its play on the last two streets."""

import random
from dataclasses import replace

import numpy as np
import pytest

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.bots import PolicyBot, load_bot
from doorcard.bots.expert import decide_quickly
from doorcard.cards import Card, Category, rank_high
from doorcard.engine import GAMES
from doorcard.odds.holdings import blind_view, possible_holdings, view_holding
from doorcard.solver.balanced import balanced_ranges
from doorcard.solver.best_response import exploitability
from tests.dealing import play
from tests.solver.spots import stay, stay_until

EXPERT = load_bot("expert")
TO_SIXTH_STREET = "bring-in 2, complete 5, call 3, bet 5, call 5, bet 10, call 10"
TO_THE_RIVER = TO_SIXTH_STREET + ", bet 10, call 10"


def turn(hand):
    return hand.view(hand.to_act)


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("game", GAMES)
def test_each_holding_is_played_as_it_would_be_alone_in_any_order(game, seats):
    rng = random.Random(seats)
    hand = Hand.deal(Rules.named(game=game), Stakes(), [200] * seats, Deck.shuffled(seats))
    while hand.to_act is not None:
        blind = blind_view(turn(hand))
        possible = possible_holdings(blind)
        start = rng.randrange(len(possible) - 3)
        found = EXPERT.policies(blind, possible[[start, start + 1, start + 2, 0]])
        for holding, row in zip(found.holdings.tolist(), found.chances, strict=True):
            policy = EXPERT.policy(view_holding(blind, holding[::-1]))
            assert row == pytest.approx([policy.get(action, 0) for action in found.actions])
        stays = [action for action in hand.legal_actions if action.kind != "fold"]
        hand = hand.apply(stays[-1] if rng.random() < 0.2 else stays[0])


@pytest.mark.parametrize("game", GAMES)
def test_from_sixth_street_an_exact_best_response_gains_under_two_percent_of_the_pot(game):
    hand = play([""] * 2, "complete 5, call 5", game=game, deck=Deck.shuffled(5))
    view = stay_until(hand, 6).view(None)
    assert exploitability(view, balanced_ranges(view), EXPERT.policies) < 0.02


def test_the_network_alone_plays_until_the_solver_applies_and_differs_from_it_after():
    alone, differs = PolicyBot("network", decide_quickly), set()
    hand = play([""] * 2, "complete 5", deck=Deck.shuffled(3))
    while hand.to_act is not None:
        blind = blind_view(turn(hand))
        for holding in possible_holdings(blind)[::150].tolist():
            view = view_holding(blind, holding)
            if alone.policy(view) != EXPERT.policy(view):
                differs.add(hand.street)
        hand = stay(hand)
    assert differs == {6, 7}


def test_the_network_plays_sixth_street_when_the_river_will_be_a_community_card():
    rules = replace(Rules.named(), cards_held_back=39)
    hand = Hand.deal(rules, Stakes(), [100, 100], Deck.shuffled(1))
    while hand.to_act is not None:
        assert sum(EXPERT.policy(turn(hand)).values()) == pytest.approx(1)
        hand = stay(hand)
    assert hand.community is not None


@pytest.mark.parametrize("streets", [TO_SIXTH_STREET, TO_THE_RIVER])
def test_even_the_network_alone_never_folds_a_hand_that_cannot_lose(streets):
    view = turn(play(["Th Jh 2c Qh Kh Ah 3d", "4d 5d As Ac Ad 6s Qc"], streets + ", bet 10"))
    assert decide_quickly(view).stay == 1


def test_no_holding_calls_the_river_against_up_cards_that_beat_it():
    view = turn(play(["?? ?? 2c 7d 9h Jc", "?? ?? Ah Ac Kh Ks"], TO_THE_RIVER + ", bet 10"))
    holdings, _, chances = EXPERT.policies(view)
    hands = [rank_high([*map(Card, row), *view.showing(0)]) for row in holdings.tolist()]
    is_beaten = np.array([hand.category <= Category.TWO_PAIR for hand in hands])
    assert chances[is_beaten, 1].max() == 0 < chances[~is_beaten, 1].max()
