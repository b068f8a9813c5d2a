import re
import runpy

import pytest

from tests.places import CHECKOUT, EXAMPLES

pyspiel = pytest.importorskip("pyspiel", reason="the openspiel extra is not installed")

from tests.study.test_openspiel import TINY, play  # noqa: E402

PAGE = (CHECKOUT / "docs/research/openspiel.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("doors", "seat"), [("K J", 1), ("J Q", 0), ("Q Q", 0)])
def test_the_lower_door_card_brings_in_and_a_tie_goes_to_seat_0(doors, seat):
    state = play(TINY, f"Q K {doors}")
    assert state.current_player() == seat
    assert list(map(state.action_to_string, state.legal_actions())) == ["bring-in 1", "complete 2"]


@pytest.mark.parametrize(("cards", "seat"), [("Q Q", 0), ("Q J", 1), ("J K", 0)])
def test_the_better_showing_hand_opens_the_second_round(cards, seat):
    assert play(TINY, "Q K K J", "bring-in 1", "call 1", cards).current_player() == seat


@pytest.mark.parametrize(("holes", "won"), [("K Q", -2), ("Q K", 2), ("K K", 2)])
def test_the_hidden_cards_decide_the_showdown(holes, won):
    state = play(TINY, f"{holes} J Q", "bring-in 1", "call 1", "J J", "check", "check")
    assert state.returns() == [won, -won]


def test_the_tree_has_perfect_recall_and_the_size_that_the_docs_give():
    histories, pasts, strings = 0, {}, {}
    todo = [(pyspiel.load_game(TINY).new_initial_state(), ((), ()))]
    while todo:
        (state, past), histories = todo.pop(), histories + 1
        if state.is_player_node():
            player, string = state.current_player(), state.information_state_string()
            if string not in pasts:
                strings[tuple(state.information_state_tensor())] = string
            assert pasts.setdefault(string, past[player]) == past[player]
        for action in state.legal_actions():
            after = list(past)
            if state.is_player_node():
                after[player] += ((string, action),)
            todo.append((state.child(action), after))
    assert len(strings) == len(pasts)
    assert f"{histories:,} histories and {len(pasts):,} information states" in PAGE


def test_the_example_converges_as_the_docs_say(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["tiny_stud_cfr.py", "10"])
    runpy.run_path(str(EXAMPLES / "tiny_stud_cfr.py"))
    rows = re.findall(r"^ +(\d+) +(\S+) +(\S+)$", capsys.readouterr().out, re.M)
    first, *_, last = (float(row[1]) for row in rows)
    assert last < first / 3
    for row in rows:
        assert f"| {' | '.join(row)} |" in PAGE
