"""Many tables stepped at once."""

import copy
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from doorcard import Deck, Hand, IllegalActionError, Rules, SetupError, Stakes
from doorcard.cards import CARDS
from doorcard.engine import GAMES, RULE_SETS
from doorcard.sim import Tables
from doorcard.sim.choices import DOUBLE, RAISE, STAY, numbered_actions
from doorcard.sim.perfect_recall import layout, observation
from doorcard.study.observation import action_mask
from tests.copying import COPIERS
from tests.dealing import call_down


def records(tables):
    """The compiled tables, which know every card."""
    return tables._state[0]


def random_actions(tables, rng, weights=(1, 1, 1, 1)):
    return ((0.01 + rng.random(tables.masks.shape)) * tables.masks * weights).argmax(axis=1)


def engine_hand(tables, index):
    rows = records(tables)["cards"][index, : tables.players]
    deck = Deck.arranged([[CARDS[card] for card in row if card >= 0] for row in rows])
    return Hand.deal(tables.rules, tables.stakes, tables.stacks, deck)


def follow(tables, steps, policy):
    """Plays the tables' hands in the engine too, comparing at every turn. Gives those that end."""
    hands, ended = [engine_hand(tables, index) for index in range(len(tables))], []
    for _ in range(steps):
        actions = policy(tables)
        for index, hand in enumerate(hands):
            view = hand.view(hand.to_act)
            assert tables.to_act[index] == hand.to_act
            assert tables.masks[index].tolist() == action_mask(view).tolist()
            assert tables.observations[index].tobytes() == observation(view).tobytes()
            hands[index] = hand = hand.apply(numbered_actions(view)[actions[index]])
            # The cards that a shuffle leaves to be drawn are made the same as the engine's.
            if hand.community is not None:
                records(tables)["community"][index] = hand.community
            for seat, cards in enumerate(hand.cards if tables.players == 8 else ()):
                records(tables)["cards"][index, seat, 6 : len(cards)] = cards[6:]
        rewards, done = tables.step(actions)
        for index, hand in enumerate(hands):
            net = hand.outcome.net if hand.outcome else [0] * tables.players
            assert done[index] == (hand.to_act is None)
            assert rewards[index].tolist() == [np.float32(n / tables.stakes.big_bet) for n in net]
            if done[index]:
                ended.append(hand)
                hands[index] = engine_hand(tables, index)
    return ended


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("game", GAMES)
def test_random_play_is_as_in_the_engine(game, rules):
    rng = np.random.default_rng([*map(ord, game + rules)])
    for players in range(2, 9):
        stakes = [Stakes(), Stakes(0, 1, 10, 20), Stakes(3, 3, 4, 9)][rng.integers(3)]
        chips = [*rng.integers(4, 200, 2), *rng.integers(1, rng.choice([15, 150]), players - 2)]
        tables = Tables(2, players, game, rules=rules, stakes=stakes, chips=chips, seed=players)
        weights = rng.choice([0.4, 1]), 1.5, 1, 1
        assert follow(tables, 80, lambda tables, w=weights: random_actions(tables, rng, w))


@pytest.mark.parametrize("held_back", [0, 5])
@pytest.mark.parametrize("game", GAMES)
def test_odd_chips_go_where_the_engine_puts_them(game, held_back):
    def all_in(name):
        rules = replace(Rules.named(name, game), cards_held_back=held_back)
        tables = Tables(30_000, 7, rules=rules, chips=[1, 2, 3, 3, 1, 3, 3], seed=1)
        if held_back:
            records(tables)["community"] = records(tables)["cards"][:, 0, 6]
        dealt = records(tables).copy()
        return tables, dealt, sum(tables.step(np.full(len(tables), STAY))[0] for _ in range(5))

    home, casino = all_in("home"), all_in("casino")
    # The two rule sets pay these hands differently only where there is an odd chip.
    disputed = np.flatnonzero((home[2] != casino[2]).any(axis=1))[:25]
    assert len(disputed) >= 3
    for tables, dealt, rewards in (home, casino):
        for index in disputed:
            cards = [[CARDS[card] for card in row[:7]] for row in dealt["cards"][index, :7]]
            deck = Deck.arranged(cards)
            if held_back:
                deck = Deck.arranged([row[:6] for row in cards], community=cards[0][6])
            hand = call_down(Hand.deal(tables.rules, tables.stakes, tables.stacks, deck))
            assert rewards[index] * 10 == pytest.approx(hand.outcome.net)


