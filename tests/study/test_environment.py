import pickle
import random
import re
from dataclasses import replace

import numpy as np
import pytest

from doorcard import Deck, IllegalActionError, parse_cards
from doorcard.bots import load_bot
from doorcard.engine import SetupError
from tests.copying import COPIERS
from tests.places import CHECKOUT

pytest.importorskip("pettingzoo", reason="the pettingzoo extra is not installed")

from gymnasium.spaces import Discrete
from pettingzoo.test import api_test, seed_test

from doorcard.study.environment import env
from doorcard.study.observation import action_mask, layout_named, observation

LAYOUTS = ["summary", "perfect_recall"]
TABLES = [
    (2, "stud", "casino"),
    (3, "razz", "home"),
    (4, "stud8", "online"),
    (5, "stud", "home"),
    (6, "razz", "casino"),
    (7, "stud8", "home"),
    (8, "stud", "online"),
]


# PettingZoo warns of any masked observation but those of its own card games, and of an empty mask.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("table", TABLES, ids=str)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_passes_pettingzoos_own_tests(layout, table, capsys):
    api_test(env(*table, observation=layout), num_cycles=200)
    seed_test(lambda: env(*table, observation=layout), num_cycles=200)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_mask_is_the_legal_actions_and_the_reward_is_the_result(table):
    game, rng, bot = env(*table, chips=40), random.Random(1), load_bot("novice")
    for seed in range(10):
        game.reset(seed)
        rewards = {}
        for agent in game.agent_iter():
            seen, reward, over, _, _ = game.last()
            view = game.view(agent)
            assert game.observation_space(agent).contains(seen)
            numbers = [game.number_of(action) for action in view.legal_actions]
            assert numbers == list(seen["action_mask"].nonzero()[0])
            rewards[view.seat] = reward
            game.step(None if over else game.number_of(bot.act(view, rng)))
        assert rewards == {seat: chips / 10 for seat, chips in enumerate(view.outcome.net)}


@pytest.mark.parametrize("table", TABLES, ids=str)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_agent_observes_its_own_view_to_the_end_of_the_hand(layout, table):
    rng, of_view = random.Random(1), layout_named(layout).of_view
    for chips, folds in [(None, 0), (None, 1), (rng.choices(range(2, 40), k=table[0]), 0.3)]:
        game = env(*table, chips=chips, observation=layout)
        game.reset(rng.randrange(1000))
        for _ in game.agent_iter():
            seen, reward, over, _, _ = game.last()
            for agent in (game.agent_selection, rng.choice(game.possible_agents)):
                view, own = game.view(agent), game.observe(agent)
                assert own["observation"].tobytes() == of_view(view).tobytes()
                assert own["action_mask"].tobytes() == action_mask(view).tobytes()
            view, weights = game.view(game.agent_selection), seen["action_mask"] * [folds, 3, 1, 1]
            assert reward == (view.outcome.net[view.seat] / 10 if over else 0)
            game.step(None if over else rng.choices(range(4), weights)[0])


def test_a_masked_action_is_drawn_as_gymnasium_would_draw_it():
    ours, theirs = env().action_space("player_0"), Discrete(4, seed=1)
    ours.seed(1)
    masks = [None, *(np.array([n >> at & 1 for at in range(4)], np.int8) for n in range(16))] * 5
    assert [ours.sample(mask) for mask in masks] == [theirs.sample(mask) for mask in masks]


def test_a_seed_deals_from_the_deck_that_it_always_has():
    game = env()
    game.reset(7)
    deck = Deck.shuffled(random.Random(7).getrandbits(256))
    assert game.view("player_1").cards[1] == deck.stock[3:6]


def test_a_seed_repeats_the_hands_that_follow_it():
    def three_hands(seed):
        game = env()
        for start in (seed, None, None):
            game.reset(start)
            yield game.view("player_0")

    assert list(three_hands(1)) == list(three_hands(1)) != list(three_hands(2))
    assert len(set(three_hands(1))) == 3


@pytest.mark.parametrize("clone", COPIERS)
@pytest.mark.parametrize("seed", [None, 1])
def test_a_copy_finishes_the_hand_alike_and_deals_the_same_next_only_from_a_seed(clone, seed):
    def call_down(table):
        while not table.terminations["player_0"]:
            table.step(1)
        return table.observe("player_0")["observation"].tolist(), table.rewards

    table = env(players=3)
    table.reset(seed)
    table.step(2)
    other = clone(table)
    assert call_down(other) == call_down(table)
    for each in (table, other):
        each.reset()
    assert (call_down(other) == call_down(table)) == (seed is not None)
    assert len(pickle.dumps(table)) < 50_000


def test_an_observation_holds_the_cards_seen_and_no_others():
    game = env(2)
    game.reset(1)
    hidden = (None, None, *parse_cards("Ks"))
    view = replace(game.view("player_1"), cards=(hidden, parse_cards("2c 2d 3c")))
    seen = observation(view)
    assert list(seen[:156].nonzero()[0]) == [0, 1]
    assert list(seen[161 : 161 + 208].nonzero()[0]) == [4]
    assert list(seen[388 : 388 + 208].nonzero()[0]) == [47]


def test_an_illegal_action_is_refused_with_the_choices():
    game = env(render_mode="ansi")
    with pytest.raises(IllegalActionError, match="call reset"):
        game.step(1)
    game.reset(1)
    with pytest.raises(IllegalActionError, match=r"choose 1 \(bring-in 2\), 2 \(complete 5\)"):
        game.step(0)
    assert game.render().count("?? ??") == 2


@pytest.mark.parametrize(
    "options",
    [
        {"players": 1},
        {"players": 9},
        {"game": "holdem"},
        {"chips": 1},
        {"render_mode": "3d"},
        {"observation": "pixels"},
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused(options):
    with pytest.raises(SetupError):
        env(**options)


def test_the_loop_in_the_docs_plays_a_hand_out():
    page = (CHECKOUT / "docs/research/environments.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(from doorcard.study.environment.*?)```", page, re.S)[1], names)
    assert names["table"].view("player_0").outcome is not None


def test_a_game_that_the_observation_cannot_describe_is_refused():
    with pytest.raises(SetupError, match="knows only stud, stud8 and razz, not Baseball"):
        env(game="baseball")
