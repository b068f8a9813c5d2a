"""Follows docs/programming/writing-bots.md as a reader would."""

import re

from tests.cli.running import doorcard
from tests.places import CHECKOUT, EXAMPLES

PAGE = (CHECKOUT / "docs/programming/writing-bots.md").read_text(encoding="utf-8")
BOT, MATCH, REPORT, PLAY = re.findall(r"```\w*\n(.*?)```", PAGE, re.DOTALL)[:4]


def without_times(report):
    return [re.sub(r"( +\d+\.\d\d){2}$", "", line).split() for line in report.splitlines()]


def test_twenty_lines_go_from_an_empty_file_to_a_measured_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pair_bot.py").write_text(BOT)
    assert len((BOT + MATCH).splitlines()) <= 20
    assert without_times(doorcard(*MATCH.split()[1:]).stdout) == without_times(REPORT)
    assert "Seat 2 (PairBot)" in doorcard(*PLAY.split()[1:], keys="q").stdout


def test_the_example_file_is_the_pages_bot():
    assert (EXAMPLES / "pair_bot.py").read_text() == BOT
