"""Deep-stack hands played in step with PokerKit, avoiding only what it does not have."""

import random

import pokerkit
import pytest

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.cards import format_cards

THEIR_GAMES = {
    "stud": pokerkit.FixedLimitSevenCardStud,
    "stud8": pokerkit.FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    "razz": pokerkit.FixedLimitRazz,
}
BY_HAND = (pokerkit.Automation.HOLE_DEALING, pokerkit.Automation.CARD_BURNING)
AUTOMATIC = tuple(step for step in pokerkit.Automation if step not in BY_HAND)

# PokerKit warns when a card that we deal is one that it had set aside.
pytestmark = pytest.mark.filterwarnings("ignore:A card being dealt")


def deal_the_same_cards(state, hand):
    while state.can_burn_card("??") or state.can_deal_hole():
        if state.can_burn_card("??"):
            state.burn_card("??")
        else:
            seat = state.hole_dealee_index
            position = len(state.hole_cards[seat])
            state.deal_hole(format_cards([hand.cards[seat][position]]))


def their_choices(state):
    choices = []
    if state.can_post_bring_in():
        choices.append((state.effective_bring_in_amount, state.post_bring_in))
    else:
        if state.checking_or_calling_amount:
            choices.append((0, state.fold))
        choices.append((state.checking_or_calling_amount, state.check_or_call))
    if state.can_complete_bet_or_raise_to():
        total = state.min_completion_betting_or_raising_to_amount
        choices.append((total, state.complete_bet_or_raise_to))
    return choices


def our_choices(hand):
    """Without the free fold and the open pair's double bet."""
    choices = list(hand.legal_actions)
    if choices[1:] and choices[1].kind == "check":
        del choices[0]
    if sum(action.is_aggressive for action in choices) == 2:
        del choices[-1]
    return choices


@pytest.mark.parametrize("game", THEIR_GAMES)
def test_random_hands_agree_on_turn_amounts_and_winnings(game):
    showdowns = 0
    for seed in range(300):
        rng = random.Random(seed)
        stacks = [10_000] * rng.randint(2, 7)
        hand = Hand.deal(Rules.named("online", game), Stakes(), stacks, Deck.shuffled(seed))
        state = THEIR_GAMES[game](AUTOMATIC, True, 1, 2, 5, 10)(stacks, len(stacks))
        while hand.to_act is not None:
            deal_the_same_cards(state, hand)
            ours, theirs = our_choices(hand), their_choices(state)
            assert hand.to_act == state.actor_index
            assert [action.amount for action in ours] == [amount for amount, _ in theirs]
            weights = [0.3 if action.kind == "fold" else 1 for action in ours]
            (choice,) = rng.choices(range(len(ours)), weights)
            hand = hand.apply(ours[choice])
            theirs[choice][1]()
        assert not state.status
        # PokerKit gives all of a pot's odd chips to one seat.
        odd_chips = sum(award.chips % len(award.winners) for award in hand.outcome.awards)
        assert hand.outcome.net == pytest.approx(state.payoffs, abs=odd_chips)
        showdowns += bool(hand.outcome.shown)
    assert showdowns > 100
