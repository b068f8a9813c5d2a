"""The auditor passes an honest table, and each of its checks fails on a tampered one."""

import subprocess
import sys
from pathlib import Path

import pytest

from doorcard.table import commands as c
from tests.drill.audit.recovery import BOT
from tests.drill.record import DATABASE, Record
from tests.drill.recorded_game import RecordedGame


@pytest.fixture
def game(tmp_path):
    return RecordedGame(tmp_path / "log.sqlite")


@pytest.fixture
def played(game):
    game.send("ben", c.Say("good luck"))
    game.send("cat", c.Act("fold", game.table.turn))
    return game.finish()


def findings(game):
    return "\n".join(finding.text for finding in game.report().findings)


def first_move(game):
    return next(row for row in game.rows if row.kind == "Acted")


def test_an_honest_table_passes(played):
    report = played.report()
    assert report.findings == []
    assert (report.counts["hands"], report.counts["commands refused"]) == (1, 1)
    assert (report.counts["moves"], report.counts["bot moves"]) == (25, 10)


def test_the_auditor_uses_none_of_the_rooms_code():
    probe = "import sys, tests.drill.audit.report; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], cwd=Path(__file__).parents[2])
    ours = {name.split(".")[1] for name in loaded.decode().split() if name.startswith("doorcard.")}
    assert ours == {"cards", "engine"}


def test_a_kept_record_reads_back_the_same(played, tmp_path):
    played.outage("A", 1, 2)
    played.record.save(tmp_path / "record.json.gz")
    loaded = Record.load(tmp_path / "record.json.gz")
    assert loaded == played.record
    assert loaded.outages[0].of == "A"


def test_a_lost_last_move_is_caught(game):
    game.move()
    del game.rows[-1]
    found = findings(game)
    assert "acknowledged but not in the log: ann:n0" in found
    assert "which the log lacks" in found


def test_a_gap_in_the_log_is_caught(played):
    played.rows.remove(first_move(played))
    assert "the log has a gap" in findings(played)


@pytest.mark.parametrize(("keeps_id", "finding"), [(True, "2 times"), (False, "nobody sent it")])
def test_a_command_stored_twice_is_caught(played, keeps_id, finding):
    said = next(row for row in played.rows if row.kind == "Said")
    again = said._replace(sequence=len(played.rows) + 1)
    played.rows.append(again if keeps_id else again._replace(command_id=None))
    assert finding in findings(played)


@pytest.mark.parametrize("change", [{"action": "complete 5"}, {"turn": "1.5.4"}])
def test_a_move_other_than_the_one_sent_is_caught(game, change):
    game.move()
    game.finish().record.commands[0].body.update(change)
    assert "stored otherwise than it was sent: ann:n0" in findings(game)


def test_a_refused_command_in_the_log_is_caught(played):
    played.rewrite_frame("ben", "reply", lambda reply: reply.update(refusal="Too late."))
    assert "refused but in the log: ben:" in findings(played)


def test_a_command_left_without_an_answer_is_caught(played):
    played.record.commands.append(played.record.commands[0]._replace(id="lost", answered=None))
    assert "never answered: ben:lost" in findings(played)


def test_a_wrong_payout_is_caught(played):
    played.rewrite_row("HandEnded", net=[12, -3, -3, -3, -2])
    assert "paid otherwise than the cards say" in findings(played)


def test_chips_from_nowhere_are_caught(played):
    played.rewrite_row("BoughtIn", chips=5)
    assert "dealt in with other chips" in findings(played)


def test_an_illegal_move_in_the_log_is_caught(played):
    first_move(played).body["action"] = "raise 1000"
    assert "the log does not replay" in findings(played)


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("cards", lambda state: state["hand"]["seats"][0]["cards"].reverse()),
        ("pot", lambda state: state["hand"].update(pot=99)),
        ("stacks", lambda state: state["players"][0].update(stack=99)),
        ("buy-ins", lambda state: state["players"][0].update(bought=99)),
        ("bets", lambda state: state["hand"]["seats"][0].update(bet=99)),
        ("folds", lambda state: state["hand"]["seats"][0].update(folded=True)),
        ("results", lambda state: state["hand"]["seats"][0].update(net=99)),
        ("player to act", lambda state: state["hand"].update(to_act=4)),
        ("choices", lambda state: state["hand"]["choices"].pop()),
        ("moves", lambda state: state["hand"]["story"][-1].update(text="Ann completes to 5")),
        ("community card", lambda state: state["hand"].update(community="2c")),
        ("deadline", lambda state: state["clock"].update(ends=99)),
        ("turn", lambda state: state.update(turn="9.9.9")),
        ("status", lambda state: state.update(status="paused")),
        ("viewer", lambda state: state.update(you="ann")),
    ],
)
def test_a_seat_that_saw_another_game_is_caught(game, part, change):
    game.move()
    game.rewrite_frame("ben", "table", change)
    [finding] = game.finish().report().findings
    assert f"ben on A saw other {part} at event" in finding.text


