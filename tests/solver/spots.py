from doorcard import Deck, Hand, Rules, Stakes
from tests.dealing import play


def stay(hand):
    return hand.apply(next(a for a in hand.legal_actions if a.kind != "fold"))


def stay_until(hand, street):
    while hand.street < street:
        hand = stay(hand)
    return hand


def heads_up(cards, street, **options):
    """A pot of 12 chips: completed, called and checked down to a street."""
    return stay_until(play(cards, "complete 5", **options), street)


def small_deck(game, seed, rules="home", stacks=(100,) * 8):
    """Six of eight players have folded to a bet on sixth street, so only 20 cards are unseen."""
    hand = Hand.deal(Rules.named(rules, game), Stakes(), stacks, Deck.shuffled(seed))
    hand = stay(stay_until(hand, 6))
    hand = hand.apply(hand.legal_actions[-1])
    while len(hand.in_hand) > 2:
        hand = hand.apply(hand.legal_actions[0])
    return hand
