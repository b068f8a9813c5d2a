from collections import Counter
from dataclasses import replace

import pytest

from doorcard.cards import Deck
from doorcard.engine import Hand, Rules, Stakes
from doorcard.table import RefusedError
from doorcard.table.dead_hands import dealer_action, without_dead_hands
from doorcard.tournament import commands as c
from doorcard.tournament import due
from doorcard.tournament import events as e
from doorcard.tournament.clock import seconds_left
from tests.tournament.directing import LEVELS, Director


def refused(words):
    return pytest.raises(RefusedError, match=words)


@pytest.mark.parametrize(
    ("players", "games", "sizes"),
    [
        (2, ["stud"], [2]),
        (9, ["stud"], [4, 5]),
        (64, ["razz"], [8] * 8),
        (8, ["stud", "baseball"], [4, 4]),
    ],
)
def test_the_field_starts_at_as_few_tables_as_the_games_allow(players, games, sizes):
    assert sorted(Director(players, games=games).sizes.values()) == sizes


def test_a_player_may_draw_any_seat():
    drawn = Counter(Director(5, str(seed), seats=3).state.seat_of("p0") for seed in range(180))
    assert len(drawn) == 6
    assert min(drawn.values()) > 15


def test_a_new_level_starts_with_the_next_hand_even_before_the_tick():
    game = Director(3)
    game.now = 599
    assert game.begin().stakes == LEVELS[0].stakes
    game.now = 600
    game.end()
    assert game.begin().stakes == LEVELS[1].stakes


def test_a_break_lets_a_hand_finish_and_starts_no_other():
    game = Director(3)
    game.begin()
    assert game.wait(1200) == [e.LevelBegan(2), e.BreakBegan()]
    game.end()
    with refused("break"):
        game.begin()
    assert due(game.state) == 1500
    assert game.wait(300) == [e.LevelBegan(3)]


def test_stakes_double_once_the_schedule_runs_out():
    game = Director(2)
    game.wait(45 * 60)
    assert game.begin().stakes == Stakes(16, 32, 80, 160)


def test_a_pause_stops_the_clock_and_a_late_copy_of_it_is_refused():
    game, pause = Director(2), c.Pause(True, revision=0)
    game.wait(100)
    game.do(pause, "host")
    assert (game.wait(5000), due(game.state)) == ([], None)
    with refused("paused"):
        game.begin()
    game.do(c.Pause(False, revision=1), "host")
    assert seconds_left(game.state, game.now) == 500
    with refused("has changed"):
        game.do(pause, "host")


def test_an_outage_takes_nothing_off_the_clock():
    game = Director(2)
    game.now = 5000
    assert game.do(c.NoteOutage(100, 5000)) == [e.ClockSetBack(4900)]
    assert game.do(c.NoteOutage(100, 5000)) == []
    assert (game.state.level, seconds_left(game.state, game.now)) == (1, 500)


def test_only_the_levels_to_come_can_be_edited():
    game = Director(2)
    settings, longer = game.state.settings, [replace(level, minutes=20) for level in LEVELS]
    with refused("Level 1 has begun"):
        game.do(c.Configure(replace(settings, levels=longer), 0), "host")
    with refused("only the levels"):
        game.do(c.Configure(replace(settings, chips=5000), 0), "host")
    game.do(c.Configure(replace(settings, levels=[LEVELS[0], *longer[1:]]), 0), "host")
    game.wait(600)
    assert seconds_left(game.state, game.now) == 1200


def test_each_table_takes_the_games_in_turn():
    game, dealt = Director(2, games=["razz", "baseball"], hands_a_game=2), []
    for _ in range(5):
        dealt.append(game.begin().rules.game.name)
        game.end()
    assert dealt == ["razz", "razz", "baseball", "baseball", "razz"]


def test_the_first_card_moves_round_the_table_in_follow_the_queen():
    game, first = Director(3, games=["follow-the-queen"]), []
    for _ in range(4):
        first.append(game.begin().players[0].id)
        game.end()
    assert first == (game.at(1) * 2)[:4]