def test_a_seat_taken_back_in_time_is_caught(played):
    played.record.frames.append(played.record.frames[0])
    assert "ann on A was taken back" in findings(played)


def test_a_seat_left_behind_is_caught(played):
    frames = played.record.frames
    frames[-12:] = [frame for frame in frames[-12:] if frame.visitor != "cat"]
    assert "cat never saw the last event" in findings(played)


def test_chat_that_the_log_lacks_is_caught(played):
    played.rewrite_frame("cat", "chat", lambda chat: chat["lines"].extend(chat["lines"]))
    assert "cat saw other chat" in findings(played)


def test_a_hidden_card_is_caught_wherever_it_is_written(game):
    game.rewrite_frame("ben", "table", lambda state: state["hand"].update(holding="not the A♠"))
    game.rewrite_frame("cat", "table", lambda state: state.update(trouble="Could not save As Ks"))
    assert findings(game.finish()).splitlines() == [
        "recorded: a hidden card was sent to ben",
        "recorded: a card outside any hand to cat",
    ]


def test_a_bot_move_made_twice_is_caught(game):
    game.move_until_a_bot()
    game.move()
    game.move(after=0)
    assert "a bot's move before its time" in findings(game.finish())


def test_a_timeout_made_twice_is_caught(game):
    game.stays_silent()
    game.time_out()
    game.rows.append(game.rows[-1]._replace(sequence=len(game.rows) + 1))
    game.rows[-1] = game.rows[-1]._replace(body={"action": "fold", "timed_out": True})
    assert "a timeout before its time" in findings(game)


def test_a_silent_player_is_honestly_timed_out(game):
    game.stays_silent()
    game.outage("B", game.table.deadline - 1, game.table.deadline + 1)
    game.time_out()
    report = game.finish().report()
    assert (report.findings, report.counts["honest timeouts"]) == ([], 1)


@pytest.mark.parametrize("of", ["A", DATABASE])
def test_a_timeout_by_an_outage_is_caught(game, of):
    game.means_to_answer(before_deadline=1)
    game.outage(of, game.table.deadline - 1.5, game.table.deadline + 2)
    game.time_out()
    [finding] = game.finish().report().findings
    assert f"ann was timed out by an outage ({of} -1.50 to +2.00 s)" in finding.text
    assert not finding.is_slowness


def test_a_willing_player_timed_out_with_no_outage_is_caught(game):
    game.means_to_answer(before_deadline=1)
    game.time_out()
    assert "ann was timed out with no outage" in findings(game.finish())


def test_a_fresh_clock_saves_a_deadline_from_an_outage(game):
    game.means_to_answer(before_deadline=1)
    game.outage("A", game.table.deadline - 1.5, game.table.deadline + 2)
    game.stage.now = game.table.deadline + 1.5
    game.deals(c.RestartClock())
    game.move()
    report = game.finish().report()
    assert (report.findings, report.counts["deadlines saved from an outage"]) == ([], 1)


@pytest.mark.parametrize(
    ("down", "wait"),
    [(["A"], 6), (["A", "B"], 2), ([DATABASE], 2)],
    ids=["one", "both", "database"],
)
def test_a_takeover_is_timed_only_while_the_room_could_serve(game, down, wait):
    game.move_until_a_bot()
    for each in down:
        game.outage(each, game.stage.now, game.stage.now + 4)
    game.move(after=6)
    report = game.finish().report()
    assert max(report.waits["freeze", BOT]) == wait
    assert ("not taken over in time: a bot move took 6.0 s" in str(report)) == (wait > 5)


def test_a_timeout_that_is_taken_over_late_is_caught(game):
    game.stays_silent()
    game.stage.now = game.table.deadline + 6
    game.deals(c.TimeOut())
    assert "not taken over in time: a timeout took 6.0 s" in findings(game.finish())


def test_a_table_that_stalls_is_caught(game):
    game.move_until_a_bot()
    game.move(after=40)
    assert "the table stalled" in findings(game.finish())


def test_a_table_that_stops_is_caught(game):
    game.move()
    assert "the table stopped playing" in findings(game)


def test_the_reports_of_two_clusters_add_up(played):
    played.outage("A", 1001, 1002)
    played.record.errors.append("server A stopped")
    one = played.report().summary()
    both = one + one
    assert (both.counts["moves"], len(both.waits["freeze", BOT])) == (50, 20)
    assert str(both).endswith("server A stopped\nserver A stopped\n2 faults, 2 findings.")