@pytest.mark.parametrize(("players", "held_back"), [(8, 0), (7, 5)])
def test_a_short_deck_brings_a_community_card(players, held_back):
    rules = replace(Rules.named("online", "razz"), cards_held_back=held_back)
    ended = follow(Tables(2, players, rules=rules, seed=1), 40, lambda _: [STAY] * 2)
    assert [hand.community is not None for hand in ended] == [True, True]


def test_uncapped_raising_is_counted_beyond_a_byte():
    tables = Tables(1, rules="casino", chips=2700, seed=1)
    hand = engine_hand(tables, 0)
    for _ in range(530):
        tables.step([RAISE])
        hand = hand.apply(hand.legal_actions[-1])
    assert tables.observations[0].tolist() == observation(hand.view(hand.to_act)).tolist()


@pytest.mark.parametrize("players", [2, 5, 8])
def test_no_observation_depends_on_a_hidden_card(players):
    tables, rng = Tables(50, players, "stud8", seed=1), np.random.default_rng(1)
    for _ in range(60):
        actions = random_actions(tables, rng, (0.3, 2, 1, 1))
        other = copy.deepcopy(tables)
        _, done = tables.step(actions)
        # The next seat to act has not seen the others' down cards, nor any card still to come.
        hidden = np.zeros(records(other)["cards"].shape, bool)
        hidden[:, :, [0, 1, 6]] = True
        hidden[range(50), tables.to_act] = False
        dealt = np.bitwise_count(records(tables)["held"])
        hidden |= np.arange(8) >= dealt[:, :, None]
        hidden &= (records(other)["cards"] >= 0) & ~done[:, None, None]
        changed = (records(other)["cards"][hidden] + rng.integers(1, 52, hidden.sum())) % 52
        records(other)["cards"][hidden] = changed
        other.step(actions)
        if players == 8:
            # A last card that is drawn in its turn depends on which others are out of the deck.
            done |= (records(tables)["cards"][:, :, 6] != records(other)["cards"][:, :, 6]).any(1)
        assert np.array_equal(other.observations[~done], tables.observations[~done])
        assert np.array_equal(other.masks, tables.masks)


def test_every_card_is_as_likely_in_every_place_and_none_is_dealt_twice():
    cards = records(Tables(26_000, 7, seed=1))["cards"][:, :7, :7].reshape(-1, 49)
    assert (np.diff(np.sort(cards), axis=1) > 0).all()
    counts = np.array([np.bincount(place, minlength=52) for place in cards.T])
    assert ((counts - 500) ** 2 / 500).sum() / (49 * 51) == pytest.approx(1, abs=0.1)


def test_eight_seats_draw_their_last_cards_from_what_is_left():
    tables, rng, rivers = Tables(200, 8, seed=1), np.random.default_rng(1), 0
    for _ in range(45):
        tables.step(random_actions(tables, rng, (0.4, 1, 0, 0)))
        last = records(tables)[records(tables)["street"] == 7]
        assert (np.bitwise_count(last["dealt"]) == last["dealt_count"]).all()
        seen = tables.observations.view(layout(8))[:, 0][records(tables)["street"] == 7]
        assert (seen["held"].sum(axis=1) == 14).all()
        rivers += seen["down"][:, 2].any(axis=1).sum()
    assert rivers


def history(tables, steps=30):
    rng, seen = np.random.default_rng(0), []
    for _ in range(steps):
        rewards, done = tables.step(random_actions(tables, rng))
        arrays = rewards, done, tables.observations, tables.masks, tables.to_act
        seen += [array.tobytes() for array in arrays]
    return seen


@pytest.mark.parametrize("players", [2, 8])
def test_a_seed_gives_the_same_hands_at_any_number_of_threads(players):
    one, *more = (history(Tables(101, players, seed=7, threads=n)) for n in (1, 2, 7, 200))
    assert more == [one] * 3
    assert history(Tables(101, players, seed=8)) != one


def test_a_tables_cards_depend_on_neither_the_play_nor_the_other_tables():
    def second_hand(count, choice):
        tables = Tables(count, seed=1)
        while not tables.step(np.where(tables.masks[:, choice], choice, RAISE))[1][0]:
            pass
        return tables.observations[0].tolist()

    assert second_hand(1, 0) == second_hand(9, STAY)


