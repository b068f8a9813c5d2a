import random
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from doorcard import Action, Deck, Hand, Rules, Stakes
from doorcard.bots import BOT_NAMES, load_bot
from doorcard.bots.policies import policies
from doorcard.bots.validation import BotError
from doorcard.cards import CardError, parse_cards
from doorcard.engine import GAMES, RULE_SETS
from doorcard.odds.holdings import blind_view, possible_holdings, view_holding
from doorcard.study import PANEL
from tests.dealing import call_down, play

STAKES = [Stakes(), Stakes(0, 1, 2, 4), Stakes(5, 5, 10, 20)]
FOURTH_STREET = (["9s 4d 2c 7d", "Ks Qh Ac 7h"], "bring-in 2, call 2")


def decisions(game, hands):
    """Random play that seldom folds, at every table size, with and without short stacks."""
    rng = random.Random(game)
    for number in range(hands):
        stakes, rules = rng.choice(STAKES), Rules.named(rng.choice(list(RULE_SETS)), game)
        depth = stakes.big_bet * rng.choice([6, 60])
        stacks = [rng.randint(1, depth) for _ in range((2, 3, 2, 4, 2, 6, 8)[number % 7])]
        hand = Hand.deal(rules, stakes, stacks, Deck.shuffled(rng.random()))
        while hand.to_act is not None:
            yield hand
            weights = [
                1 if action.kind == "fold" else 5 if action.is_aggressive else 12
                for action in hand.legal_actions
            ]
            hand = hand.apply(rng.choices(hand.legal_actions, weights)[0])


def down_cards(hand):
    cards = hand.cards[hand.to_act]
    return [*cards[:2], *cards[6:]]


def assert_equal_to_policy(bot, view, found, rows):
    for row in rows:
        policy = bot.policy(view_holding(blind_view(view), found.holdings[row].tolist()))
        expected = [policy.get(action, 0) for action in found.actions]
        assert found.chances[row].tolist() == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["novice", "regular", "rock", "bluffer"])
