"""What we export reads back the same, and holds only what the seat saw."""

import io
import random
from pathlib import PurePath

import pytest

from doorcard import Rules
from doorcard.engine import GAMES, RULE_SETS
from doorcard.history import Replay, read_hands, record_of, referee
from doorcard.history.export import export
from doorcard.history.reading import read_stream
from doorcard.study.stats.hand_stats import study_hand
from tests.dealing import call_down, play, random_hand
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
        assert study_hand(again, seat, 0).key == study_hand(replay, seat, 0).key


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


@forms
@pytest.mark.parametrize(
    "name",
    [
        *NAMES,
        "*** SUMMARY ***",
        "*** 3rd STREET ***",
        "PokerStars Hand #5: Razz Limit (1/2)",
        "Hand #1234567 - Razz (Fixed Limit)",
        "Seat 2: Bob (9 in chips)",
        "Uncalled bet (3) returned to Bob",
        "Total pot 5 | Rake 0",
        "Hand cancelled",
        "Bob collected 3 from pot",
        "Bob: shows [As]",
        "> Bob",
        ">>",
        "[code]Ann[/code]",
        "[b]Bob[/b]",
        "<pre>",
        "```",
        'variant = "FR" #',
        "Content-Type: text/html",
        "a.a.a.a.a.a.a.a.a.a.a.a [[[[[[[[[[[[",
        "A – B  C",
        "x" * 100,
    ],
)
def test_any_name_survives_an_export(form, name):
    hand = call_down(play(["As Ah 2c 7d 9s Jc 4h", "Ks Kh 8c 3d Tc 5s Qd"]))
    hands = [(referee(record_of(hand.view(0), who)), 0) for who in ([name, "Bob"], ["Bob", name])]
    for (replay, _), again in zip(hands, read_back(hands, form), strict=True):
        assert (again.record.players, again.net) == (replay.record.players, replay.net)


def test_text_keeps_apart_names_that_it_cannot_write_as_they_are():
    hand = play(["As Ah 2c", "Ks Kh 8c", "Qs Qh 9c"], "complete 5, fold, fold")
    (again,) = read_back([(referee(record_of(hand.view(0), ["A\n3", "A", "A"])), 0)], "text")
    assert (again.record.players, again.net) == (("A 3", "A", "A 4"), hand.outcome.net)
