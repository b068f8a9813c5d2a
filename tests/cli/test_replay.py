import json

import pytest
from typer.testing import CliRunner

from doorcard.cli.main import app
from tests.cli.running import doorcard
from tests.places import CHECKOUT, EXAMPLES

CASES = CHECKOUT / "tests" / "history" / "cases"
EXPECTED = list(map(json.loads, (CASES / "expected.jsonl").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_histories_as_people_have_them(case):
    def replay(*options):
        return CliRunner().invoke(app, ["replay", str(CASES / case["file"]), *options])

    run, shown = replay("--json"), replay()
    hands = list(map(json.loads, run.stdout.splitlines()))
    assert ([hand["net"] for hand in hands], run.exit_code) == (case["nets"], case["exit"])
    assert (case["file"] in run.stderr) == bool(case["exit"])
    if "day" in case:
        assert hands[0]["played_at"].startswith(case["day"])
        assert case["day"] in shown.stdout
    if "player" in case:
        assert case["player"] in hands[0]["players"]
    if "says" in case:
        assert case["says"] in run.stderr
    if "never_says" in case:
        assert case["never_says"] not in shown.stdout


def test_json_has_a_line_for_each_hand():
    run = doorcard("replay", EXAMPLES, "--json")
    lines = map(json.loads, run.stdout.splitlines())
    assert [(line["hand"], line["game"], line["net"]) for line in lines] == [
        ("hidden-trips", "stud", ["54", "-51", "-3"]),
        ("side-pots#1", "stud8", ["5", "21", "-26"]),
        ("side-pots#2", "razz", ["-1", "-3", "4"]),
    ]
    assert (run.returncode, run.stderr) == (0, "")


def test_a_hand_is_shown_street_by_street():
    shown = doorcard("replay", EXAMPLES / "hidden-trips.phh").stdout
    assert "Fifth street\n  Seat 1  (7♠ 7♥) 7♦ J♣ 3♦\n  Seat 2  (A♣ K♦) K♠ 4♥ A♥\n" in shown
    assert "Seat 1 wins 105 with three of a kind, sevens" in shown


def test_a_missing_file_fails_the_run_but_the_rest_are_read(tmp_path):
    run = doorcard("replay", tmp_path / "gone.phh", EXAMPLES, "--json")
    assert (run.returncode, len(run.stdout.splitlines())) == (1, 3)
    assert run.stderr == f"{tmp_path / 'gone.phh'}: No such file or directory.\n"


def test_a_name_is_neither_markup_nor_a_terminal_command(tmp_path):
    names = 'players = ["[/bold]", "\\u001b[2J", ":smile:"]\n'
    (tmp_path / "a.phh").write_text((EXAMPLES / "hidden-trips.phh").read_text() + names)
    shown = doorcard("replay", tmp_path).stdout
    assert "[/bold] wins" in shown
    assert ":smile: folds" in shown
    assert "\x1b" not in shown
