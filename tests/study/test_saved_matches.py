from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pokerkit import HandHistory

from doorcard import Rules, Stakes
from doorcard.bots import PolicyBot
from doorcard.bots.bot import Plan
from doorcard.engine import SetupError
from doorcard.history import read_hands
from doorcard.study import Match, Workers, play_match, running_scores
from doorcard.study.match import saving

BOTS = ["novice", "rock", "always-raise"]


@pytest.mark.parametrize("game", ["stud", "razz", "baseball"])
def test_saved_hands_replay_in_order_to_the_scores_with_every_card(tmp_path, game):
    scores = play_match(Match(BOTS, 30, 1, Rules.named(game=game)), save=tmp_path / "new")
    replays, won = list(read_hands(tmp_path / "new" / f"{game}-seed-1.phhs")), Counter()
    assert [replay.record.number for replay in replays] == list(range(1, 31))
    for replay in replays:
        won.update(dict(zip(replay.record.players, replay.net, strict=True)))
        assert not any(None in cards for cards in replay.hand.cards)
    assert dict(won) == {score.name: score.chips for score in scores}


@pytest.mark.parametrize("game", ["stud", "stud8", "razz"])
def test_pokerkit_replays_the_file_to_the_same_results(tmp_path, game):
    # Pots that split evenly and no double bets, since there PokerKit's rules are not ours.
    single = PolicyBot("single", lambda _: Plan(attack=0.2, stay=0.8, double=False))
    rules, stakes, path = Rules.named("online", game), Stakes(12, 24, 60, 120), tmp_path / "a.phhs"
    play_match(Match([single, single, "always-call"], 12, 1, rules, stakes), save=path)
    with path.open("rb") as file:
        theirs = [tuple([*history][-1].payoffs) for history in HandHistory.load_all(file)]
    assert theirs == [replay.net for replay in read_hands(path)]
    assert len(theirs) == 12


def test_a_seed_gives_the_same_file_at_any_number_of_workers(tmp_path):
    match, one, many = Match(BOTS, 60, seed=1), tmp_path / "one.phhs", tmp_path / "many.phhs"
    play_match(match, save=one)
    with ThreadPoolExecutor(3) as pool:
        play_match(match, Workers(pool, 3), many)
    assert one.read_bytes() == many.read_bytes()


def test_hands_are_in_the_file_as_soon_as_they_are_scored(tmp_path):
    scores = running_scores(Match(BOTS, 10**9, seed=1), save=tmp_path)
    for _ in range(3):
        assert next(scores)[0].hands == len(list(read_hands(tmp_path)))


def test_a_match_too_long_for_one_file_goes_on_in_others(tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "MAX_PHH_CHARACTERS", 10_000)
    play_match(Match(BOTS, 30, seed=1), save=tmp_path / "long.phhs")
    assert max(path.stat().st_size for path in tmp_path.iterdir()) <= 10_000
    assert [replay.record.number for replay in read_hands(tmp_path)] == list(range(1, 31))


def test_half_a_hand_is_taken_back(tmp_path, monkeypatch):
    match, open_file = Match(BOTS, 3, seed=1), Path.open
    scores = running_scores(Match(BOTS, 30, seed=1), save=tmp_path / "cut.phhs")
    next(scores)

    def cut_short(path, mode):
        monkeypatch.undo()
        with open_file(path, mode) as file:
            file.write(b'[4]\nvariant = "F7')
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "open", cut_short)
    with pytest.raises(KeyboardInterrupt):
        next(scores)
    play_match(match, save=tmp_path / "whole.phhs")
    assert (tmp_path / "cut.phhs").read_bytes() == (tmp_path / "whole.phhs").read_bytes()


@pytest.mark.parametrize(
    ("there", "name", "cause"),
    [
        ("a.phhs", "a.phhs", "already exists"),
        ("a_002.phhs", "a.phhs", "a_002.phhs already exists"),
        ("stud-seed-1.phhs", "", "already exists"),
        ("notes.txt", "notes.txt", "ends in .phhs"),
        ("notes", "notes", "notes is a file"),
    ],
)
def test_nothing_is_overwritten(tmp_path, there, name, cause):
    (tmp_path / there).write_text("mine")
    with pytest.raises(SetupError, match=cause):
        play_match(Match(BOTS, 3, seed=1), save=tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
