import pytest

from doorcard.history import HistoryError, Replay, Skipped, phh, read_hands
from tests.places import EXAMPLES

ONE = (EXAMPLES / "hidden-trips.phh").read_text("utf-8") + 'players = ["Zoë €", "", ""]\n'
TWO = (EXAMPLES / "side-pots.phhs").read_text("utf-8")


def read(tmp_path, data, name="hand.phh"):
    (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return list(read_hands(tmp_path / name))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_and_line_end_reads_the_same(tmp_path, encoding, line_end):
    (hand,) = read(tmp_path, ONE.replace("\n", line_end).encode(encoding))
    assert (hand.net, hand.record.players[0]) == ((54, -51, -3), "Zoë €")


def test_a_damaged_hand_is_named_with_its_line_and_the_rest_are_read(tmp_path):
    damaged, whole = read(tmp_path, TWO.replace("bring_in = 2", "bring_in = ", 1), "two.phhs")
    assert "two.phhs, [1]:" in str(damaged)
    assert "line 6" in str(damaged)
    assert (whole.record.name, whole.net) == ("two#2", (-1, -3, 4))


def test_other_games_are_set_aside(tmp_path):
    found = read(tmp_path, TWO.replace('"FR"', '"NT"'), "mixed.phhs")
    assert [type(hand) for hand in found] == [Replay, Skipped]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 4, "not"),
        (ONE[:300], "damaged"),
        ("# only a comment", "'variant' is missing"),
        ("variant = []", "must be text"),
        ("actions = " + "[" * 5000, "nested past the limit"),
        ("bring_in = " + "9" * 5000, "over the limit"),
    ],
    ids=range(7),
)
def test_a_bad_file_gives_one_line(tmp_path, data, cause):
    (error,) = read(tmp_path, data)
    assert isinstance(error, HistoryError)
    assert cause in str(error).removeprefix(str(tmp_path))
    assert "\n" not in str(error)


def test_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(phh, "MAX_PHH_CHARACTERS", 100)
    assert "over the limit" in str(read(tmp_path, ONE)[0])


def test_a_folder_is_searched_to_any_depth_and_each_file_read_once(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "HAND.PHH").write_text(ONE, "utf-8")
    (tmp_path / "notes.txt").write_text("not a hand")
    assert [getattr(hand, "net", hand) for hand in read_hands(tmp_path, tmp_path / "a")] == [
        (54, -51, -3),
        Skipped("other file"),
    ]
