"""Short ways to set up a hand in a test."""

import random

from doorcard import Action, Deck, Hand, Rules, Stakes
from doorcard.engine import Deal, Game, Half, StreetDeal, Wild

# Nothing in the source knows this game.
ELEVENTH_GAME = Game(
    "night-baseball",
    "Six-Card Night Baseball",
    Deal(
        (
            StreetDeal(("down", "up"), "small"),
            StreetDeal(("up", "up"), "small"),
            StreetDeal(("down",), "big"),
            StreetDeal(("up",), "big"),
        ),
        extra_card_for="5",
    ),
    Wild("J", low_hole=True),
    (Half.HIGH, Half.DEUCE_TO_SEVEN),
)


def play(cards, actions="", *, rules="home", game="stud", stacks=None, stakes=None, deck=None):
    """Deal these cards, by default at 5/10 with 100 chips each, and take the listed actions."""
    hand = Hand.deal(
        Rules.named(rules, game=game),
        stakes or Stakes(),
        stacks or [100] * len(cards),
        deck or Deck.arranged(cards),
    )
    for action in filter(None, actions.split(",")):
        hand = hand.apply(Action.parse(action))
    return hand


def legal(hand):
    return [str(action) for action in hand.legal_actions]


def call_down(hand):
    """Check and call to the end."""
    while hand.to_act is not None:
        passive = [a for a in hand.legal_actions if a.kind != "fold" and not a.is_aggressive]
        hand = hand.apply(passive[0])
    return hand


def random_hand(rules, seed):
    """Every state of a hand of random play, with short stacks and tables that never fold."""
    rng = random.Random(seed)
    stakes = rng.choice([Stakes(), Stakes(0, 1, 10, 20), Stakes(3, 3, 4, 9)])
    deepest = rng.choice([6, 30, 120, 1000])
    stacks = [rng.randint(1, deepest) for _ in range(rng.randint(2, rules.game.deal.max_players))]
    folds = rng.choice([0, 0.2, 1])
    states = [Hand.deal(rules, stakes, stacks, Deck.shuffled(seed))]
    while choices := states[-1].legal_actions:
        weights = [folds if action.kind == "fold" else 1 for action in choices]
        states.append(states[-1].apply(rng.choices(choices, weights)[0]))
        assert len(states) < 2000, "the hand does not end"
    return states
