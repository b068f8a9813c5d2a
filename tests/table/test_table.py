import pytest

from doorcard import Stakes
from doorcard.table import RefusedError, Settings
from doorcard.table import commands as c
from doorcard.table.schedule import due
from tests.staging import Stage

CARDS = "As Ah 2c  Ks Kh 8c  Qs Qh 9d"


def three():
    return Stage("ann", "bob", "cat").deal(CARDS)


def results(stage):
    return {player.id: player.result for player in stage.table.players.values()}


def time_out(stage):
    stage.now = max(stage.now, stage.table.deadline)
    stage.do(None, c.TimeOut())
    return str(stage.table.hand.moves[-1].action)


def test_a_timeout_posts_the_bring_in_checks_if_it_can_and_otherwise_folds():
    stage = three()
    assert [time_out(stage), time_out(stage)] == ["bring-in 2", "fold"]
    stage.play("call 2")
    assert time_out(stage) == "check"


def test_nobody_is_timed_out_early():
    stage = three()
    stage.now = 59.9
    with pytest.raises(RefusedError):
        stage.do(None, c.TimeOut())


def test_the_time_bank_is_spent_only_past_the_clock():
    stage = three()
    stage.now = 40
    stage.play("bring-in 2")
    stage.now = 69
    stage.play("call 2")
    assert [player.time_bank for player in stage.table.seated] == [20, 30, 30]


def test_two_timeouts_in_a_row_sit_a_player_out_until_they_come_back():
    stage = three()
    time_out(stage)
    stage.play("complete 5, call 5")
    time_out(stage)
    assert [player.id for player in stage.table.ready] == ["bob", "cat"]
    assert len(stage.do("ann", c.SitOut(False)).table.ready) == 3


def test_there_is_no_clock_alone_and_a_whole_one_when_a_friend_sits_down():
    stage = Stage("ann").host(c.AddBot("novice")).deal(CARDS)
    assert due(stage.table) is None
    stage.now = 500
    assert due(stage.do("bob", c.Sit("Bob")).table) == 560


def test_a_pause_stops_play_and_the_clock():
    stage = three().host(c.Run("pause"))
    assert due(stage.table) is None
    with pytest.raises(RefusedError, match="paused"):
        stage.play("bring-in 2")
    stage.now = 1000
    assert stage.host(c.Run("start")).table.deadline == 1060


def test_an_answer_to_an_earlier_turn_is_refused():
    stage = Stage("ann", "bob").deal("As Ah 2c Ks Kh 8c").play("bring-in 2")
    turn = stage.table.turn
    stage.play("call 2")
    assert stage.table.to_act.id == "bob"
    with pytest.raises(RefusedError, match="moved on"):
        stage.do("bob", c.Act("check", turn))


def test_one_who_leaves_in_mid_hand_is_timed_out_at_once_and_passes_the_host_on():
    stage = three().do("ann", c.Leave())
    assert (stage.table.host, stage.table.deadline) == ("bob", 0)
    time_out(stage)
    stage.play("complete 5, fold")
    time_out(stage)
    assert results(stage) == {"ann": -3, "bob": 4, "cat": -1}
    assert stage.do("ann", c.Sit("Ann")).table.players["ann"].stack == 297


def test_someone_who_sits_in_mid_hand_sees_no_down_card_and_plays_the_next():
    stage = three().do("dan", c.Sit("Dan"))
    assert stage.table.view("dan") == stage.table.view(None)
    assert len(stage.play("complete 5, fold, fold").deal().table.dealt_in) == 4


def test_ending_the_game_plays_the_hand_out():
    stage = three().host(c.Run("end"))
    assert stage.table.status == "ending"
    assert stage.play("complete 5, fold, fold").table.status == "ended"
    with pytest.raises(RefusedError, match="ended"):
        stage.do("dan", c.Sit("Dan"))


def test_the_last_hand_cannot_be_paused_into_an_ordinary_one():
    with pytest.raises(RefusedError, match="last hand"):
        three().host(c.Run("end"), c.Run("pause"))


def test_with_no_clock_the_host_can_sit_out_a_player_who_has_gone():
    stage = Stage("ann", "bob", "cat", clock=0).deal(CARDS).play("complete 5")
    assert due(stage.table) is None
    assert time_out(stage.host(c.Bench("bob"))) == "fold"
    assert stage.table.players["bob"].seat == 1


def test_a_stand_in_cannot_remove_the_host():
    with pytest.raises(RefusedError, match="cannot be removed"):
        three().do(None, c.LendHost("bob")).host(c.Remove("ann"))


def test_new_stakes_wait_for_the_next_hand_and_games_take_turns():
    settings = Settings(games=("razz", "stud8"), stakes=Stakes(2, 4, 10, 20))
    stage = three().host(c.Configure(settings)).call_to(8)
    assert stage.table.hand.stakes == Stakes()
    games = [stage.deal().call_to(8).table.hand.rules.game.name for _ in range(17)]
    assert games == ["razz"] * 8 + ["stud8"] * 8 + ["razz"]
    assert stage.table.hand.stakes == settings.stakes


