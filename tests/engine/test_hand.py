import pickle

import pytest

from doorcard import (
    Action,
    ActionKind,
    Deck,
    Hand,
    IllegalActionError,
    InvalidActionError,
    Rules,
    SetupError,
    Stakes,
    UnknownCardsError,
)
from doorcard.cards import format_cards
from tests.dealing import call_down, legal, play, random_hand

ACES = "As Ah 2c 7d 9s Jc 4h"
KINGS = "Ks Kh 8c 3d Tc 5s Qd"
QUEENS = "Qs Qh 9d 6h 4c Jd 2s"


@pytest.mark.parametrize(
    ("actions", "attempt", "message"),
    [
        ("", "fold", "You cannot fold: the bring-in is forced. You can bring-in 2 or complete 5."),
        (
            "complete 5, raise 10, raise 15, raise 20",
            "raise 25",
            "You cannot raise 25: the betting is capped. You can fold or call 5.",
        ),
        (
            "complete 5",
            "check",
            "You cannot check: there is a bet to you. You can fold, call 5 or raise 10.",
        ),
        ("complete 5, fold", "check", "You cannot check: the hand is over."),
    ],
)
def test_an_illegal_action_names_what_is_legal(actions, attempt, message):
    with pytest.raises(IllegalActionError) as refused:
        play([ACES, KINGS], actions).apply(Action.parse(attempt))
    assert str(refused.value) == message


@pytest.mark.parametrize("text", ["", "call", "bet -5", "bet 2.5", "fold 3", "shove"])
def test_text_that_is_no_action_is_a_different_error(text):
    with pytest.raises(InvalidActionError):
        Action.parse(text)


@pytest.mark.parametrize("text", ["raise 10", " RAISE  10 ", "raise to 10"])
def test_actions_read_as_people_type_them(text):
    assert Action.parse(text) == Action(ActionKind.RAISE, 10)


@pytest.mark.parametrize(
    ("set_up", "cause"),
    [
        (lambda: Hand.deal(Rules.named(), Stakes(), [100]), "2 to 8 players, not 1"),
        (lambda: Hand.deal(Rules.named(), Stakes(), [100] * 9), "2 to 8 players, not 9"),
        (lambda: Hand.deal(Rules.named(), Stakes(), [100, 0]), "A stack must be"),
        (lambda: Hand.deal(Rules.named(), Stakes(), [100, 2.5]), "whole number"),
        (lambda: Stakes(ante=-1), "The ante must be"),
        (lambda: Stakes(bring_in=5), "less than the small bet"),
        (lambda: Stakes(big_bet=5), "more than the small bet"),
        (lambda: Rules.named("home", game="holdem"), "no game 'holdem'"),
        (lambda: Rules.named("vegas"), "no rule set 'vegas'"),
        (lambda: play([ACES, KINGS]).view(-1), "no seat -1"),
        (lambda: play([ACES, KINGS, QUEENS], stacks=[9, 9]), "3 hands for 2 players"),
    ],
)
def test_a_hand_that_cannot_be_dealt_names_the_cause(set_up, cause):
    with pytest.raises(SetupError, match=cause):
        set_up()


def test_a_hand_is_a_value():
    hand = play([ACES, KINGS], "bring-in 2")
    hand.apply(Action.parse("fold"))
    assert hand == play([ACES, KINGS], "bring-in 2") == pickle.loads(pickle.dumps(hand))
    assert hand != play([ACES, KINGS], "complete 5")


def test_an_equal_float_never_reaches_a_stack():
    hand = play([ACES, KINGS]).apply(Action(ActionKind.COMPLETE, 5.0))
    assert type(hand.stacks[0]) is int


def test_a_short_bring_in_is_called_for_what_it_was_by_the_last_player_with_chips():
    hand = play([ACES, KINGS, QUEENS], "bring-in 1, fold", stacks=[2, 100, 100])
    assert legal(hand) == ["fold", "call 1"]