def test_every_holding_is_played_as_it_would_be_alone(name, game):
    bot, rng = PANEL.get(name) or load_bot(name), random.Random(1)
    assert bot.decide_all
    for hand in decisions(game, 14 if name == "regular" else 4):
        view = hand.view(None)
        holdings = possible_holdings(view)
        found = bot.policies(view, holdings[rng.randrange(7) :: 1 + len(holdings) // 200])
        assert np.allclose(found.chances.sum(axis=1), 1)
        assert_equal_to_policy(bot, view, found, rng.sample(range(len(found.holdings)), 6))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", BOT_NAMES)
def test_the_real_holding_seen_from_another_seat_gets_the_real_policy(name, game):
    bot = load_bot(name)
    for hand in decisions(game, 7):
        found = bot.policies(hand.view(hand.to_act - 1 if hand.to_act else 1), [down_cards(hand)])
        policy = bot.policy(hand.view(hand.to_act))
        assert found.actions == hand.legal_actions
        expected = [policy.get(action, 0) for action in found.actions]
        assert found.chances[0].tolist() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["novice", "regular"])
def test_a_community_card_leaves_two_down_cards_on_the_river(name, game):
    hand = Hand.deal(Rules.named("home", game), Stakes(), [100] * 8, Deck.shuffled(3))
    while hand.street < 7:
        hand = hand.apply(next(a for a in hand.legal_actions if a.kind != "fold"))
    view = hand.apply(Action.parse("bet 10")).view(None)
    found = load_bot(name).policies(view)
    assert found.holdings.shape == (19 * 18 // 2, 2)
    assert_equal_to_policy(load_bot(name), view, found, range(0, 171, 9))


@pytest.mark.parametrize("name", ["novice", "regular"])
def test_a_record_that_lacks_an_up_card_is_still_answered(name):
    cards = ["?? ?? 2c 7d 9s", "?? ?? Ac ?? Kd"]
    hand = play(cards, "bring-in 2, call 2, check, check", deck=Deck.recorded(cards))
    view = hand.view(None)
    found = load_bot(name).policies(view, [parse_cards("9h 9d"), parse_cards("3h 4s")])
    assert_equal_to_policy(load_bot(name), view, found, range(2))


def test_the_holdings_are_those_that_the_view_cannot_rule_out():
    hand, bot = play(*FOURTH_STREET), load_bot("novice")
    assert hand.to_act == 1
    opponents, own, spectators = (bot.policies(hand.view(seat)).holdings for seat in (0, 1, None))
    assert spectators.shape == (48 * 47 // 2, 2)
    assert np.array_equal(own, spectators)
    assert opponents.shape == (46 * 45 // 2, 2)
    assert not np.isin(opponents, parse_cards("9s 4d 2c 7d Ac 7h")).any()


def test_seventh_street_has_three_down_cards():
    hand = play(["9s 4d 2c", "Ks Qh Ac"], "bring-in 2, call 2" + ", check" * 6)
    found = load_bot("regular").policies(hand.view(1 - hand.to_act))
    assert found.holdings.shape == (41 * 40 * 39 // 6, 3)


def test_a_bot_with_only_a_policy_is_asked_about_each_holding():
    class BetsPairs:
        def policy(self, view):
            first, second = view.own_cards[:2]
            return {view.legal_actions[first.rank == second.rank]: 1.0}

    found = policies(BetsPairs(), play(*FOURTH_STREET).view(0))
    paired = found.holdings[:, 0] // 4 == found.holdings[:, 1] // 4
    assert np.array_equal(found.of(Action.parse("bet 5")), paired)
    assert np.array_equal(found.of(Action.parse("check")), ~paired)


def test_no_holdings_get_no_chances():
    found = load_bot("regular").policies(play(*FOURTH_STREET).view(0), np.zeros((0, 2), int))
    assert found.chances.shape == (0, 2)


@pytest.mark.parametrize(
    ("holdings", "complaint"),
    [
        ([1, 2], r"shape \(n, 2\)"),
        ([[1, 2, 3]], r"shape \(n, 2\)"),
        ([[1, 2], [3]], "differ in length"),
        ([[1.5, 2]], "whole card numbers"),
        ([[1, 52]], "numbered 0"),
        ([[-1, 5]], "numbered 0"),
        ([[1, 2], [5, 5]], "Row 1, 3d 3d, repeats a card"),
        ([[0, 5]], "Row 0, 2c 3d, .* face up"),
    ],
)
def test_impossible_holdings_are_refused(holdings, complaint):
    with pytest.raises(CardError, match=complaint):
        load_bot("regular").policies(play(*FOURTH_STREET).view(0), holdings)


def test_a_finished_hand_has_no_policies():
    with pytest.raises(ValueError, match="the hand is over"):
        load_bot("regular").policies(call_down(play(*FOURTH_STREET)).view(0))


def test_playing_one_holding_loads_no_numpy():
    script = """
import random, sys
from doorcard import Deck, Hand, Rules, Stakes
from doorcard.bots import load_bot
hand = Hand.deal(Rules.named(), Stakes(), [100, 100], Deck.shuffled(1))
while hand.to_act is not None:
    for name in ("novice", "regular"):
        load_bot(name).act(hand.view(hand.to_act), random.Random(1))
    hand = hand.apply(next(a for a in hand.legal_actions if a.kind != "fold"))
print("numpy" in sys.modules, "numba" in sys.modules)
"""
    found = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert found.stdout.split() == [b"False", b"False"]


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda view: {view.legal_actions[0]: 3}, "sum to 1, but the bot's has fold: 3"),
        (lambda view: {"fold": 1}, "sum to 1"),
        (lambda view: dict(zip(view.legal_actions, (2, -1), strict=False)), "sum to 1"),
        (lambda view: {view.legal_actions[0]: float("nan")}, "sum to 1"),
        (lambda view: {}[7], "raised KeyError: 7"),
    ],
    ids=range(5),
)
def test_a_users_policy_that_is_no_set_of_chances_is_named(policy, cause):
    view = play(["As Ah 2c", "Ks Kh 8c"], "complete 5").view(None)
    with pytest.raises(BotError, match=cause):
        policies(SimpleNamespace(policy=policy), view)
