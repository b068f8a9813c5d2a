"""Short ways to set up a hand in a test."""

from doorcard import Action, Deck, Hand, Rules, Stakes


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
