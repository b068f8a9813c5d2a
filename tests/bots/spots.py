"""Short ways to ask a bot about a spot."""

from collections import Counter

from doorcard.bots import load_bot

CHECKED_TO_THE_RIVER = "bring-in 2, call 2" + ", check" * 6


def chances(hand, bot="regular"):
    """How often the seat to act takes each action, by its text."""
    policy = load_bot(bot).policy(hand.view(hand.to_act))
    return Counter({str(action): chance for action, chance in policy.items()})
