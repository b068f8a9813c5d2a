"""The games beyond stud, stud8 and razz. The answers in games.jsonl are model-labelled."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from doorcard import Action, CardError, Deck, Hand, Rules, SetupError, Stakes
from doorcard.cards.card import RANKS
from doorcard.engine import ALL_GAMES, Deal, Game, Half, StreetDeal, Wild, require_standard
from doorcard.engine.deals import ShortDeal
from doorcard.engine.stored_rules import rules_from_json, rules_to_json
from tests.dealing import ELEVENTH_GAME, call_down, legal, play

CASES = list(map(json.loads, Path(__file__).with_name("games.jsonl").read_text().splitlines()))
ONE_STREET = Deal([StreetDeal(["down"] * 4 + ["up"], "small")])


def wild(view):
    return "".join(RANKS[rank] for rank in sorted(view.wild_ranks))


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_worked_hand(case):
    hand = play(case["cards"], rules=case["rules"], game=case["game"], stacks=case["stacks"])
    for turn in case["turns"]:
        seat, _, action = turn.partition(" ")
        assert hand.to_act == int(seat)
        hand = hand.apply(Action.parse(action))
    assert list(hand.outcome.net) == case["net"]


def test_a_game_that_the_source_does_not_know_is_played_to_the_showdown():
    cards = ["Ac 5d Kd Js 9h Kh 9c", "7c 8d 3h 4s 2d 6c"]
    hand = play(cards, game=ELEVENTH_GAME)
    assert (str(hand.street), hand.to_act) == ("second street", 0)
    assert str(hand.view(1).cards[0]) == "(None, 5d, None)"
    outcome = call_down(hand).outcome
    assert [(award.side, award.winners, str(award.rank)) for award in outcome.awards] == [
        ("high", (0,), "five of a kind, nines"),
        ("low", (1,), "7-6-4-3-2 low"),
    ]


def test_the_first_two_rounds_use_the_small_bet_in_every_deal():
    for game in ALL_GAMES:
        hand, bets = play(["", ""], "complete 5", game=game), []
        while (hand := hand.apply(hand.legal_actions[1])).outcome is None:
            bets.append(hand.legal_actions[1].amount)
            hand = hand.apply(hand.legal_actions[1])
        assert bets == [5, 10, 10, 10][: 3 if game in ("five-card", "mississippi") else 4]


@pytest.mark.parametrize("game", sorted(ALL_GAMES.keys() - {"five-card"}))
def test_only_stud_doubles_the_bet_on_an_open_pair(game):
    hand = play(["As Kd 8c 8d", "Qs Jd 7h 6c"], "bring-in 2, call 2", game=game)
    assert ("bet 10" in legal(hand)) == (game == "stud")


def test_baseballs_extra_card_is_hidden_and_follows_everyones_up_card():
    hand = play(["Kc Kd 4h 9s 4d Kh", "As Ad 8c Ah"], "bring-in 2, call 2", game="baseball")
    assert str(hand.view(1).cards[0]) == "(None, None, 4h, None, 4d, None)"
    assert hand.view(0).holding == "four of a kind, kings"
    assert str(hand.view(0).as_dealt(hand.rules.game.streets[0]).cards[0]) == "(Kc, Kd, 4h, 9s)"


def test_baseball_seats_seven_so_that_a_last_card_is_always_left():
    rules = Rules.named("home", "baseball")
    with pytest.raises(SetupError, match="Baseball is for 2 to 7 players, not 8"):
        Hand.deal(rules, Stakes(), [100] * 8)
    fours = ["?? ?? 4c", "?? ?? 4d", "?? ?? 4h", "?? ?? 4s"]
    hand = call_down(Hand.deal(rules, Stakes(), [100] * 7, Deck.arranged(fours)))
    assert [len(cards) for cards in hand.cards] == [7, 7, 7, 7, 6, 6, 6]
    assert hand.community is not None


def test_the_card_that_follows_a_queen_is_wild_even_on_a_later_street_and_once_folded():
    cards = ["2c 3c 8d 7h 9c", "2d 3d 9d 5h Qd", "2h 3h Qs Jh 4c"]
    hand = play(cards, game="follow-the-queen")
    assert wild(hand.view(None)) == "Q"
    hand = play(cards, "bring-in 2, call 2, call 2", game="follow-the-queen")
    assert wild(hand.view(None)) == "7Q"
    actions = "bring-in 2, call 2, call 2, bet 5, fold, call 5"
    assert (
        wild(play([cards[0], "2d 3d 9d 5h Td", cards[2]], actions, game=hand.rules.game).view(1))
        == "7Q"
    )
    assert wild(play(cards, actions, game="follow-the-queen").view(1)) == "4Q"


def test_a_community_card_can_follow_a_queen():
    queen_last = [""] * 7 + ["?? ?? ?? ?? ?? Qs"]
    deck = Deck.arranged(queen_last, community="7d")
    hand = call_down(play(queen_last, game="follow-the-queen", deck=deck))
    assert wild(hand.view(None)) == "7Q"


def test_nobody_else_learns_a_players_low_hole_card():
    hand = play(["5c Ad 5h", "7c 9d Ah"], game="low-hole-wild")
    assert [wild(hand.view(seat)) for seat in (0, 1, None)] == ["5", "7", ""]
    assert hand.view(0).holding == "three of a kind, aces"


def test_a_spade_in_the_hole_says_why_it_won():
    hand = call_down(play(["Ks 2d 3h 4c 9d Jh 7c", "3d 4d 8c 9h Jd Qc As"], game="chicago"))
    spade = hand.outcome.awards[1]
    assert (spade.side, spade.winners) == ("spade", (1,))
    assert (str(spade.rank), spade.why) == ("ace of spades in the hole", "ace of spades beats king")


def test_the_odd_chip_in_deuce_to_seven_goes_to_the_lowest_card_with_the_ace_high():
    cards = ["2d 3c 4c 5c 7d Ac Kd", "2c 3d 4d 5d 7h Qc Kh", "9s 9h Ks"]
    hand = play(
        cards, "bring-in 2, call 2, complete 5, fold, call 3", game="razz27", rules="casino"
    )
    assert call_down(hand).outcome.net == (1, 2, -3)


def test_a_deck_with_more_cards_than_the_game_deals_is_refused():
    with pytest.raises(CardError, match="in Five Card Stud a seat gets at most 5"):
        play(["As Ks Qs Js Ts 9s", "2c"], game="five-card")


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Deal((StreetDeal(("down", "up"), "small"),)), "five to seven cards"),
        (lambda: Deal((StreetDeal(("up",) * 5, "small"),)), "one door card"),
        (lambda: StreetDeal(("sideways",), "small"), "'down' or 'up'"),
        (lambda: Wild("10"), "with the characters 23456789TJQKA"),
        (lambda: Wild(follow="QK"), "Only one rank"),
        (lambda: Wild(2), "Wild.ranks must be str, not 2"),
        (lambda: Wild(low_hole=1), "Wild.low_hole must be bool"),
        (lambda: StreetDeal("up", "small"), "StreetDeal.cards must be a list"),
        (lambda: Deal([("down", "up")]), "must be a list of StreetDeal"),
        (lambda: Game(1, "X"), "printable characters"),
        (lambda: Game("x", "X", Wild("2")), "Game.deal must be Deal"),
        (lambda: Game("x", "X", wild="2"), "Game.wild must be Wild"),
        (lambda: Game("x", "X", halves=Half.LOW), "must be a list of Half"),
        (lambda: Game("x", "X", ONE_STREET, open_pair_doubles=True), "needs a second street"),
        (lambda: Rules("x", "stud"), "Rules.game must be Game"),
        (lambda: replace(Rules.named(), max_raises=2.5), "Rules.max_raises must be int"),
        (lambda: Game("x", "X", halves=(Half.HIGH_SPADE,)), "only a second half"),
        (lambda: Game("x", "X", halves=(Half.LOW, Half.HIGH)), "any high first"),
        (lambda: Game("x", "X", halves=(Half.LOW, Half.DEUCE_TO_SEVEN)), "split between two"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_the_reason(make, why):
    with pytest.raises(SetupError, match=why):
        make()


def test_a_game_is_told_from_another_by_its_value_and_not_its_name():
    stud = pickle.loads(pickle.dumps(ALL_GAMES["stud"]))
    require_standard(stud, "This")
    with pytest.raises(SetupError, match="not Seven Card Stud with changed rules"):
        require_standard(replace(stud, wild=Wild("2")), "This")


def test_a_game_written_with_lists_is_read_back_equal():
    rules = Rules.named("home", Game("x", "X", ONE_STREET, halves=[Half.HIGH, Half.LOW]))
    assert rules_from_json(rules_to_json(rules)) == rules


def test_a_short_deal_is_played_but_never_read_from_a_log_or_a_file():
    deal = ShortDeal([StreetDeal(["down", "up"], "small"), StreetDeal(["up"], "big")])
    hand = call_down(play(["Jc Qc Jd", "Kc Qd Ah"], game=Game("x", "X", deal)))
    assert hand.outcome.net == (3, -3)
    with pytest.raises(SetupError, match="five to seven cards"):
        rules_from_json(rules_to_json(hand.rules))


def test_a_paired_low_is_told_from_the_high_hand():
    cards = ["9c 9d 2h 2s 9h Kc Kd", "As 3d 8c 5h 7d 6s Jc"]
    hand = play(cards, game="hi-lo")
    assert hand.view(0).holding == "pair of nines; pair of nines for low"
    assert hand.view(1).holding == "ace high; 8-3-A low draw"
    shown = call_down(hand).outcome.shown[0]
    assert str(shown) == "full house, nines full of kings; two pair, nines and twos for low"


def test_five_up_cards_in_mississippi_open_as_a_straight_but_four_do_not():
    cards = ["2c 2d 5h 6s 7d 8c 9h", "3c 3d Kh Ks 4d Jc Ah"]
    hand = call_down(play(cards, rules="casino", game="mississippi"))
    openers = {move.street: move.seat for move in reversed(hand.moves)}
    assert (openers[6], openers[7]) == (1, 0)
