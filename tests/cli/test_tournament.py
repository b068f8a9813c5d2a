import json
import sys

import pytest

from doorcard.cli.main import main
from doorcard.cli.tournament.schedule_file import read_schedule, schedule_text
from doorcard.history import read_hands
from doorcard.tournament import make_schedule

QUICK = ("always-call", "always-raise", "--minutes", 10)


@pytest.fixture
def tournament(monkeypatch, capsys):
    """The command's status, output and errors. It runs in this process, which is quicker."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["doorcard", "tournament", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def bot(tmp_path):
    """A bot that runs this line, and then checks or calls."""

    def write(line):
        stay = "return next(a for a in view.legal_actions if a.kind != 'fold')"
        body = f"class Mine:\n    def act(self, view, rng):\n        {line}\n        {stay}\n"
        (tmp_path / "bot.py").write_text(body)
        return f"{tmp_path}/bot.py:Mine"

    return write


def test_json_repeats_from_the_seed_that_it_reports_whatever_a_bot_prints(tournament, bot):
    mine = bot("print('thinking')")
    args = mine, *QUICK, "--copies", 3, "--seats", 4, "--json"
    status, printed, _ = tournament(*args)
    told = json.loads(printed)
    assert tournament(*args, "--seed", told["seed"])[:2] == (status, printed)
    names = {f"{name} #{n}" for name in (mine, *QUICK[:2]) for n in (1, 2, 3)}
    assert (status, {each["name"] for each in told["places"]}) == (0, names)
    assert [each["place"] for each in told["places"]].count(1) == 1
    assert told["stacks"] == {told["places"][0]["name"]: 90_000}
    assert sum(each["prize"] for each in told["places"]) == 900


def test_progress_is_announced_and_the_places_are_printed(tournament):
    args = *QUICK, "--copies", 5, "--seats", 3, "--prizes", "40% 30% 20% 10%", "--seed", 1
    _, printed, progress = tournament(*args)
    lines = printed.splitlines()
    assert lines[0] == "Seven Card Stud, home rules, 10 bots with 10,000 chips each, seed 1"
    assert lines[4].split() == ["1", *lines[1].split()[:2], "400"]
    for news in ("at 4 tables", "Level 2:", "is broken", "final table", "in 2nd place"):
        assert news in progress
    assert tournament(*args, "--quiet") == (0, printed, "")


def test_a_bot_sees_only_its_own_down_cards(tournament, bot):
    mine = bot(
        "assert [s for s, cards in enumerate(view.cards) if cards[0] is not None] == [view.seat]"
    )
    assert tournament(mine, *QUICK)[0] == 0


def test_saved_hands_read_back_with_all_ins_face_up(tournament, tmp_path):
    args = "--game", "razz,baseball", "--hands-each", 1, "--re-entries", 1, "--late-levels", 99
    told = json.loads(tournament(*QUICK, *args, "--save", tmp_path, "--json", "--seed", 1)[1])
    hands = sorted(read_hands(tmp_path), key=lambda each: each.record.number)
    assert [each.record.game for each in hands[:3]] == ["razz", "baseball", "razz"]
    assert (len(hands), told["places"][1]["entries"]) == (told["hands"], 2)
    assert (hands[-1].hand.turned_up, hands[-1].record.unit) == ((0, 1), "tournament chips")
    assert str(hands[0].record.tournament) == "Bots' tournament, seed 1, level 1, table 1"


@pytest.mark.parametrize(
    ("line", "cause"), [("1 / 0", "raised ZeroDivisionError"), ("return 'call'", "returned 'call'")]
)
def test_a_failing_bot_stops_it_and_is_named_with_its_hand(tournament, bot, line, cause):
    status, printed, errors = tournament(bot(line), *QUICK, "--json", "--seed", 1)
    assert (status, printed) == (1, "")
    assert errors.startswith(f"Hand 1 of seed 1: {bot(line)} {cause}")
    assert "(to act)" in errors


def test_ctrl_c_prints_the_stacks(tournament, bot):
    status, printed, _ = tournament(bot("raise KeyboardInterrupt"), *QUICK, "--json")
    told = json.loads(printed)
    assert (status, told["complete"], sum(told["stacks"].values())) == (130, False, 30_000)


def test_a_printed_schedule_can_be_edited_and_played(tournament, tmp_path):
    heading, first, *_ = tournament(*QUICK, "--show-schedule")[1].splitlines()
    (tmp_path / "levels").write_text(f"{heading}\n{first}\n2 7 1,000 2,000 5,000 10,000")
    told = json.loads(tournament(*QUICK[:2], "--schedule", tmp_path / "levels", "--json")[1])
    assert [list(level.values()) for level in told["schedule"][1:]] == [
        [1000, 2000, 5000, 10_000, 7, 0]
    ]


@pytest.mark.parametrize(
    ("separator", "encoding"),
    [(" ", "utf-16"), (",", "utf-8-sig"), (", ", "ascii"), (";", "ascii"), ("\t", "ascii")],
)
def test_a_schedule_is_read_as_editors_and_spreadsheets_save_it(tmp_path, separator, encoding):
    levels = make_schedule(10_000, 8, 120)
    text = "\r\n".join(separator.join(line.split()) for line in schedule_text(levels).splitlines())
    (tmp_path / "levels").write_bytes(f"{text}\r\n{separator * 6}\r\n".encode(encoding))
    assert read_schedule(str(tmp_path / "levels")) == levels


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("rock", "2 to 64 bots, not 1"),
        ("rock rock --copies 33", "2 to 64 bots, not 66"),
        ("rock shark", "There is no bot 'shark'"),
        ("rock gone.py:Mine", "Cannot read gone.py"),
        ("rock rock --game baseball --seats 8", "Baseball seats up to 7"),
        ("rock rock --prizes half", "whole percentages"),
        ("rock rock --schedule gone.txt", "gone.txt: No such file"),
        ("rock rock --schedule bad.txt", "bad.txt, line 2: Level 2 lowers the ante"),
        ("rock rock --schedule bad.txt --minutes 30", "cannot go with --minutes"),
        ("rock rock --save bad.txt", "Hands cannot be saved"),
    ],
)
def test_a_mistake_gets_one_line(tournament, monkeypatch, tmp_path, args, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.txt").write_text("1 10 2 4 10 20\n2 10 1 4 10 20\n")
    status, printed, errors = tournament(*args.split())
    assert (status, printed, errors.count("\n")) == (2, "", 1)
    assert cause in errors
