import pytest
import tomli_w

from doorcard.history import HistoryError, phh, referee

DEAL = "d dh p1 AsAh2c, d dh p2 KsKh8c, d dh p3 QsQh9d"
HEADS_UP = "p1 pb, p2 cc, p3 f"
TO_THE_RIVER = (
    "d dh p1 7d, d dh p2 3d, p2 cc, p1 cc, d dh p1 4s, d dh p2 Tc, p2 cc, p1 cc,"
    "d dh p1 6c, d dh p2 5s, p2 cc, p1 cc"
)
SHOWDOWN = f"{DEAL}, {HEADS_UP}, {TO_THE_RIVER}, d dh p1 Jh, d dh p2 Qd, p2 cc, p1 cc"
HIDDEN = SHOWDOWN.replace("AsAh", "????").replace("p1 Jh", "p1 ??")


def replay(actions, **changes):
    fields = {
        "variant": "F7S",
        "antes": [1, 1, 1],
        "bring_in": 2,
        "small_bet": 5,
        "big_bet": 10,
        "starting_stacks": [100, 100, 100],
        "actions": [action.strip() for action in actions.split(",")],
    }
    ((_, fields),) = phh.split(tomli_w.dumps(fields | changes))
    return referee(phh.read(fields, "test"))


def test_a_fourth_raise_is_followed_in_a_foreign_hand_only():
    actions = f"{DEAL}, p1 cbr 5, p2 cbr 10, p3 cbr 15, p1 cbr 20, p2 cbr 25, p3 f, p1 f"
    assert replay(actions).net == (-21, 37, -16)
    assert "past the three-raise cap" in replay(actions).notes[0]
    with pytest.raises(HistoryError, match=r"Action 8 .*cannot make it 25"):
        replay(actions, _rules="online")


def test_either_tied_board_may_open_in_a_foreign_hand_only():
    actions = "d dh p1 AsAh8c, d dh p2 KsKh8d, d dh p3 QsQh9d, p1 pb, p2 cc, p3 f,"
    actions += "d dh p1 3c, d dh p2 3d, p2 cbr 5, p1 f"
    assert replay(actions).notes == (
        "Seat 2 opens fourth street as recorded: the boards tie, and rooms differ on ties.",
    )
    with pytest.raises(HistoryError, match="out of turn"):
        replay(actions, _rules="casino")


def test_a_raise_written_only_as_far_as_it_can_be_called_is_a_full_raise():
    hand = replay(f"{DEAL}, p1 cbr 5, p2 cbr 7, p3 f, p1 f", starting_stacks=[8, 100, 4]).hand
    assert str(hand.moves[1].action) == "raise 10"


def test_an_all_in_bring_in_may_be_written_as_a_bet():
    actions = f"{DEAL}, p1 cbr 2, p2 f, p3 f"
    assert replay(actions, starting_stacks=[3, 100, 100]).net == (2, -1, -1)


def test_the_best_hand_loses_if_it_is_mucked():
    assert replay(SHOWDOWN).net == (4, -3, -1)
    assert replay(f"{SHOWDOWN}, p2 sm -, p1 sm").net == (-3, 4, -1)


def test_hidden_cards_may_be_shown_in_any_order():
    assert replay(f"{HIDDEN}, p1 sm Jh7dAs2c4sAh6c, p2 sm -").net == (4, -3, -1)


def test_a_hand_that_is_never_shown_loses_only_if_the_record_says_so():
    assert replay(f"{HIDDEN}, p2 sm -", finishing_stacks=[97, 104, 99]).net == (-3, 4, -1)
    with pytest.raises(HistoryError, match="cannot be decided"):
        replay(f"{HIDDEN}, p2 sm -")


def test_cents_are_exact_and_rake_is_as_recorded():
    cents = {"antes": [0.1] * 3, "bring_in": 0.2, "small_bet": 0.5, "big_bet": 1.0}
    stacks = {"starting_stacks": [10.1, 10.2, 10.3], "finishing_stacks": [10.47, 9.9, 10.2]}
    found = replay(SHOWDOWN, **cents, **stacks)
    assert [str(found.record.money(net)) for net in found.net] == ["0.37", "-0.30", "-0.10"]
    assert found.notes == ("The house takes 0.03 in rake, as recorded.",)


