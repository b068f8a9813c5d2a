import json
import random
from pathlib import Path

import pytest

from doorcard.cards import CARDS, format_cards
from doorcard.engine import GAMES
from doorcard.odds import equity
from doorcard.odds.every_deal import walk_every_deal
from doorcard.odds.heads_up import sweep_heads_up
from doorcard.odds.spot import read_spot
from tests.odds.brute_force import all_dead_but, assert_agrees, brute_force

CASES = [json.loads(line) for line in Path(__file__).with_name("odds.jsonl").open()]
EIGHT = [
    *("As 2s 3s 4s 9c 9d", "Ah 2h 3h 4h Tc Td", "Ac 2c 3c Kd Kh Qs", "Ad 2d 3d 4d Ks Qh"),
    *("5c 6c 7c 8c Js Jh", "5d 6d 7d 8d Jc Jd", "6h 7h 8h 9h Qc Qd", "6s 7s 8s 9s Ts Th"),
]
TIED = ["As 2d 3c 4h 7s Kd", "Ad 2c 3h 4s 7d Kc", "Ah 2h 3d 4c 7c Qs"]
SHORT = ["As 2s 3s 4d Kd", "Kh Qh 5h 6h"]
PARTLY = ["?? 2s 3s 4s 8d 9s", "Ah Ad 5h 6h 7h"]
SUITED = ["As 2s 7s", "Kh 4h 3h"]
RANGED = [
    {"As Ad 4s 5s 6s 7d": 1, "Ks Kd 4s 5s 6s 7d": 0.25, "2s 3s 4s 5s 6s 7d": 3},
    {"As Ah 2h 3h 8h 9c": 2, "Kd Kh 2h 3h 8h 9c": 1},
]
SPOTS = {
    "ties and quartered pots": (TIED, all_dead_but("5c 5d 5h 6s Ks Qd 8c Ac", *TIED), None),
    "different numbers of cards": (SHORT, all_dead_but("5s 9s Ah 2h 3h 4c 7c Kc 8d", *SHORT), None),
    "an unknown card": (PARTLY, all_dead_but("As 5s 2h 4h 8h 3c 9c 9d Kd Ac", *PARTLY), None),
    "two flush draws": (SUITED, all_dead_but("3s 4s 5s Ks Ah 2h 5h 7h 8c Kd", *SUITED), None),
    "a whole deck": (["As 2s 3s 4s 9d Kc", "5h 6h 7h 8h 8d 2c"], "", None),
    "the river": (["As 2s 3s 4s 9d Kc Kd", "5h 6h 7h 8h 8d 2c 3c"], "", None),
    "eight players and the community card": (EIGHT, "", None),
    "the community card dealt": (EIGHT, "", "5h"),
    "eight players, two a card behind": ([EIGHT[0][:-3], *EIGHT[1:7], EIGHT[7][3:]], "Kc", None),
    "dead cards that leave one": (SHORT, all_dead_but("5s Ah 4c 7c", *SHORT), None),
    "unseen dead cards that leave the deck short": (TIED[:2], "?? " * 39, None),
    "a community card and an unknown card": ([PARTLY[0], "Ad 2c 3h 4h 7d Kc"], "", "5s"),
    "weighted ranges that share cards": (RANGED, "Tc Td Th Ts Jc Jd Jh Js Qc Qd Qh Qs", None),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']} {case['hands']}")
def test_a_known_spot_is_counted_exactly(case):
    result = equity(case["hands"], case["dead"], case["game"])
    assert result.exact
    assert result.error == result.samples == 0
    assert result.shares == pytest.approx(case["equity"], abs=1e-9)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", SPOTS)
def test_counting_and_sampling_agree_with_dealing_every_card_through_the_engine(name, game):
    hands, dead, community = SPOTS[name]
    truth = brute_force(hands, dead, game, community)
    counted = equity(hands, dead, game, community=community, detail=True)
    assert counted.sampled == ()
    assert_agrees(counted, truth, 1e-12)
    drawn = equity(hands, dead, game, community=community, detail=True, samples=200_000, seed=1)
    assert_agrees(drawn, truth, 0.005)
    if len(hands) == 2:
        swept = sweep_heads_up(read_spot(hands, dead, game, community), 1)._asdict()
        for figure in ("share", "win", "tie", "low_win", "low_tie"):
            assert swept[figure + "s"] == pytest.approx([p[figure] for p in truth], abs=1e-12)


@pytest.mark.parametrize("game", GAMES)
def test_the_sweep_equals_every_deal_whatever_is_unknown(game):
    rng = random.Random(game)
    for _ in range(60):
        # Decks short of suits or of ranks make flushes and ties common.
        deck = sorted(CARDS, key=rng.choice([lambda c: c.suit, lambda c: c.low_rank]))[:34]
        rng.shuffle(deck)
        draws = rng.sample([rng.randint(0, 7), rng.randint(0, 5)], 2)
        hands = [[deck.pop() for _ in range(7 - count)] or [None] for count in draws]
        live = deck[: max(sum(draws), rng.randint(8, 15))]
        spot = read_spot(hands, all_dead_but(live, *hands), game, None)
        swept, walked = sweep_heads_up(spot, 1), walk_every_deal(spot, 1).tally()
        for ours, theirs in zip(swept[:5], walked[:5], strict=True):
            assert ours == pytest.approx(theirs, abs=1e-12), [*map(format_cards, hands), live]


@pytest.mark.parametrize("game", GAMES)
def test_two_hidden_cards_on_third_street_are_counted(game):
    hands = ["As 2d 7c", "?? ?? Kh"]
    counted = equity(hands, game=game)
    drawn = equity(hands, game=game, samples=3_000_000, seed=2)
    assert counted.exact
    assert counted.shares == pytest.approx(drawn.shares, abs=2 * drawn.error)


def test_hidden_cards_are_worth_the_average_of_all_that_they_could_be():
    hidden = equity(["As Ad 7c 2d", "?? ?? Kh 9h"])
    listed = equity(["As Ad 7c 2d", "(x x | A A) Kh 9h"])
    assert hidden.exact
    assert listed.shares == pytest.approx(hidden.shares, abs=1e-12 + 2 * listed.error)


def test_an_unknown_card_may_stand_anywhere():
    places = ("?? Kh Qh Jh", "Kh ?? Qh Jh", "Kh Qh Jh ??", "Kh Qh Jh", "(Kh ??) Qh Jh")
    assert len({equity(["As Ad 7c", hand]).shares for hand in places}) == 1


def test_a_range_is_the_weighted_average_of_its_holdings():
    aces, kings = (equity([f"{pair} 7c", "Qh Jh 9h"]).shares[0] for pair in ("As Ad", "Ks Kd"))
    result = equity(["(As Ad | Ks Kd: 3) 7c", "Qh Jh 9h"])
    assert result.exact
    assert result.shares[0] == pytest.approx((aces + 3 * kings) / 4, abs=1e-12)


def test_a_swept_split_pot_labels_its_scoops_as_sampled():
    result = equity(["As 2s 3d", "Kh Kd 9c"], game="stud8", detail=True, seed=1)
    assert result.exact
    assert result.sampled == ("scoop",)
    assert 0 < result.chance_margin <= 0.001
    assert all(0.2 < player.scoop < player.win + 0.002 for player in result.details)


def test_shares_alone_come_without_details_or_samples():
    result = equity(["As 2s 3d", "Kh Kd 9c"], game="stud8")
    assert (result.details, result.samples, result.seed) == (None, 0, None)
