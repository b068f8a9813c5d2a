"""The expert's answers for many holdings at once, and its count of the last two streets."""

import random
from dataclasses import replace

import numpy as np
import pytest

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.bots import load_bot
from doorcard.bots.expert.decision import Decision
from doorcard.bots.expert.player_types import FLAWED
from doorcard.bots.holdings import blind_view, own_holding, possible_holdings, view_holding
from doorcard.cards import parse_cards
from doorcard.engine import GAMES
from doorcard.odds.masks import masks_of
from doorcard.sim.choices import FOLD, RAISE, STAY
from tests.dealing import play, random_hand

EXPERT = load_bot("expert")
TO_SIXTH_STREET = "bring-in 2, complete 5, call 3, bet 5, call 5, bet 10, call 10"
TO_THE_RIVER = TO_SIXTH_STREET + ", bet 10, call 10"


def turn(hand):
    return hand.view(hand.to_act)


def masks(*holdings):
    return masks_of(np.array([parse_cards(cards) for cards in holdings], np.uint8))


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("game", GAMES)
def test_each_holding_is_played_as_it_would_be_alone_in_any_order(game, seats):
    rng = random.Random(seats)
    hand = Hand.deal(Rules.named(game=game), Stakes(), [200] * seats, Deck.shuffled(seats))
    while hand.to_act is not None:
        blind = blind_view(turn(hand))
        possible = possible_holdings(blind)
        # Neighbours in the list differ by one suit, so some of these share their playouts.
        start = rng.randrange(len(possible) - 3)
        found = EXPERT.policies(blind, possible[[start, start + 1, start + 2, 0]])
        for holding, row in zip(found.holdings.tolist(), found.chances, strict=True):
            policy = EXPERT.policy(view_holding(blind, holding[::-1]))
            assert row == pytest.approx([policy.get(action, 0) for action in found.actions])
        stays = [action for action in hand.legal_actions if action.kind != "fold"]
        hand = hand.apply(stays[-1] if rng.random() < 0.2 else stays[0])


def test_holdings_share_their_playouts_unless_a_flush_draw_tells_them_apart():
    decision = Decision(turn(play(["As Ad 2h", "Kh Qh Jh"])))
    holdings = ["9c 5d", "5s 9h", "9h 5h", "9c 6d"]
    canonical = decision.canonical(np.array([parse_cards(cards) for cards in holdings], np.uint8))
    assert canonical.tolist() == masks("9c 5c", "9c 5c", "9h 5h", "9c 6c").tolist()


@pytest.mark.parametrize("game", GAMES)
def test_a_counted_call_that_ends_the_betting_is_worth_what_playouts_make_it(game):
    cards = ["As 4d 7c 7d 8h 3s Kc", "2d 5d 9h 2c 6s Jc Qc"]
    for streets in (TO_SIXTH_STREET, TO_THE_RIVER):
        # The second player's bet is all that they have, so only the cards are left to come.
        actions = streets.replace("bring-in 2, complete 5, call 3", "complete 5, call 5")
        stack = 31 if streets == TO_SIXTH_STREET else 41
        view = turn(play(cards, actions + ", bet 10", game=game, stacks=[stack, stack]))
        decision, downs = Decision(view), masks_of(own_holding(view))
        ranges = decision.ranges(16_000)
        (counted,), _ = decision.endgame(downs, ranges)
        played = decision.rollouts(int(downs[0]), ranges, 20_000).gains.mean(axis=0)
        assert counted[FOLD] == 0
        assert counted[STAY] == pytest.approx(played[STAY], abs=0.15)


def test_against_a_player_who_only_calls_a_bet_with_the_best_hand_gains_a_bet_more_than_a_check():
    view = turn(play(["Ts Js 2c Qs Ks 3d As", "4d 5d Ah Kc 8h 6s Qc"], TO_THE_RIVER + ", check"))
    decision = Decision(view)
    ranges = decision.ranges(400)
    ranges["player_type"] = FLAWED[-2]
    gains, safe = decision.endgame(masks("Ts Js As", "4c 5c 7h"), ranges)
    assert gains[:, STAY] == pytest.approx([view.pot / 10, 0], abs=1e-4)
    assert gains[:, RAISE] - gains[:, STAY] == pytest.approx([1, -0.7], abs=0.2)
    assert safe.tolist() == [True, False]


@pytest.mark.parametrize("game", GAMES)
def test_counting_with_its_best_later_play_gains_no_less_than_playing_out_by_the_network(game):
    views = [turn(h) for seed in range(40) for h in random_hand(Rules.named(game=game), seed)[:-1]]
    surpluses = []
    for view in [view for view in views if Decision(view).is_endgame][:12]:
        decision, downs = Decision(view), masks_of(own_holding(view))
        ranges = decision.ranges(1500)
        (counted,), _ = decision.endgame(downs, ranges)
        played = decision.rollouts(int(downs[0]), ranges, 1500).gains.mean(axis=0)
        surpluses.append((counted[STAY] - played[STAY]) / (2 + view.pot / view.stakes.big_bet))
    assert len(surpluses) >= 8
    assert min(surpluses) > -0.1
    assert 0 < np.mean(surpluses) < 0.15


def test_sixth_street_is_played_out_when_the_river_will_be_a_community_card():
    rules = replace(Rules.named(), cards_held_back=39)
    hand = Hand.deal(rules, Stakes(), [100, 100], Deck.shuffled(1))
    counted = {}
    while hand.to_act is not None:
        counted[hand.street] = Decision(turn(hand)).is_endgame
        assert sum(EXPERT.policy(turn(hand)).values()) == pytest.approx(1)
        hand = hand.apply(hand.legal_actions[0 if not turn(hand).to_call else -2])
    assert hand.community is not None
    assert (counted[6], counted[7]) == (False, True)


def test_it_bluffs_the_river_with_some_of_its_worst_hands():
    bluffs = []
    for seed in range(12):
        hand = play([""] * 2, TO_THE_RIVER + ", check", deck=Deck.shuffled(seed))
        decision, holdings = Decision(turn(hand)), possible_holdings(turn(hand))[::40]
        gains, _ = decision.endgame(masks_of(holdings), decision.ranges(400))
        worst = holdings[gains[:, STAY] < 0.05 * hand.view(0).pot / 10]
        bluffs += EXPERT.policies(turn(hand), worst).chances[:, -1].tolist()
    assert len(bluffs) > 100
    assert 0.1 < np.mean(bluffs) < 0.9


@pytest.mark.parametrize("streets", [TO_SIXTH_STREET, TO_THE_RIVER])
def test_the_cards_alone_rule_out_folding_a_hand_that_cannot_lose(streets):
    view = turn(play(["Th Jh 2c Qh Kh Ah 3d", "4d 5d As Ac Ad 6s Qc"], streets + ", bet 10"))
    chances = np.ones((2, 4))
    river = " 3d" if view.street == 7 else ""
    Decision(view).rule_out(masks("Th Jh" + river, "4h 5h" + river), chances)
    assert chances[:, FOLD].tolist() == [0, 1]