def test_the_player_in_the_same_seat_fills_the_one_that_opened_when_their_hand_ends():
    game = Director(16)
    game.begin(2)
    game.play(1, out=[game.state.tables[1].players[5]])
    game.play(1, out=[game.state.tables[1].players[2]])
    mover = game.state.tables[2].players[2]
    assert game.sizes == {1: 6, 2: 8}
    assert game.end(2)[1:] == [e.Moved(e.Seat(mover, table=1, seat=2))]
    assert mover in [each.id for each in game.begin(1).players]


def test_a_table_three_players_short_stops_until_it_is_filled():
    game = Director(16)
    game.begin(2)
    game.play(1, out=game.at(1)[:3])
    with refused("more players"):
        game.begin(1)
    game.end(2)
    assert game.sizes == {1: 6, 2: 7}


def test_a_table_breaks_once_the_others_can_seat_its_players():
    game = Director(17)
    game.begin(1)
    game.begin(3)
    game.play(2, out=game.at(2)[:1])
    assert game.sizes == {1: 8, 3: 8}
    assert game.do(c.BeginHand(1, 1)) == game.do(c.EndHand(2, 1, (0,))) == []


def test_the_final_table_waits_for_every_hand_and_everyone_draws_again():
    game = Director(9)
    game.begin(1)
    game.play(2, out=game.at(2)[:1])
    with refused("final table"):
        game.begin(2)
    before = dict(game.state.tables[1].players)
    assert isinstance(game.end(1)[-1], e.FinalTableDrawn)
    assert game.sizes == {1: 8}
    assert not before.items() <= game.state.tables[1].players.items()


def test_players_out_in_one_hand_are_placed_by_their_chips_at_its_start():
    game = Director(4, prize_shares=(50, 31, 19), prize_per_entry=25)
    winner, big, *equal = game.at(1)
    game.play(stacks=[1000, 1200, 900, 900])
    game.play(out=[big, *equal])
    first, second = sorted(equal)
    assert game.places == {winner: (1, 50), big: (2, 31), first: (3, 10), second: (3, 9)}
    assert game.state.status == "finished"


def bubble():
    """Six left at two tables, with prizes for five."""
    return Director(6, seats=3, prize_shares=(40, 25, 15, 10, 10))


def test_on_the_bubble_each_table_plays_one_hand_and_waits():
    game = bubble()
    game.play(1)
    with refused("Hand for hand"):
        game.begin(1)
    game.play(2)
    assert game.begin(1).hand == 2


def test_players_out_at_different_tables_in_one_round_share_the_prize():
    game = bubble()
    game.play(1, stacks=[100, 1000, 1900])
    game.play(2)
    short, deep = game.at(1)[0], game.at(2)[0]
    game.play(1, out=[short])
    assert game.places == {}
    game.play(2, out=[deep])
    assert game.places == {short: (5, 30), deep: (5, 30)}
    assert game.state.round is None


def test_hands_that_are_running_when_the_bubble_comes_are_its_first_round():
    game = Director(11, seats=4, prize_shares=(20, *[10] * 8))
    game.begin(1)
    game.begin(2)
    game.play(3, out=game.at(3)[:1])
    with refused("Hand for hand"):
        game.begin(3)
    out = game.at(1)[0], game.at(2)[0]
    game.end(1, out=out)
    game.end(2, out=out)
    assert [game.places[player] for player in out] == [(9, 55), (9, 55)]


def test_a_round_takes_at_most_three_minutes_off_the_clock():
    game = bubble()
    game.begin(1)
    assert game.wait(4000) == []
    assert seconds_left(game.state, game.now) == 420


def test_a_late_entry_gets_a_full_stack_and_a_new_table_if_need_be():
    game = Director(8)
    game.wait(1499)
    game.do(c.Register("Late"), "late")
    assert (game.sizes, game.state.entrants["late"].stack) == ({1: 5, 2: 4}, 1000)
    game.now += 1
    with refused("closed after level 2"):
        game.do(c.Register("Later"), "later")


