import copy
import pickle
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from doorcard import Deck, Hand, IllegalActionError, Rules, SetupError, Stakes, parse_cards
from doorcard.bots import load_bot

pyspiel = pytest.importorskip("pyspiel", reason="the openspiel extra is not installed")

from open_spiel.python.algorithms import (  # noqa: E402
    external_sampling_mccfr,
    ismcts,
    mcts,
    outcome_sampling_mccfr,
)
from open_spiel.python.observation import make_observation  # noqa: E402

import doorcard.study.openspiel  # noqa: E402, F401

TINY = "doorcard_tiny_stud"
GAMES = [
    "doorcard_stud",
    "doorcard_stud(game=razz,players=3,rules=casino,chips=60)",
    "doorcard_stud(game=stud8,players=5,rules=online,ante=0,bring_in=1,small_bet=2,big_bet=4)",
    "doorcard_stud(players=8,chips=24)",
    f"{TINY}(max_raises=1)",
]


def states(game, rng, choose=None):
    """Each state of one hand. Players seldom fold, so that the late streets are reached."""
    state = game.new_initial_state()
    while not state.is_terminal():
        yield state
        legal = state.legal_actions()
        if state.is_chance_node():
            state = state.child(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        elif choose:
            state = state.child(choose(legal))
        else:
            state = state.child(rng.choices(legal, [(1, 8, 3, 3)[number] for number in legal])[0])
    yield state


def play(game, *steps):
    """Takes cards and actions by their names: "Kc Kd" deals two cards, and "call 2" calls."""
    state = pyspiel.load_game(game).new_initial_state()
    for step in steps:
        for name in [f"deal {card}" for card in step.split()] if state.is_chance_node() else [step]:
            state.apply_action(state.string_to_action(name))
    return state


def all_seen_by(state, player):
    return (
        state.information_state_string(player),
        state.information_state_tensor(player),
        state.observation_string(player),
        state.observation_tensor(player),
    )


@pytest.mark.parametrize("name", GAMES)
def test_openspiels_own_random_simulation_passes(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("game", ["stud", "stud8", "razz"])
@pytest.mark.parametrize(("players", "rules", "chips"), [(2, "casino", 33), (8, "home", 1000)])
def test_a_hand_goes_as_the_engine_plays_the_same_cards(game, players, rules, chips):
    options = {"game": game, "players": players, "rules": rules, "chips": chips}
    rng = random.Random(1)
    for _ in range(3):
        *before, end = states(pyspiel.load_game("doorcard_stud", options), rng)
        cards = [end.view(seat).cards[seat] for seat in range(players)]
        deck = Deck.arranged(cards, end.view(0).community)
        hand = Hand.deal(Rules.named(rules, game), Stakes(), [chips] * players, deck)
        for state, number in zip(before, end.history(), strict=True):
            if not state.is_chance_node():
                assert state.current_player() == hand.to_act
                names = [state.action_to_string(legal) for legal in state.legal_actions()]
                assert names == list(map(str, hand.legal_actions))
                hand = hand.apply(hand.legal_actions[state.legal_actions().index(number)])
        assert end.returns() == list(hand.outcome.net)


def test_eight_players_who_stay_share_the_last_card():
    game = pyspiel.load_game("doorcard_stud(players=8)")
    *before, end = states(game, random.Random(1), lambda legal: 1)
    last_deal = [state for state in before if state.is_chance_node()][-1]
    assert [chance for _, chance in last_deal.chance_outcomes()] == [1 / 4] * 4
    assert f"community {end.view(0).community}" in end.information_state_string(0)
    again = before[-1].resample_from_infostate(0, random.Random(1).random)
    assert all_seen_by(again, 0) == all_seen_by(before[-1], 0)


@pytest.mark.parametrize("name", GAMES)
def test_other_hidden_cards_change_nothing_that_a_player_sees(name):
    game, rng, changed = pyspiel.load_game(name), random.Random(2), 0
    for _ in range(2):
        *before, end = states(game, rng)
        for state in [*rng.sample(before, min(len(before), 10)), end]:
            player = rng.randrange(game.num_players())
            other = state.resample_from_infostate(player, rng.random)
            assert all_seen_by(other, player) == all_seen_by(state, player)
            assert other.current_player() == state.current_player()
            assert other.returns() == state.returns()
            changed += str(other) != str(state)
    assert changed


def test_each_hidden_card_is_drawn_evenly_from_those_unseen_and_a_folded_players_too():
    deal = "As Ks Qs Ah Kh Qh 2c 3c 4c"
    state = play("doorcard_stud(players=3)", deal, "bring-in 2", "fold")
    unseen = sorted(set(range(52)) - set(parse_cards("Qs Qh 2c 3c 4c")))
    # Seats 0 and 1 hold the first, second, fourth and fifth cards. Each draw takes one number.
    for draw, place in enumerate((0, 1, 3, 4)):
        left, drawn = unseen[draw:], []
        for step in range(len(left)):
            numbers = iter([0.0] * draw + [(step + 0.5) / len(left)] + [1.0] * 3)
            drawn.append(state.resample_from_infostate(2, numbers.__next__).history()[place])
        assert drawn == left


def test_tiny_stud_draws_a_hidden_card_as_often_as_the_deck_holds_it():
    state = play(TINY, "K Q K J")
    numbers = [(step + 0.5) / 6 for step in range(6)]
    drawn = [state.resample_from_infostate(0, lambda n=n: n).history()[1] for n in numbers]
    assert Counter(drawn) == {0: 2, 1: 3, 2: 1}


def test_the_order_of_the_betting_is_remembered():
    start = ("As Ks Ah Kh 2c 3c", "bring-in 2", "call 2", "9d 8d")
    led = play("doorcard_stud", *start, "bet 5", "call 5", "4h 5h")
    checked = play("doorcard_stud", *start, "check", "bet 5", "call 5", "4h 5h")
    assert led.information_state_string(0) != checked.information_state_string(0)
    assert led.information_state_tensor(0) != checked.information_state_tensor(0)


@pytest.mark.parametrize(
    ("name", "lost"),
    [
        ("doorcard_stud(players=3)", 181),
        ("doorcard_stud(players=3,game=razz)", 161),
        ("doorcard_stud(rules=casino,chips=300)", 300),
        (f"{TINY}(max_raises=2)", 19),
    ],
)
def test_the_most_that_can_be_won_and_lost_is_reached_by_raising_throughout(name, lost):
    game = pyspiel.load_game(name)
    assert (game.min_utility(), game.max_utility()) == (-lost, lost * (game.num_players() - 1))
    rng = random.Random(1)
    for _ in range(100):
        *before, end = states(game, rng, max)
        assert sum(state.is_player_node() for state in before) <= game.max_game_length()
        assert sum(state.is_chance_node() for state in before) <= game.max_chance_nodes_in_history()
        if max(end.returns()) >= game.max_utility():
            break
    assert (min(end.returns()), max(end.returns())) == (game.min_utility(), game.max_utility())


@pytest.mark.parametrize("players", [2, 5])
def test_the_longest_hand_is_the_games_length(players):
    """Whoever would close a round raises instead, until the cap."""
    game = pyspiel.load_game("doorcard_stud", {"players": players})
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(state.legal_actions()[0])
        else:
            closes = not state.child(1).is_player_node()
            state.apply_action(2 if closes and 2 in state.legal_actions() else 1)
            moves += 1
    assert moves == game.max_game_length()


@pytest.mark.parametrize("name", ["doorcard_stud(game=razz,players=3)", TINY])
def test_a_game_and_its_states_survive_pickling_and_copying(name):
    game = pickle.loads(pickle.dumps(pyspiel.load_game(name)))
    state = next(state for state in states(game, random.Random(1)) if state.is_player_node())
    twins = [state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    twins.append(game.deserialize_state(state.serialize()))
    after, before = state.child(1), str(state)
    for twin in twins:
        twin.apply_action(1)
        assert (twin.history(), all_seen_by(twin, 0)) == (after.history(), all_seen_by(after, 0))
    assert str(state) == before


@pytest.mark.parametrize(
    ("public", "private", "text"),
    [
        (True, "NONE", "?? ?? 2c | ?? ?? 3c; 0:bring-in 2"),
        (True, "ALL_PLAYERS", "As Ah 2c | Ks Kh 3c; 0:bring-in 2"),
        (False, "SINGLE_PLAYER", "seat 1; Ks Kh"),
        (False, "NONE", ""),
    ],
)
def test_an_observer_shows_only_the_kind_of_information_asked_for(public, private, text):
    state = play("doorcard_stud", "As Ks Ah Kh 2c 3c", "bring-in 2")
    kind = pyspiel.IIGObservationType(public, True, getattr(pyspiel.PrivateInfoType, private))
    observation = make_observation(state.get_game(), kind)
    assert (observation.string_from(state, 1), observation.tensor) == (text, None)


@pytest.mark.parametrize("name", ["doorcard_stud(chips=12)", TINY])
def test_the_sampling_algorithms_run_unchanged(name):
    game = pyspiel.load_game(name)
    state = next(state for state in states(game, random.Random(1)) if state.is_player_node())
    outcome = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    external = external_sampling_mccfr.ExternalSamplingSolver(game)
    for solver in (outcome, external):
        solver.iteration()
        assert sum(solver.average_policy().action_probabilities(state).values()) == 1
    for solver in (pyspiel.OutcomeSamplingMCCFRSolver, pyspiel.ExternalSamplingMCCFRSolver):
        solver = solver(game)
        solver.run_iteration()
        assert sorted(solver.average_policy().action_probabilities(state)) == state.legal_actions()


def test_ismcts_calls_with_the_best_hand_and_folds_the_worst():
    def search(*steps):
        state, rng = play(TINY, *steps), np.random.RandomState(1)
        evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
        bot = ismcts.ISMCTSBot(state.get_game(), evaluator, 5, 50, random_state=rng)
        return state.action_to_string(bot.step(state))

    assert search("K J K Q", "bring-in 1", "call 1", "K Q", "check", "bet 4") == "call 4"
    assert search("J J Q K", "bring-in 1", "call 1", "K K", "bet 4") == "fold"


def test_our_bots_can_play_an_openspiel_state():
    bot, rng = load_bot("novice"), random.Random(1)
    state = play("doorcard_stud", "As Ks Ah Kh 2c 3c", "bring-in 2")
    action = bot.act(state.view(1), rng)
    assert state.action_to_string(state.number_of(action)) == str(action)


def test_a_step_that_is_not_legal_is_refused_and_changes_nothing():
    state = play("doorcard_stud", "2c")
    with pytest.raises(IllegalActionError, match="no card that is left"):
        state.apply_action(0)
    assert state.history() == [0]
    state = play("doorcard_stud", "As Ks Ah Kh 2c 3c")
    with pytest.raises(IllegalActionError, match=r"choose 1 \(bring-in 2\), 2 \(complete 5\)"):
        state.apply_action(0)
    assert len(state.history()) == 6


@pytest.mark.parametrize(
    "options", ["players=1", "players=9", "game=baseball", "rules=mine", "chips=1", "small_bet=10"]
)
def test_a_table_that_cannot_be_dealt_is_refused(options):
    with pytest.raises(SetupError):
        pyspiel.load_game(f"doorcard_stud({options})")


@pytest.mark.parametrize(("module", "extra"), [("pyspiel", "openspiel"), ("gymnasium",) * 2])
def test_an_import_without_its_extra_names_the_extra(module, extra):
    program = f"import sys; sys.modules[{module!r}] = None; import doorcard.study.{extra}"
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stderr.endswith(f"install 'doorcard[{extra}]'.\n")