def test_stacks_may_be_unknown():
    assert replay(SHOWDOWN, starting_stacks=[float("inf")] * 3).net == (4, -3, -1)


def test_an_odd_chip_goes_where_a_foreign_record_puts_it():
    tie = f"d dh p1 AsAh2c, d dh p2 AcAd8c, d dh p3 QsQh9d, {HEADS_UP},"
    tie += "d dh p1 7d, d dh p2 7c, p2 cc, p1 cc, d dh p1 8s, d dh p2 3d, p2 cc, p1 cc,"
    tie += "d dh p1 4c, d dh p2 6s, p2 cc, p1 cc, d dh p1 Jh, d dh p2 Jd, p2 cc, p1 cc"
    assert replay(tie).net == (1, 0, -1)
    assert replay(tie, finishing_stacks=[100, 101, 99]).net == (0, 1, -1)
    with pytest.raises(HistoryError, match="the actions give"):
        replay(tie, finishing_stacks=[99, 102, 99])


@pytest.mark.parametrize(
    ("actions", "changes", "cause"),
    [
        (f"{DEAL}, p2 pb", {}, "Seat 2 acts out of turn: it is Seat 1's turn on third street"),
        (f"{DEAL}, p1 f", {}, "cannot fold on third street, only bring-in 2 or complete 5"),
        (f"{DEAL}, p1 cbr 7", {}, "cannot make it 7"),
        (f"{DEAL}, p1 cbr 5, p2 cbr 8", {}, "cannot make it 8"),
        (f"{DEAL}, p1 cbr 5, p2 f, p3 f, p1 cc", {}, "the betting is over"),
        (f"{DEAL}, p1 pb", {}, "stops on third street with Seat 2 still to act"),
        (f"{DEAL}, p1 pb, d dh p1 7d", {}, "Seat 1 is not due a card"),
        (f"{DEAL}, {HEADS_UP}, d dh p3 7d", {}, "they have folded"),
        (f"{DEAL}, {HEADS_UP}, d dh p1 7d, p1 cc", {}, "Seat 2 has 3 cards and needs 4"),
        (f"{DEAL}, {HEADS_UP}, d dh p1 Qs", {}, r"Action 7 .*Qs is dealt twice"),
        (f"{DEAL}, {HEADS_UP}, d db 7d", {}, "community card comes only"),
        (f"{DEAL}, p1 pb, p2 sm", {}, "cannot muck"),
        (f"{DEAL}, p4 pb", {}, "the players are p1 to p3"),
        (f"{DEAL}, p1 sd", {}, "not an action of stud"),
        (f"{DEAL}, p1 cbr five", {}, "'five' is not an amount"),
        ("d dh p1 AsAhXc", {}, "'xc' is not a card"),
        (f"{SHOWDOWN}, p1 sm AsAd2c7d4s6cJh", {}, "Seat 1 was not dealt Ad"),
        (SHOWDOWN, {"finishing_stacks": [97, 104, 99]}, r"Seat 1 -3, but the actions give \+4"),
        (SHOWDOWN, {"finishing_stacks": [103, 97, 99]}, "must name its currency"),
        (SHOWDOWN, {"finishing_stacks": [105, 97, 99]}, r"Seat 1 \+5"),
        (SHOWDOWN, {"starting_stacks": [100]}, "2 to 8 players"),
        (SHOWDOWN, {"starting_stacks": [100] * 9}, "2 to 8 players"),
        (SHOWDOWN, {"starting_stacks": [100, 0, 100]}, "A stack must be"),
        (SHOWDOWN, {"antes": [1, 1]}, "antes has 2 entries for 3 players"),
        (SHOWDOWN, {"antes": [0, 0, 3]}, "The antes differ"),
        (SHOWDOWN, {"bring_in": 5}, "less than the small bet"),
        (SHOWDOWN, {"bring_in": "2"}, "bring_in needs plain numbers"),
        (SHOWDOWN, {"big_bet": float("nan")}, "big_bet needs plain numbers"),
        (SHOWDOWN, {"variant": "F5S"}, "'F5S' is unknown"),
        (SHOWDOWN, {"_rules": "vegas"}, "no rule set 'vegas'"),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(actions, changes, cause):
    with pytest.raises(HistoryError, match=cause):
        replay(actions, **changes)
