"""Learns stud by self-play, with soft Q-learning. Saves policy.pt and learning_curve.png."""

import argparse
import random
import time

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from doorcard import Action
from doorcard.engine import View
from doorcard.sim import Tables, perfect_recall
from doorcard.study import Match, play_match
from doorcard.study.observation import action_mask, numbered_actions

WEIGHTS, CURVE = "policy.pt", "learning_curve.png"
OWN, SEAT = perfect_recall.observation_size(1), perfect_recall.SEAT.itemsize
HELD, IN_HAND = perfect_recall.HEADER.fields["held"][1], perfect_recall.SEAT.fields["in_hand"][1]
STEPS, BATCH, LEARNING_RATE, LAMBDA = 32, 512, 2e-3, 0.5
# It explores less as time goes on. An action worse by the temperature is taken 1/e as often.
FIRST_TEMPERATURE, LAST_TEMPERATURE = 1.0, 0.1


def shape(counts: Tensor) -> Tensor:
    """Pairs, trips and flush draws, from cards counted by rank and suit. Scaled up to matter."""
    ranks, suits = counts[..., :13], counts[..., 13:17]
    sets = [(ranks >= n).sum(-1) for n in (2, 3)] + [(suits >= n).sum(-1) for n in (3, 4, 5)]
    return torch.cat([ranks >= 2, torch.stack(sets, -1)], -1) * 3.0


class Network(nn.Module):
    """One layer reads every opponent, so the same weights play at a table of any size."""

    def __init__(self) -> None:
        super().__init__()
        self.own = nn.Sequential(nn.Linear(OWN + 18, 128), nn.ReLU())
        self.opponent = nn.Sequential(nn.Linear(SEAT + 18, 64), nn.ReLU())
        self.head = nn.Sequential(nn.Linear(128 + 64 + 1, 128), nn.ReLU(), nn.Linear(128, 4))

    def forward(self, observations: Tensor) -> Tensor:
        """The hand's result to expect after each action, in big bets."""
        seen = observations.float()
        own = self.own(torch.cat([seen[:, :OWN], shape(seen[:, HELD:])], 1))
        seats = seen[:, OWN:].unflatten(1, (-1, SEAT))
        # A seat's bytes begin with its four up cards, of 17 bytes each.
        boards, in_hand = seats[..., :68].unflatten(2, (4, 17)).sum(2), seats[..., IN_HAND, None]
        others = self.opponent(torch.cat([seats, shape(boards)], 2)) * in_hand
        return self.head(torch.cat([own, others.max(1).values, in_hand.sum(1)], 1))


def soft_policy(values: Tensor, masks: Tensor, temperature: float = LAST_TEMPERATURE) -> Tensor:
    return (values / temperature).masked_fill(~masks, -torch.inf).softmax(1)


class TrainedBot:
    def __init__(self, network: Network | None = None) -> None:
        self.network = network or Network()
        if network is None:
            torch.set_num_threads(1)
            self.network.load_state_dict(torch.load(WEIGHTS))

    def act(self, view: View, rng: random.Random) -> Action:
        chances = self.chances(view, perfect_recall.observation(view)[None])[0]
        return numbered_actions(view)[rng.choices(range(4), chances.tolist())[0]]

    def policies(self, view: View, holdings: NDArray[np.uint8]) -> Tensor:
        """How it would play each of these down cards. `doorcard exploit` asks for this."""
        return self.chances(view, perfect_recall.observations(view, holdings))

    @torch.no_grad()
    def chances(self, view: View, observations: NDArray[np.uint8]) -> Tensor:
        values = self.network(torch.tensor(observations)).double()
        return soft_policy(values, torch.tensor(action_mask(view)).bool())


@torch.no_grad()
def self_play(network: Network, tables: Tables, temperature: float) -> list[Tensor]:
    """Observations, the actions taken, and what each turned out to be worth."""
    # These share memory with the tables, which overwrite them at every step.
    seen, masks, to_act = map(torch.from_numpy, (tables.observations, tables.masks, tables.to_act))
    steps = []
    for _ in range(STEPS):
        values = network(seen)
        chances = soft_policy(values, masks, temperature)
        actions, expected = chances.multinomial(1), (chances * values).sum(1, keepdim=True)
        step = seen.clone(), to_act[:, None].clone(), actions, values.gather(1, actions), expected
        steps.append((*step, *map(torch.from_numpy, tables.step(actions[:, 0]))))

    # Going backwards, a seat's outlook is its hand's result, or the value of its next turn.
    rows, outlook = [], torch.full((len(tables), tables.players), torch.nan)
    for observations, seats, actions, value, expected, rewards, done in reversed(steps):
        outlook = torch.where(done[:, None], rewards, outlook)
        target = outlook.gather(1, seats)
        outlook.scatter_(1, seats, expected + LAMBDA * (target - value).nan_to_num())
        rows.append((observations, actions, target))
    columns = [torch.cat(column) for column in zip(*rows, strict=True)]
    return [column[~columns[-1][:, 0].isnan()] for column in columns]


def plot(curve: list[tuple[float, float, float]]) -> None:
    from matplotlib.figure import Figure  # only here, so that playing does not load it

    axes = Figure(figsize=(6, 3.5), layout="constrained").subplots()
    axes.errorbar(*zip(*curve, strict=True), marker="o", capsize=3)
    axes.axhline(0, color="grey")
    axes.set(xlabel="Millions of decisions", ylabel="Big bets per 100 hands against novice")
    axes.figure.savefig(CURVE)


def train(minutes: float, points: int, hands: int, seed: int) -> None:
    torch.manual_seed(seed)
    network = Network()
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    rooms = [Tables(1024, players=2, seed=seed), Tables(256, players=6, seed=seed + 1)]
    curve, decisions, start = [], 0, time.monotonic()
    for point in range(points + 1):
        while (left := 1 - (time.monotonic() - start) / (60 * minutes)) > 1 - point / points:
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * left
            temperature = LAST_TEMPERATURE * (FIRST_TEMPERATURE / LAST_TEMPERATURE) ** left
            for tables in rooms:
                seen, actions, targets = self_play(network, tables, temperature)
                decisions += len(seen)
                for rows in torch.randperm(len(seen)).split(BATCH):
                    values = network(seen[rows]).gather(1, actions[rows])
                    optimizer.zero_grad()
                    nn.functional.mse_loss(values, targets[rows]).backward()
                    optimizer.step()
        # novice only measures the progress: the network never learns from these hands.
        rate = play_match(Match([TrainedBot(network), "novice"], hands, seed + point))[0].win_rate
        print(f"{decisions:>12,} decisions: {rate} big bets per 100 hands", flush=True)
        curve.append((decisions / 1e6, rate.mean, rate.margin or 0))
        torch.save(network.state_dict(), WEIGHTS)
        plot(curve)
        start = start if point else time.monotonic()  # the first match may have had to compile


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--points", type=int, default=10, help="on the learning curve")
    parser.add_argument("--hands", type=int, default=1000, help="against novice, for each point")
    parser.add_argument("--seed", type=int, default=1)
    train(**vars(parser.parse_args()))
