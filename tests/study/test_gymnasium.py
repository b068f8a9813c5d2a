import random
from functools import partial

import numpy as np
import pytest

from doorcard import IllegalActionError, SetupError
from doorcard.sim import perfect_recall
from doorcard.study import BotError
from doorcard.study.observation import observation
from tests.places import EXAMPLES

gymnasium = pytest.importorskip("gymnasium", reason="the gymnasium extra is not installed")

from gymnasium.utils.env_checker import check_env  # noqa: E402

make = partial(gymnasium.make, "doorcard.study.gymnasium:doorcard/Stud-v0")
FOLD, STAY, RAISE, DOUBLE = range(4)
LEARNS = """
class Grudge:
    hands = 0
    def act(self, view, rng):
        return view.legal_actions[-1] if self.hands % 3 else rng.choice(view.legal_actions)
    def hand_ended(self, view):
        self.hands += 1
"""


class Watcher:
    """Plays the first legal action, which is to fold if it can, or else one at random."""

    def __init__(self, folds=False):
        self.folds, self.turns, self.endings = folds, [], []

    def act(self, view, rng):
        self.turns.append(view)
        return view.legal_actions[0] if self.folds else rng.choice(view.legal_actions)

    def hand_ended(self, view):
        self.endings.append(view)


def hands(env, count, seed, choose=lambda: STAY):
    """Each hand's seat, observations and reward."""
    played = []
    for _ in range(count):
        seen, info = env.reset(seed=None if played else seed)
        observations, over = [seen.tobytes()], False
        while not over:
            seen, reward, over, _, info = env.step(choose())
            assert seen in env.observation_space
            assert over or reward == 0
            observations.append(seen.tobytes())
        played.append((info["seat"], observations, reward))
    return played


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"opponents": "novice"},
        {"opponents": "always-raise", "players": 8, "game": "razz", "rules": "casino"},
        {"opponents": ["rock", f"{EXAMPLES}/pair_bot.py:PairBot", Watcher()], "game": "stud8"},
        {"opponents": "novice", "observation": "summary", "chips": 12},
    ],
)
def test_gymnasiums_own_check_passes(options):
    check_env(make(**options).unwrapped)


@pytest.mark.parametrize(
    ("options", "observe"),
    [({}, perfect_recall.observation), ({"observation": "summary"}, observation)],
)
def test_the_observation_is_made_from_the_learners_view(options, observe):
    env = make(opponents="always-call", players=3, **options)
    seen, info = env.reset(seed=1)
    view = env.unwrapped.view()
    assert view.seat == view.to_act == info["seat"]
    assert np.array_equal(seen, observe(view))
    assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist()
    assert info["action_mask"].sum() == len(view.legal_actions)


def test_a_seed_repeats_the_cards_the_seats_and_what_the_bots_do_and_learn(tmp_path):
    (tmp_path / "grudge.py").write_text(LEARNS)
    env = make(opponents=[f"{tmp_path}/grudge.py:Grudge", "novice", Watcher()])
    first = hands(env, 7, seed=1)
    assert hands(env, 7, seed=2) != first
    assert hands(env, 7, seed=1) == first


def test_the_learner_takes_each_seat_in_turn_with_its_own_stack_and_neighbours():
    left, right = Watcher(), Watcher()
    played = hands(make(opponents=[left, right], chips=[50, 60, 70]), 6, seed=1)
    seats = [seat for seat, _, _ in played]
    assert seats == [(seats[0] + hand) % 3 for hand in range(6)]
    assert [view.seat for view in left.endings] == [(seat + 1) % 3 for seat in seats]
    assert {view.starting_stacks[view.seat] for view in right.endings} == {70}


