import random

import pytest

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.bots import BOT_NAMES, UnknownBotError, load_bot
from doorcard.engine import GAMES, RULE_SETS
from tests.dealing import call_down, play

STAKES = [Stakes(), Stakes(0, 1, 2, 4), Stakes(5, 5, 10, 20), Stakes(25, 100, 300, 1000)]


def turns(game, rules, hands):
    """Views from random play that seldom folds, at every table size, with short stacks."""
    rng = random.Random(f"{game} {rules}")
    for number in range(hands):
        stakes = rng.choice(STAKES)
        depth = stakes.big_bet * rng.choice([2, 8, 40])
        stacks = [rng.randint(1, depth) for _ in range(2 + number % 7)]
        hand = Hand.deal(Rules.named(rules, game), stakes, stacks, Deck.shuffled(rng.random()))
        while hand.to_act is not None:
            yield hand.view(hand.to_act)
            weights = [1 if action.kind == "fold" else 6 for action in hand.legal_actions]
            hand = hand.apply(rng.choices(hand.legal_actions, weights)[0])


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_policy_shares_certainty_among_legal_actions_and_never_folds_for_free(name, game, rules):
    for view in turns(game, rules, 14):
        policy = load_bot(name).policy(view)
        assert set(policy) <= set(view.legal_actions)
        assert sum(policy.values()) == pytest.approx(1)
        assert min(policy.values()) > 0
        assert view.to_call or "fold" not in map(str, policy)


@pytest.mark.parametrize("name", BOT_NAMES)
def test_the_same_view_and_seed_give_the_same_action_whatever_came_before(name):
    bot, views = load_bot(name), list(enumerate(turns("stud8", "home", 6)))
    forwards = [bot.act(view, random.Random(seed)) for seed, view in views]
    backwards = [bot.act(view, random.Random(seed)) for seed, view in reversed(views)]
    assert forwards == backwards[::-1]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_bot_plays_a_river_with_a_community_card(name, game):
    hand = Hand.deal(Rules.named("home", game), Stakes(), [100] * 8, Deck.shuffled(3))
    while hand.street < 7:
        hand = hand.apply(next(a for a in hand.legal_actions if a.kind != "fold"))
    assert hand.community is not None
    rng = random.Random(1)
    while hand.to_act is not None:
        hand = hand.apply(load_bot(name).act(hand.view(hand.to_act), rng))
    assert sum(hand.outcome.net) == 0


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_bot_refuses_to_act_out_of_turn(name):
    bot, hand, rng = load_bot(name), play(["As Ad 7c", "Kh Qh Jh"]), random.Random(1)
    with pytest.raises(ValueError, match="seat 1's view: it is seat 0's turn"):
        bot.act(hand.view(1), rng)
    with pytest.raises(ValueError, match="spectator"):
        bot.act(hand.view(None), rng)
    with pytest.raises(ValueError, match="the hand is over"):
        bot.act(call_down(hand).view(0), rng)


def test_an_unknown_bot_is_refused_with_the_choices():
    with pytest.raises(
        UnknownBotError, match=r"^There is no bot 'nope': choose novice, regular, expert\.$"
    ):
        load_bot("nope")