def test_without_a_seed_the_hands_differ_every_time():
    assert not np.array_equal(Tables(20).observations, Tables(20).observations)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1, 2, 0], r"Action 0 at table 2 is not legal: choose 1 \(check.*\), 2 \(bet.*raise\)\."),
        ([1, DOUBLE, 1], "Action 3 at table 1 is not legal"),
        ([1, -1, 1], "Action -1 at table 1"),
        ([1, 257, 1], "Action 257 at table 1"),
        ([1, 1, 10**30], "at table 2 is not legal"),
        (np.array([1, 2**63 + 1, 1], np.uint64), "at table 1 is not legal"),
        ([1, 1.0, 1], "Action 1.0 at table 1 is not an integer"),
        (np.array([1, 1, np.nan]), "Action nan at table 2 is not an integer"),
        (np.ones(3), "Action 1.0 at table 0 is not an integer"),
        (np.ones(3, bool), "Action True at table 0 is not an integer"),
        ([1, None, 1], "Action None at table 1"),
        (["call"] * 3, "Action 'call' at table 0"),
        ([1, 1], r"in the shape \(3,\), not \(2,\)"),
        (np.ones((3, 1), int), r"not \(3, 1\)"),
        ([1, [1, 2], 1], r"in the shape \(3,\)"),
        (1, r"not \(\)"),
    ],
)
def test_an_illegal_action_names_its_table_and_changes_nothing(actions, message):
    tables, untouched = Tables(3, seed=1, threads=2), Tables(3, seed=1)
    with pytest.raises(IllegalActionError, match=message):
        tables.step(actions)
    assert np.array_equal(tables.observations, untouched.observations)
    assert history(tables) == history(untouched)


def test_writing_to_the_arrays_changes_no_table():
    tables, untouched = Tables(3, seed=1), Tables(3, seed=1)
    tables.observations[:], tables.masks[:], tables.to_act[:] = 9, True, 5
    with pytest.raises(IllegalActionError):
        tables.step([0, 0, 0])
    tables.step(np.ones(6, np.int8)[::2])
    untouched.step([1, 1, 1])
    assert np.array_equal(tables.observations, untouched.observations)
    assert history(tables) == history(untouched)


def test_results_are_kept_when_the_next_step_is_taken():
    tables = Tables(1, seed=1)
    tables.step([RAISE])
    rewards, done = tables.step([0])
    tables.step([STAY])
    assert done[0]
    assert sorted(rewards[0]) == pytest.approx([-0.1, 0.1])


def test_pytorch_shares_the_arrays_and_gives_the_actions():
    torch = pytest.importorskip("torch", reason="the train extra is not installed")
    tables = Tables(8, seed=1)
    arrays = tables.observations, tables.masks, tables.to_act
    seen, masks, to_act = map(torch.from_numpy, arrays)
    before = seen.clone()
    tables.step(torch.multinomial(masks.float(), 1)[:, 0])
    assert not torch.equal(seen, before)
    assert (seen.tolist(), to_act.tolist()) == (
        tables.observations.tolist(),
        tables.to_act.tolist(),
    )
    with pytest.raises(IllegalActionError):
        tables.step(torch.ones(8, requires_grad=True))


@pytest.mark.parametrize("clone", COPIERS)
def test_a_copy_plays_on_alike(clone):
    tables = Tables(5, 3, threads=2)
    history(tables, 3)
    assert history(clone(tables)) == history(tables)
    assert len(pickle.dumps(tables)) < 20_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"count": 0}, "The number of tables must be a whole number, 1 or more"),
        ({"players": 9}, "from 2 to 8"),
        ({"players": 2.0}, "from 2 to 8"),
        ({"game": "baseball"}, "knows only stud, stud8 and razz"),
        ({"rules": "vegas"}, "no rule set"),
        ({"rules": Rules.named(), "game": "razz"}, "are for stud, not razz"),
        ({"stakes": (1, 2, 5, 10)}, "Give stakes like"),
        ({"stakes": Stakes(1, 2, 5, 10**13)}, "at most"),
        ({"chips": 1}, "Nobody would have a decision"),
        ({"chips": [1, 50]}, "Nobody would have a decision"),
        ({"chips": [50] * 3}, "3 stacks for 2 players"),
        ({"seed": -1}, "seed must be"),
        ({"threads": 0}, "threads must be"),
    ],
)
def test_tables_that_cannot_be_dealt_are_refused(options, message):
    with pytest.raises(SetupError, match=message):
        Tables(**{"count": 4, **options})


def test_numba_is_loaded_only_for_the_tables_themselves():
    code = (
        "import sys, doorcard.sim.choices; assert 'numpy' not in sys.modules;"
        "import doorcard.sim.perfect_recall; assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