def test_bots_see_only_their_own_cards_and_are_told_each_ending_once():
    bots = [Watcher(), Watcher()]
    played = hands(make(opponents=bots), 30, seed=1, choose=partial(random.Random(1).randrange, 4))
    for bot in bots:
        assert [view.outcome is not None for view in bot.endings] == [True] * 30
        for view in bot.turns + bot.endings:
            known = {seat for seat, cards in enumerate(view.cards) if cards[0] is not None}
            assert known == {view.seat, *view.turned_up}
    bots_won = sum(view.outcome.net[view.seat] for bot in bots for view in bot.endings)
    assert sum(reward for _, _, reward in played) == pytest.approx(-bots_won / 10)


def test_a_hand_that_ends_before_the_learners_turn_is_an_episode_and_pays():
    # The ante puts the learner all-in.
    env = make(opponents=[Watcher(folds=True), Watcher(folds=True)], chips=[1, 100, 100])
    _, info = env.reset(seed=1)
    view = env.unwrapped.view()
    assert view.outcome.net[view.seat]
    assert info["action_mask"].tolist() == [0, 1, 0, 0]
    _, reward, over, _, _ = env.step(RAISE)
    assert (reward, over) == (view.outcome.net[view.seat] / 10, True)
    with pytest.raises(IllegalActionError, match="call reset"):
        env.step(STAY)


def test_an_illegal_action_is_played_as_the_nearest_legal_one():
    env, rng, swaps = make(opponents="always-raise"), random.Random(1), set()
    _, info = env.reset(seed=1)
    for _ in range(400):
        action, mask = rng.choice([FOLD, STAY, RAISE, RAISE, DOUBLE, DOUBLE]), info["action_mask"]
        made = len(env.unwrapped.view().moves)
        _, _, over, _, info = env.step(action)
        taken, move = info["action_taken"], env.unwrapped.view().moves[made]
        assert mask[taken]
        assert move.action.is_aggressive == (taken >= RAISE)
        assert (taken == action) == bool(mask[action])
        swaps.add((action, taken))
        if over:
            _, info = env.reset()
    changed = {(action, taken) for action, taken in swaps if action != taken}
    assert changed == {(FOLD, STAY), (RAISE, STAY), (DOUBLE, RAISE), (DOUBLE, STAY)}


@pytest.mark.parametrize("action", [4, -1, 1.5, None, "call", np.array([1, 2]), np.array(1.0)])
def test_what_is_no_action_is_refused_and_changes_nothing(action):
    env = make(opponents="always-call").unwrapped
    env.reset(seed=1)
    before = env.view()
    with pytest.raises(IllegalActionError, match="from 0 to 3"):
        env.step(action)
    assert env.view() == before
    env.step(np.array(STAY))


def test_tables_in_other_processes_play_the_same_hands():
    def run(mode):
        envs = gymnasium.make_vec(make.args[0], 2, mode, opponents="novice", players=3)
        _, info = envs.reset(seed=1)
        steps = []
        for _ in range(30):
            assert info["action_mask"].any(axis=1).all()
            seen, rewards, _, _, info = envs.step(np.array([STAY, RAISE]))
            steps.append((seen.tobytes(), rewards.tolist()))
        envs.close()
        return steps

    assert run("sync") == run("async")


def test_a_bot_that_fails_is_named_and_the_next_hand_can_be_dealt():
    bot = Watcher()
    env = make(opponents=bot)
    env.reset(seed=1)
    bot.act = lambda view, rng: "call"
    with pytest.raises(BotError, match="Watcher returned 'call'"):
        env.step(RAISE)
    del bot.act
    assert len(hands(env, 2, seed=1)) == 2


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"opponents": []}, "from 2 to 8"),
        ({"opponents": ["novice"] * 8}, "from 2 to 8"),
        ({"opponents": ["novice"], "players": 3}, "3 players need 2 opponents"),
        ({"opponents": Watcher}, "such as MyBot"),
        ({"opponents": "nobody"}, "There is no bot"),
        ({"game": "baseball"}, "knows only stud"),
        ({"observation": "pixels"}, "pixels"),
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused(options, why):
    with pytest.raises(SetupError, match=why):
        make(**options)
