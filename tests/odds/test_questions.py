import json
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doorcard.cards import CardError, format_cards, parse_holding
from doorcard.odds import OddsError, equity, outlook
from doorcard.odds.hands import read_hand
from tests.odds.brute_force import all_dead_but

ACES, HEARTS = "As Ad 7c", "Kh Qh Jh"


@pytest.mark.parametrize(
    ("text", "holdings", "weight"),
    [
        ("(A A)", 6, 6),
        ("(aa)", 6, 6),
        ("(TT+)", 30, 30),
        ("(1010+)", 30, 30),
        ("(AA-QQ)", 18, 18),
        ("(77-99)", 18, 18),
        ("(h h)", 78, 78),
        ("(♥️♥️)", 78, 78),
        ("(A K)", 16, 16),
        ("(A h)", 51, 51),
        ("(A ??)", 198, 198),
        ("(T+ T+)", 190, 190),
        ("(5- 5-)", 190, 190),
        ("(A..5, 2+)", 830, 830),
        ("(22+ x)", 3796, 3796),
        ("(AA | KK: 0.5)", 12, 9),
        ("(AA or KK:10%)", 12, 6.6),
        ("(AA: 0 | 22+)", 72, 72),
        ("(Ah Kh: 10 | h h)", 78, 87),
    ],
)
def test_a_range_holds_what_its_text_says(text, holdings, weight):
    (found,) = read_hand(text).ranges
    assert (len(found.masks), found.weights.sum()) == (holdings, pytest.approx(weight))


@pytest.mark.parametrize(
    "hand",
    [
        *("as,10d,7C", "As10d7c", "A♠️ T♦ 7♧", "(As Td) 7c", "(A♠️10♦)7c", " (as, 10d) 7c ??"),
        *(["As", "Td", "7c", None], parse_holding("As Td 7c"), np.array([51, 33, 20], np.uint8)),
        {"As Td 7c": 2},
    ],
    ids=repr,
)
def test_cards_may_be_given_in_any_way(hand):
    assert equity([hand, HEARTS]).shares == pytest.approx(equity(["As Td 7c", HEARTS]).shares)


def test_a_river_card_may_be_a_range_too():
    result = equity(["(A A) 7c 8c 9d 2h (K)", "(Ks Kd Kh) 3c 4d 8h Js"], detail=True)
    assert result.shares == (0, 1)
    assert result.details[0].kinds["pair"] == 1


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        ([ACES, "As Kd 2c"], {}, "As is in both hand 1 and hand 2"),
        ([ACES, HEARTS], {"dead": "Kh"}, "Kh is in both hand 2 and the dead cards"),
        ([ACES, HEARTS], {"community": "7c"}, "7c is in both hand 1 and the community card"),
        ([ACES, "(Kh x) Kh"], {}, "Hand 2: Kh appears twice"),
        ([ACES, "Kh Qx"], {}, "Hand 2: 'Qx' is not a card"),
        ([ACES, HEARTS], {"dead": "zz"}, "Dead cards: 'zz' is not a card"),
        ([ACES, HEARTS], {"community": "2c 3c"}, "only one"),
        ([ACES, "?? " * 8], {}, "Hand 2 has 8 cards"),
        ([ACES, ""], {}, "Hand 2 has no cards"),
        (["?? " * 7] * 8, {}, "the river is a community card"),
        (["??"] * 8, {"dead": "2c 3c 4c 5c"}, "Too few cards are left"),
        ([ACES, HEARTS], {"dead": all_dead_but("2c 3c", ACES, HEARTS)}, "Too few cards are left"),
        ([ACES], {}, "2 to 8 hands, not 1"),
        ([], {}, "2 to 8 hands, not 0"),
        (repeat("??"), {}, "Too many hands"),
        (ACES, {}, "Give a list"),
        ([ACES, 5], {}, "Hand 2: Give cards as text"),
        ([ACES, [52]], {}, "Hand 2: Each item"),
        ([ACES, repeat(None)], {}, "at most 7"),
        ([ACES, " " * 401], {}, "over 400 characters"),
        ([ACES, "(A A) 2c"], {"dead": "Ah"}, "Hand 2: the range is empty"),
        ([ACES, "(K K: 0) 2c"], {}, "Hand 2: the range is empty"),
        (["(A A) 2c", "(A A) 3c", "(A K) 4c"], {}, "hands 1, 2, 3 cannot be dealt together"),
        (["(h h)"] * 7, {}, "cannot be dealt together"),
        (["(8- 8- 8-)"] * 8, {"dead": "2c 3c", "samples": 0}, "samples must be"),
        (["(7- 7- 7-)"] * 7, {"dead": "2c 3c 4c 5c 6c 7c 2d 3d"}, "cannot be dealt together"),
        ([ACES, "(K K 2c"], {}, "bracket has no partner"),
        ([ACES, "(KK, QQ) 2c"], {}, "For 'or' write"),
        ([ACES, "(KK | Q) 2c"], {}, "same number of cards"),
        ([ACES, "(KK) 2c | (QQ) 2c"], {}, "inside the brackets"),
        ([ACES, "(KK) (QQ)"], {}, "at most 3 down cards"),
        ([ACES, "(AKs) 2c"], {}, "'aks' is not a card or a range"),
        ([ACES, "(A~K) 2c"], {}, "'a~k' is not a card or a range"),
        ([ACES, "(8..A 8..A) 2c"], {}, "can be read two ways"),
        ([ACES, [True, False, 5]], {}, "one card"),
        ([ACES, "(KK: -1) 2c"], {}, "not a weight"),
        ([ACES, f"({'22+|' * 8}AA)"], {}, "at most 100 choices"),
        ([ACES, {HEARTS: float("nan")}], {}, "A weight must be"),
        ([ACES, {HEARTS: 1, "2c": 1}], {}, "same number of cards"),
        ([ACES, HEARTS], {"game": "holdem"}, "'holdem' is not a game"),
        ([ACES, HEARTS], {"threads": 0}, "threads must be"),
        ([ACES, HEARTS], {"precision": 0}, "precision must be"),
        ([ACES, HEARTS], {"effort": float("inf")}, "effort must be"),
        ([ACES, HEARTS], {"seed": "x"}, "seed must be"),
    ],
)
def test_a_bad_question_gets_one_line_that_names_the_fault(hands, options, message):
    with pytest.raises((CardError, OddsError), match=message) as error:
        equity(hands, **options)
    assert "\n" not in str(error.value)


