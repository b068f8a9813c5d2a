"""The perfect-recall observation can be read back, so no two information states look alike."""

from dataclasses import replace

import numpy as np
import pytest

from doorcard import Deck, Hand, Rules, SetupError, Stakes
from doorcard.cards import CARDS
from doorcard.engine import GAMES, RULE_SETS
from doorcard.odds.holdings import blind_view, view_holding
from doorcard.sim.choices import DOUBLE, FOLD, RAISE, STAY, numbered_actions
from doorcard.sim.perfect_recall import layout, observation, observation_size, observations
from tests.dealing import call_down, random_hand

OPEN_PAIR = ["2c 3c 9d 9h", "4c 5c Kd 2h", "6c 7c Qd 3h", "8c Tc Jd 4h"]


def card_in(block):
    return CARDS[4 * block[:13].argmax() + block[13:].argmax()] if block.any() else None


def read_back(row, rules, stakes, stacks):
    """The view that an observation was made from, by the documented layout."""
    seen = row.view(layout(len(stacks)))[0]
    viewer = int(seen["seat"].argmax())
    seats = np.roll(seen["seats"], viewer)
    cards = []
    for seat, block in enumerate(seats):
        down = [CARDS[number - 1] if number else None for number in block["shown"]]
        down = list(map(card_in, seen["down"])) if seat == viewer else down
        cards.append([*down[:2], *map(card_in, block["up"]), down[2]])
    hand = Hand.deal(rules, stakes, stacks, Deck.recorded(cards, card_in(seen["community"])))
    left, raised = seats["moves"].tolist(), np.zeros((len(stacks), 5), int)
    while (seat := hand.to_act) is not None:
        street, legal = hand.street - 3, numbered_actions(hand.view(seat))
        counts, made, by_all = left[seat][street], raised[seat, street], raised[:, street].sum()
        if made < 2:
            raises = not counts[made] and counts[3] > made
        else:
            raises = RAISE in legal and by_all < seen["raises"][street]
        if raises:
            raised[seat, street] += 1
            choice = DOUBLE if street == 1 and seats[seat]["double"] == by_all + 1 else RAISE
        elif counts[min(made, 2)]:
            counts[min(made, 2)] -= 1
            choice = STAY
        elif seats[seat]["in_hand"]:
            break
        else:
            choice = FOLD
        hand = hand.apply(legal[choice])
    return hand.view(viewer)


def check(view):
    assert read_back(observation(view), view.rules, view.stakes, view.starting_stacks) == view


def after(hand, *choices):
    for choice in choices:
        hand = hand.apply(numbered_actions(hand.view(hand.to_act))[choice])
    return hand


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("game", GAMES)
def test_any_seats_view_of_a_random_hand_is_read_back(game, rules):
    for seed in range(25):
        states = random_hand(Rules.named(rules, game), seed)
        for turn, hand in enumerate(states[::-5]):
            check(hand.view(turn % len(hand.cards)))


@pytest.mark.parametrize(
    ("rules", "stacks"),
    [
        ("casino", [43, 38]),
        ("casino", [33, 15, 35]),
        ("online", [10, 16, 24]),
        ("home", [5, 9, 11, 14]),
    ],
)
def test_no_two_ways_to_bet_an_open_pair_look_alike(rules, stacks):
    hand = Hand.deal(Rules.named(rules), Stakes(), stacks, Deck.arranged(OPEN_PAIR[: len(stacks)]))
    tree = [after(hand, *[STAY] * len(stacks))]
    for hand in tree:
        if hand.street == 4:
            tree += map(hand.apply, hand.legal_actions)
    assert len({observation(hand.view(0)).tobytes() for hand in tree}) == len(tree) > 100


def test_uncapped_raising_is_read_back_beyond_what_a_byte_can_count():
    hand = Hand.deal(Rules.named("casino"), Stakes(), [9000] * 2, Deck.arranged(OPEN_PAIR[:2]))
    hand = after(hand, STAY, STAY, STAY, *[RAISE] * 520, DOUBLE, RAISE)
    check(hand.view(0))


def test_the_community_card_is_read_back():
    hand = call_down(Hand.deal(Rules.named(), Stakes(), [100] * 8, Deck.shuffled(1)))
    assert hand.community is not None
    check(hand.view(5))


def test_the_layout_is_as_documented():
    hand = Hand.deal(Rules.named(), Stakes(), [100, 27], Deck.arranged(OPEN_PAIR[:2]))
    row = observation(after(hand, STAY, RAISE, RAISE).view(1))
    assert len(row) == observation_size(2) == 316
    assert {int(at): row[at] for at in row.nonzero()[0]} == {
        **{1: 1, 8: 1},  # seat 1, on third street
        **{13 + 2: 1, 13 + 13: 1, 30 + 3: 1, 30 + 13: 1},  # 4c 5c
        **{81 + 2: 1, 81 + 3: 1, 81 + 11: 1, 81 + 13: 2, 81 + 14: 1},  # held: 4c 5c Kd
        **{98: 2, 99: 1, 100: 2},  # 17 in the pot, 5 to call, two raises
        **{120 + 11: 1, 120 + 14: 1, 120 + 71: 1, 120 + 92: 1, 120 + 93: 1, 120 + 94: 3},
        **{218 + 7: 1, 218 + 14: 1, 218 + 68: 1, 218 + 71: 1, 218 + 92: 1, 218 + 94: 4},
    }


def test_the_same_hand_at_higher_stakes_looks_the_same():
    def seen(times):
        stakes = Stakes(times, 2 * times, 5 * times, 10 * times)
        hand = Hand.deal(Rules.named(), stakes, [50 * times] * 3, Deck.arranged(OPEN_PAIR[:3]))
        return observation(after(hand, STAY, RAISE, FOLD, STAY, DOUBLE).view(1)).tolist()

    assert seen(1) == seen(300)


@pytest.mark.parametrize(
    ("moves", "holdings"), [(0, [[0, 1], [51, 2]]), (8, [[0, 1, 2], [2, 1, 51]])]
)
def test_many_holdings_are_observed_as_each_would_be_alone(moves, holdings):
    hand = Hand.deal(Rules.named(), Stakes(), [100] * 2, Deck.arranged(OPEN_PAIR[:2]))
    blind = blind_view(after(hand, *[STAY] * moves).view(None))
    alone = [observation(view_holding(blind, holding)) for holding in holdings]
    assert np.array_equal(observations(blind, np.array(holdings, np.uint8)), alone)


@pytest.mark.parametrize(
    ("rules", "seat", "message"),
    [
        (Rules.named(game="baseball"), 0, "not Baseball"),
        (replace(Rules.named(), max_raises=4), 0, "up to 3 raises"),
        (Rules.named(), None, "not a spectator's"),
    ],
)
def test_a_view_that_it_cannot_hold_exactly_is_refused(rules, seat, message):
    with pytest.raises(SetupError, match=message):
        observation(Hand.deal(rules, Stakes(), [100] * 2).view(seat))