def test_an_all_in_is_run_out_a_street_at_a_time_and_paid_only_at_the_end():
    stage = Stage("ann", "bob", chips=6).deal("As Ah 2c Ks Kh 8c").play("complete 5, call 5")
    for street in (3, 4, 5, 6):
        view = stage.table.view(None)
        assert [len(cards) for cards in view.cards] == [street, street]
        assert (view.outcome, results(stage)) == (None, {"ann": 0, "bob": 0})
        stage.do(None, c.RunOut())
    assert not stage.table.running


def test_a_broke_player_buys_in_again_and_the_ledger_shows_it():
    stage = Stage("ann", "bob", chips=1).deal("As Ah Ad 2c 7d 9h Ac 3d")
    for _ in range(4):
        stage.do(None, c.RunOut())
    assert due(stage.table) is None
    bob = stage.do("bob", c.BuyIn()).table.players["bob"]
    assert (bob.bought, bob.stack, bob.result) == (2, 1, -1)


def test_a_given_seat_comes_with_its_chips_but_not_its_cards():
    stage = three().do("new", c.ClaimSeat("bob")).host(c.AnswerClaim("new", True))
    stage.play("complete 5")
    assert (time_out(stage), stage.table.view("new").seat) == ("fold", None)
    stage.play("fold")
    new = stage.table.players["new"]
    assert (new.name, new.seat, new.stack, stage.table.view("new").seat) == ("Bob", 1, 299, None)
    assert sum(results(stage).values()) == 0


def test_only_an_uncalled_winner_may_show():
    stage = three().play("complete 5, fold, fold")
    with pytest.raises(RefusedError):
        stage.do("bob", c.Show(stage.table.turn))
    assert stage.do("ann", c.Show(stage.table.turn)).table.view("bob").turned_up == (0,)


def test_skipping_takes_nobody_elses_time():
    stage = three().play("complete 5, fold")
    assert not stage.do("bob", c.Hurry(stage.table.turn)).table.hurried
    alone = Stage("ann").host(c.AddBot("novice"), c.AddBot("novice"))
    alone.deal("Ks Kh 8c As Ah 2c Qs Qh 9d").play("complete 5, call 5, fold")
    assert due(alone.table) > 0
    assert due(alone.do("ann", c.Hurry(alone.table.turn)).table) == 0


def test_someone_who_waits_for_a_seat_can_skip_the_bots_hand():
    stage = Stage("ann").host(c.AddBot("novice"), c.AddBot("novice")).deal(CARDS)
    stage.do("new", c.ClaimSeat("ann")).do(None, c.GrantClaim("new"))
    assert stage.do("new", c.Hurry(stage.table.turn)).table.hurried


def test_bots_are_not_dealt_a_hand_among_themselves():
    stage = Stage("ann").host(c.AddBot("novice"), c.AddBot("novice"), c.Run("start"))
    assert due(stage.table) == 0
    assert due(stage.do("ann", c.SitOut(True)).table) is None


@pytest.mark.parametrize(
    ("by", "command", "cause"),
    [
        ("bob", c.Run("pause"), "Only the host"),
        ("bob", c.Remove("cat"), "Only the host"),
        ("ann", c.TimeOut(), "Only the dealer"),
        ("bob", c.Act("fold", "1.0.3"), "not your turn"),
        ("ann", c.Act("fold", "1.0.3"), "the bring-in is forced"),
        ("ann", c.BuyIn(), "short of chips"),
        ("ann", c.Sit("Ann again"), "already have a seat"),
        ("ann", c.Configure(Settings(seats=2)), "Seat 3 is taken"),
        ("dan", c.Sit(" BOB "), "already called"),
        ("dan", c.Sit("\u202e\u200d "), "1 to 20 characters"),
        ("dan", c.Sit("Dan", seat=1), "not free"),
        ("dan", c.Say("x" * 301, "Dan"), "1 to 300 characters"),
        ("ann", c.PassHost("dan"), "with a seat"),
    ],
)
def test_a_refusal_names_its_cause(by, command, cause):
    with pytest.raises(RefusedError, match=cause):
        three().do(by, command)


def test_a_lock_keeps_newcomers_out_and_a_removed_player_stays_out():
    stage = Stage("ann", "bob", "cat").do("bob", c.Leave()).host(c.Lock(True), c.Remove("cat"))
    stage.do("bob", c.Sit("Bob"))
    for stranger, cause in (("dan", "locked"), ("cat", "removed")):
        with pytest.raises(RefusedError, match=cause):
            stage.do(stranger, c.Sit("Someone"))
    assert stage.host(c.Readmit("cat")).do("cat", c.Sit("Cat")).table.players["cat"].seat == 2


def test_a_guests_bot_is_passed_over_when_the_host_leaves():
    stage = Stage("ann").do("robot", c.Sit("Robot", bot=True)).do("bob", c.Sit("Bob"))
    assert stage.do("ann", c.Leave()).table.host == "bob"