WORDS = st.sampled_from(["A", "h", "??", "Ks", "2c", "TT+", "8-", "|", ": 2", "x", "(", "é", "\n"])
HANDS = st.builds("({}) {}".format, st.lists(WORDS, max_size=4).map(" ".join), WORDS | st.just(""))


@settings(deadline=None, max_examples=300, database=None)
@given(st.lists(HANDS | st.sampled_from(["??", "(A x)", "(h h) ?? ??"]), max_size=4))
def test_any_text_gets_a_whole_pot_or_a_plain_refusal(hands):
    try:
        result = equity(hands, game="stud8", effort=0.005, detail=True)
    except (CardError, OddsError) as error:
        refusal = str(error)
    else:
        refusal = ""
        assert sum(result.shares) == pytest.approx(1)
        assert json.loads(json.dumps(result.summary(), allow_nan=False)) == result.summary()
    assert "\n" not in refusal


def outs(hand, **options):
    return {kind: format_cards(cards) for kind, cards in outlook(hand, **options).outs.items()}


def test_outs_are_the_live_cards_that_lift_a_hand():
    assert outs("9h 8h 7h 6h 6c 2d", dead="Ah Kh Qh 5c 5d Tc 9c 8c 7c 2c") == {
        "straight flush": "Th 5h",
        "flush": "Jh 4h 3h 2h",
        "straight": "Ts Td 5s",
        "three of a kind": "6s 6d",
        "two pair": "9s 9d 8s 8d 7s 7d 2s",
    }


def test_low_outs_make_or_better_a_low():
    dead = "4c 4d 4h 5c 5d 5h 6c 6d 6h 7c 7d 7h"
    assert outs("As 2d 3c 6s Kh", game="razz", dead=dead + " 8c 8d 8h 8s")["6 low"] == "5s 4s"
    assert outs("As 2d 3c 6s 8h", game="stud8", dead=dead)["low"] == "7s 5s 4s"
    assert "low card" not in outs("As 2d Kc Qs Jh", game="stud8")


def test_a_finished_hand_has_no_outs_and_a_hidden_one_has_no_list():
    assert outs("As Ad 7c 2d 9s 3h 4h") == {}
    assert outlook("?? Ad 7c").outs is None


def test_a_lone_hand_ends_as_it_would_against_its_dead_cards():
    alone = outlook("(A 5-) 3c", dead="Kh Qh 4d", game="stud8")
    drawn = outlook("(A 5-) 3c", dead="Kh Qh 4d", game="stud8", samples=300_000, seed=1)
    assert (alone.exact, drawn.exact) == (True, False)
    assert (drawn.kinds, drawn.low) == (
        pytest.approx(alone.kinds, abs=2 * drawn.chance_margin),
        pytest.approx(alone.low, abs=2 * drawn.chance_margin),
    )
    beside = equity(["(A 5-) 3c", "Kh Qh 4d"], "", "stud8", detail=True, samples=1).details[0]
    assert beside.kinds == pytest.approx(alone.kinds)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("(K-Q) Jh 2s 3s", "(K Q) Jh 2s 3s"),
        ("(Kx) Jh 2s 3s", "(K x) Jh 2s 3s"),
        ("(x-x) Jh 2s 3s", "?? ?? Jh 2s 3s"),
        ("xx x Jh 2s 3s", "?? ?? Jh 2s 3s"),
        ("[Kh Qh] Jh 2s 3s", "Kh Qh Jh 2s 3s"),
        ("Kh Qh Jh 10-3", "(T 3) Kh Qh Jh"),
        ("(KQ)J 2s 3s", "(K Q J) 2s 3s"),
    ],
)
def test_hands_read_as_stud_books_write_them(typed, plain):
    other = "As Ad 7c 7d 9s 4c"
    assert equity([other, typed]).shares == pytest.approx(equity([other, plain]).shares)


def test_razz_hands_need_no_suits():
    suited = equity(["Ac 2c 3c Kc", "4d 5d 6d 7d"], game="razz").shares[0]
    suitless = equity(["(A2) 3 K", "4567"], game="razz", seed=1)
    assert suitless.shares[0] == pytest.approx(suited, abs=2 * suitless.error + 1e-9)


def test_in_razz_any_card_that_undoes_a_pair_is_an_out():
    outs = outlook("As Ad 2d 2c 3h 3d", game="razz").outs
    assert {card.rank for cards in outs.values() for card in cards} == set(range(2, 12))