def test_a_re_entry_is_made_once_however_often_it_is_sent():
    game = Director(3, re_entries=1)
    game.play(out=["p0"])
    game.do(c.ReEnter(2), "p0")
    assert (game.places, game.state.chips_issued, game.state.prizes) == ({}, 4000, (400,))
    game.play(out=["p0"])
    assert game.do(c.ReEnter(2), "p0") == game.do(c.Register("P0"), "p0") == []
    with refused("no re-entries"):
        game.do(c.ReEnter(3), "p0")


def test_the_last_player_waits_a_minute_for_someone_who_may_re_enter():
    game = Director(2, re_entries=1)
    game.play(out=["p0"])
    assert (game.wait(59), game.places) == ([], {"p0": (2, 0)})
    assert game.wait(1) == [e.Finished((e.Place(1, "p1", 200), e.Place(2, "p0", 0)))]


def test_the_winner_does_not_wait_for_a_bot_to_re_enter():
    game = Director(1, start=False, re_entries=1)
    game.do(c.AddBots("novice"), "host")
    game.do(c.Start(), "host")
    game.play(out=[each.id for each in game.state.remaining if each.bot])
    assert game.state.status == "finished"


@pytest.mark.parametrize(
    ("by", "command", "cause"),
    [
        ("p0", c.Pause(True, 0), "Only the host"),
        ("host", c.EndHand(1, 1, (2000, 0)), "Only the dealer"),
        ("host", c.AddBots("bot.py:Mine"), "There is no bot"),
        ("p0", c.Unregister(), "anted off"),
        ("p0", c.ReEnter(2), "knocked out"),
        ("new", c.Register(" p1\n"), "taken"),
        ("new", c.Register(""), "1 to 20 characters"),
        ("new", c.SitOut(True), "not registered"),
        (None, c.EndHand(1, 1, (1000, 1001)), "total 2,000"),
        (None, c.EndHand(1, 1, (2001, -1)), "total 2,000"),
        (None, c.EndHand(1, 2, (1000, 1000)), "not begun"),
    ],
)
def test_a_refusal_says_why(by, command, cause):
    game = Director(2)
    game.begin()
    with refused(cause):
        game.do(command, by)


def test_the_field_is_two_to_sixty_four_people_and_bots():
    game = Director(1, start=False)
    with refused("two to play"):
        game.do(c.Start(), "host")
    game.do(c.AddBots("novice", 63), "host")
    with refused("full"):
        game.do(c.AddBots("novice"), "host")
    with refused("full"):
        game.do(c.Register("Ann"), "ann")


def with_seat_0_absent(cards, stacks, choice, rules="home"):
    hand = Hand.deal(Rules.named(rules), Stakes(), stacks, Deck.arranged(cards))
    while hand.to_act is not None:
        chosen = (each for each in hand.legal_actions if each.kind in choice.split())
        hand = hand.apply(dealer_action(hand, [0]) or next(chosen))
    return without_dead_hands(hand, [0]).outcome.net


@pytest.mark.parametrize(("chips", "lost"), [(100, 3), (2, 2), (1, 1)])
def test_an_absent_player_pays_the_ante_and_bring_in_and_cannot_win_a_showdown(chips, lost):
    cards = ["As Ah 2c Ad Ac Ks Kh", "3d 5h 7s 9c Jd Qh 4s", "3h 5d 7h 9d Jh Qd 2s"]
    assert with_seat_0_absent(cards, [chips, 100, 100], "bring-in call check")[0] == -lost


@pytest.mark.parametrize("rules", ["home", "online"])
def test_the_last_live_hand_wins_and_cannot_fold_to_an_absent_players_bring_in(rules):
    cards = ["As Ah 2c", "3d 5h 7s", "3h 5d 8h"]
    assert with_seat_0_absent(cards, [100, 100, 100], "fold", rules) == (-3, -1, 4)


def test_an_absent_player_folds_to_the_bring_in():
    assert with_seat_0_absent(["As Ah Ad", "3d 5h 2c"], [100, 100], "") == (-1, 1)
