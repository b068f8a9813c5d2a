import json
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.cli.running import doorcard
from tests.friends import PALS
from tests.history.test_sites import STARS, TILT
from tests.places import EXAMPLES

TRIPS = EXAMPLES / "hidden-trips.phh"


def test_review_is_for_the_historys_own_player_or_the_one_named(tmp_path):
    (tmp_path / "hands.txt").write_text(STARS + TILT, "utf-8")
    lines = map(json.loads, doorcard("review", tmp_path, "--json").stdout.splitlines())
    assert [(line["player"], len(line["decisions"])) for line in lines] == [
        ("a [b]", 3),
        ("Cat", 1),
    ]
    shown = doorcard("review", TRIPS, "--player", "seat 2").stdout
    assert all(part in shown for part in ("pot odds 22%", "<- played", "a balanced game"))


def test_review_says_whom_it_could_be_for():
    for options, cause in (((), "--player: Seat 1, Seat 2"), (("--player", "Seat 3"), "not all")):
        run = doorcard("review", TRIPS, *options)
        assert (run.returncode, run.stderr.count("\n"), cause in run.stderr) == (1, 1, True)


def test_stats_count_terminal_hands_once_and_never_add_currencies(tmp_path):
    played = doorcard("play", "--hands", 4, "--seed", 2, keys="c\n" * 200).stdout
    (tmp_path / "hands.txt").write_text(STARS + TILT + STARS, "utf-8")
    doorcard("stats", tmp_path / "hands.txt", "--review", 0)
    own = json.loads(doorcard("stats", "--json").stdout)
    assert (own["hands"], own["reviewed"], own["units"][0]) == (4, 4, "chips")
    assert f"{300 + int(own['net'])} " in played.split("You")[-1]
    euros = json.loads(doorcard("stats", "--json", "--unit", "EUR").stdout)
    assert (euros["hands"], euros["graph"]) == (1, [0, 1348.5])
    for narrower in (("--game", "razz"), ("--since", "2026-01-03"), ("--until", "2026-01-01")):
        assert "No hands of yours match" in doorcard("stats", "--unit", "EUR", *narrower).stdout
    assert "1 in EUR" in doorcard("stats").stdout


def test_stats_filter_by_the_local_day_and_count_only_ones_own_name(tmp_path):
    (tmp_path / "hands.txt").write_text(STARS + STARS + PALS, "utf-8")
    assert "1 of Pal's hands" in doorcard("stats", tmp_path / "hands.txt", "--review", 0).stderr

    def stats(*options, zone="UTC"):
        return json.loads(doorcard("stats", "--json", "--review", 0, *options, TZ=zone).stdout)

    both = stats("--me", "Pal")
    assert both["hands"] == 2
    # These zones are 26 hours apart, so no moment falls on the same day in both.
    day = datetime.fromtimestamp(both["latest"][0]["played"], ZoneInfo("Etc/GMT-14")).date()
    found = [stats("--since", day, zone=zone)["hands"] for zone in ("Etc/GMT-14", "Etc/GMT+12")]
    assert found == [2, 0]
