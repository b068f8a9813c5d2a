"""What we export reads back the same, and holds only what the seat saw."""

import io
import random
from pathlib import PurePath

import pytest
from pokerkit import HandHistory

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.engine import GAMES, RULE_SETS
from doorcard.history import Replay, read_hands, record_of, referee, sites
from doorcard.history.export import export
from doorcard.history.reading import read_stream
from doorcard.study.stats.hand_stats import case_of
from tests.dealing import random_hand
from tests.history.test_sites import STARS, TILT
from tests.places import REAL_HANDS, needs_real_hands

forms = pytest.mark.parametrize("form", ["phh", "text"])
NAMES = [
    "A: folds",
    "A",
    "*** RIVER ***",
    "PokerStars Hand #1",
    "Seat 1",
    "é [Ks]",
    "Dealt to A",
    "B",
]


def read_back(hands, form):
    text, suffix = export(hands, form)
    return list(read_stream(io.BytesIO(text.encode()), PurePath(f"hands{suffix}")))


@forms
@pytest.mark.parametrize("rules", RULE_SETS)
def test_our_hands_read_back_under_their_own_rules(rules, form):
    hands = []
    for seed in range(300):
        hand = random_hand(Rules.named(rules, list(GAMES)[seed % 3]), seed)[-1]
        seat = random.Random(seed).choice([None, *range(len(hand.cards))])
        everything = record_of(hand.view(seat), NAMES[: len(hand.cards)])
        hands.append((referee(everything), seat))
    for (replay, seat), again in zip(hands, read_back(hands, form), strict=True):
        assert again.hand.view(seat) == replay.hand.view(seat)
        assert (again.hand.cards, again.record.seen_by) == (replay.hand.view(seat).cards, seat)
        assert case_of(again, seat, 0).key == case_of(replay, seat, 0).key


@forms
@needs_real_hands
def test_real_hands_keep_their_money_and_lose_the_cards_that_their_seat_did_not_see(form):
    found = read_hands(REAL_HANDS / "pokerstars", REAL_HANDS / "fulltilt")
    hands = [(hand, hand.record.seen_by) for hand in found if isinstance(hand, Replay)]
    for (replay, seat), again in zip(hands, read_back(hands, form), strict=True):
        assert list(map(again.record.money, again.net)) == list(
            map(replay.record.money, replay.net)
        )
        assert again.hand.cards == replay.hand.view(seat).cards
        assert again.record.unit == replay.record.unit
        assert again.record.bring_in_is_known == replay.record.bring_in_is_known


def test_pokerkit_replays_our_deep_stack_razz_and_split_hands():
    for seed in range(60):
        rng, rules = random.Random(seed), Rules.named("online", ("razz", "stud8")[seed % 2])
        hand = Hand.deal(
            rules, Stakes(12, 24, 60, 120), [9000] * rng.randint(2, 6), Deck.shuffled(seed)
        )
        while legal := hand.legal_actions:
            may_fold = rng.random() < 0.3 and all(action.kind != "check" for action in legal)
            hand = hand.apply(rng.choice([a for a in legal if may_fold or a.kind != "fold"]))
        text, _ = export([(referee(record_of(hand.view(0))), 0)], "phh")
        *_, state = HandHistory.loads(text)
        assert tuple(state.payoffs) == hand.outcome.net


@pytest.mark.parametrize("size", [7, 500])
def test_a_long_file_reads_the_same_in_blocks_of_any_size(size):
    text = STARS + TILT + "\n" + STARS
    blocks = [text[:200], *(text[at : at + size] for at in range(200, len(text), size))]
    assert list(sites.split(blocks)) == list(sites.split([text]))