def test_two_short_all_ins_add_up_to_a_full_raise():
    cards = ["As Ah 2c", "Ks Kh 8c", "Qs Qh 9d", "Js Jh Td"]
    hand = play(cards, "complete 5, raise 7, complete 8, call 8", stacks=[100, 8, 9, 100])
    assert legal(hand) == ["fold", "call 3", "raise 13"]


def test_a_free_fold_that_leaves_nobody_to_bet_against_runs_the_cards_out():
    cards = [ACES, KINGS, QUEENS]
    hand = play(cards, "bring-in 2, call 2, call 2, fold", rules="online", stacks=[3, 100, 100])
    assert (hand.to_act, hand.outcome.net) == (None, (6, -3, -3))


def test_a_low_tie_is_quartered_with_the_odd_chip_to_the_lowest_card():
    cards = ["Ad 2d 3c 4h 7s Kd Qh", "Ac 2h 3d 4s 7h Jc Qd", "Ks Kh Kc 9d 9s Ts Td"]
    hand = call_down(play(cards, "complete 5", game="stud8", rules="casino"))
    assert [(a.side, a.winners, a.shares) for a in hand.outcome.awards] == [
        ("high", (2,), (9,)),
        ("low", (0, 1), (4, 5)),
    ]


def test_a_showdown_says_why_the_winner_won():
    hand = call_down(play(["9s 9h Ac 4d 2c 6h Jd", "9c 9d Kc 4h 2d 6s Js"]))
    assert hand.outcome.awards[0].why == "ace kicker beats king"


def test_an_arranged_deck_deals_on_from_cards_set_aside_for_seats_that_folded():
    hands = [
        hand
        for seed in range(600)
        if len((hand := random_hand(Rules.named(), seed)[-1]).cards) == 8
    ]
    assert len(hands) > 50
    for hand in hands:
        twin = play(
            hand.cards,
            ",".join(str(move.action) for move in hand.moves),
            stacks=hand.starting_stacks,
            stakes=hand.stakes,
            deck=Deck.arranged(hand.cards, hand.community),
        )
        assert twin.view(None) == hand.view(None)


def test_a_view_keeps_the_up_cards_of_folded_players():
    view = play([ACES, KINGS, QUEENS], "bring-in 2, fold").view(2)
    assert [format_cards(cards) for cards in view.cards] == ["?? ?? 2c", "?? ?? 8c", "Qs Qh 9d"]
    assert (format_cards(view.folded_cards), view.holding) == ("8c", "pair of queens")


def test_an_uncalled_winner_shows_only_by_choice():
    hand = play([ACES, KINGS], "complete 5, fold")
    assert format_cards(hand.view(1).cards[0]) == "?? ?? 2c"
    assert format_cards(hand.show(0).view(1).cards[0]) == "As Ah 2c"


def test_a_mucked_hand_forfeits_and_stays_hidden():
    hand = call_down(play([ACES, KINGS])).muck(0)
    assert hand.outcome.net == (-3, 3)
    assert format_cards(hand.view(1).cards[0]) == "?? ?? 2c 7d 9s Jc ??"
    with pytest.raises(IllegalActionError):
        hand.muck(1)


def test_a_showdown_with_unknown_cards_is_not_guessed():
    cards = ["?? ?? 2c 7d 9s Jc ??", KINGS]
    hand = call_down(play(cards, deck=Deck.recorded(cards)))
    with pytest.raises(UnknownCardsError, match="hand 1 has unknown cards"):
        hand.view(None)
    assert hand.muck(0).outcome.net == (-3, 3)


def test_a_record_may_give_the_bring_in_to_an_unknown_door_card_but_not_to_a_higher_one():
    cards = ["?? ?? ??", "Ks Kh 8c", "Qs Qh 9d"]
    hand = play(cards, deck=Deck.recorded(cards))
    assert (hand.to_act, hand.opened_by(0).to_act) == (1, 0)
    with pytest.raises(IllegalActionError):
        hand.opened_by(2)
