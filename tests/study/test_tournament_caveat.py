"""The coach says that it values chips and not prizes, for a tournament hand and no other."""

import json
import sys
from contextlib import suppress

import pytest

from doorcard import Rules
from doorcard.cli.main import main
from doorcard.history import TournamentHand, record_of, referee
from doorcard.history.export import export
from doorcard.room.stored_hands import review_of
from tests.dealing import random_hand

SAID = "values chips and not prizes"


@pytest.mark.parametrize("game", ["stud", "five-card"])
@pytest.mark.parametrize("tournament", [TournamentHand(level=2), None])
def test_in_the_room_and_the_terminal(tournament, game, tmp_path, monkeypatch, capsys):
    hands = (random_hand(Rules.named("casino", game), seed)[-1] for seed in range(1000))
    hand = next(hand for hand in hands if len(hand.moves) == 2)
    seat = hand.moves[1].seat
    text, _ = export([(referee(record_of(hand.view(seat), tournament=tournament)), seat)], "text")
    (path := tmp_path / "hand.txt").write_text(text)

    def printed(*arguments):
        monkeypatch.setattr(sys, "argv", ["doorcard", "review", str(path), *arguments])
        with suppress(SystemExit):
            main()
        return capsys.readouterr().out

    told = [
        review_of(text, seat).caveat,
        printed(),
        json.loads(printed("--json")).get("caveat", ""),
    ]
    assert [SAID in each for each in told] == [tournament is not None] * 3
