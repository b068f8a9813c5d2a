"""Hands played in step with PokerKit, avoiding only what it does not have."""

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


def follows_a_short_all_in(hand):
    """PokerKit has no half-bet rule, so from here to the round's end we differ on raises."""
    short = (hand.stakes.small_bet, hand.stakes.big_bet)[hand.street > 4]
    return any(bet % short and not stack for bet, stack in zip(hand.bets, hand.stacks, strict=True))


def has_a_pot_without_a_low_beside_one_with(outcome):
    """PokerKit mispays these: see stud8-middle-pot-without-low in rules.jsonl."""
    return (
        0 < len({award.pot for award in outcome.awards if award.side == "low"}) < len(outcome.pots)
    )


@pytest.mark.parametrize("game", THEIR_GAMES)
@pytest.mark.parametrize("deep", [True, False], ids=["deep", "short"])
def test_random_hands_agree_on_turn_amounts_and_winnings(game, deep):
    showdowns = side_pots = 0
    for seed in range(200):
        rng = random.Random(seed)
        stacks = [10_000 if deep else rng.randint(4, 90) for _ in range(rng.randint(2, 7))]
        hand = Hand.deal(Rules.named("online", game), Stakes(), stacks, Deck.shuffled(seed))
        state = THEIR_GAMES[game](AUTOMATIC, True, 1, 2, 5, 10)(stacks, len(stacks))
        while hand.to_act is not None:
            deal_the_same_cards(state, hand)
            ours, theirs = our_choices(hand), their_choices(state)
            if follows_a_short_all_in(hand):
                ours = [action for action in ours if not action.is_aggressive]
                theirs = theirs[: len(ours)]
            assert hand.to_act == state.actor_index
            assert [action.amount for action in ours] == [amount for amount, _ in theirs]
            weights = [0.3 if action.kind == "fold" else 1 for action in ours]
            (choice,) = rng.choices(range(len(ours)), weights)
            hand = hand.apply(ours[choice])
            theirs[choice][1]()
        deal_the_same_cards(state, hand)
        assert not state.status
        if has_a_pot_without_a_low_beside_one_with(hand.outcome):
            continue
        # PokerKit gives all of a pot's odd chips to one seat.
        odd_chips = sum(award.chips % len(award.winners) for award in hand.outcome.awards)
        # It also joins pots that the same players win before it halves them.
        odd_chips += sum(pot.chips % 2 for pot in hand.outcome.pots[1:]) * (game == "stud8")
        assert hand.outcome.net == pytest.approx(state.payoffs, abs=odd_chips)
        showdowns += bool(hand.outcome.shown)
        side_pots += len(hand.outcome.pots) > 1
    assert showdowns > 60
    assert deep or side_pots > 40
