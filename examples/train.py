"""Learns stud by self-play with PPO, and saves policy.pt and learning_curve.png.

python examples/train.py
doorcard match examples/train.py:TrainedBot novice
"""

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
SEAT = perfect_recall.SEAT.itemsize
OWN = perfect_recall.observation_size(1)
IN_HAND = perfect_recall.SEAT.fields["in_hand"][1]
STEPS, BATCH, LEARNING_RATE, CLIP, ENTROPY_BONUS = 96, 2048, 1e-3, 0.2, 0.03


class Network(nn.Module):
    """One layer reads every opponent, so the same weights play at a table of any size."""

    def __init__(self) -> None:
        super().__init__()
        self.own = nn.Sequential(nn.Linear(OWN, 128), nn.ReLU())
        self.opponent = nn.Sequential(nn.Linear(SEAT, 64), nn.ReLU())
        self.head = nn.Sequential(nn.Linear(128 + 64 + 1, 128), nn.ReLU(), nn.Linear(128, 5))

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
        """Each action's log-probability, and the result to expect in big bets."""
        seen = observations.float()
        opponents = seen[:, OWN:].unflatten(1, (-1, SEAT))
        in_hand = opponents[:, :, IN_HAND, None]
        threats = (self.opponent(opponents) * in_hand).max(1).values
        out = self.head(torch.cat([self.own(seen[:, :OWN]), threats, in_hand.sum(1)], 1))
        return out[:, :4].masked_fill(~masks, -1e9).log_softmax(1), out[:, 4]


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
        mask = torch.tensor(action_mask(view)).bool()
        return self.network(torch.tensor(observations), mask)[0].double().softmax(1)


@torch.no_grad()
def self_play(network: Network, tables: Tables) -> list[Tensor]:
    """Decisions, each with the result that its hand had for the seat that made it."""
    # These share memory with the tables, which overwrite them at every step.
    seen, masks, to_act = map(torch.from_numpy, (tables.observations, tables.masks, tables.to_act))
    decisions, endings, is_open = [], [], torch.ones(len(tables), dtype=torch.bool)
    # The last hands are played to the end. Dropping them would favour the short ones.
    while is_open.any():
        log_chances, values = network(seen, masks)
        actions = log_chances.exp().multinomial(1)
        taken = log_chances.gather(1, actions)[:, 0]
        decisions.append((seen.clone(), masks.clone(), actions, taken, values, is_open.clone()))
        seats = to_act.clone()
        rewards, done = map(torch.from_numpy, tables.step(actions[:, 0]))
        endings.append((seats, rewards, done))
        if len(decisions) >= STEPS:
            is_open &= ~done

    results, latest = [], torch.zeros(len(tables), tables.players)
    for seats, rewards, done in reversed(endings):
        latest = torch.where(done[:, None], rewards, latest)
        results.append(latest.gather(1, seats[:, None])[:, 0])
    *columns, kept = map(torch.cat, zip(*decisions, strict=True))
    return [column[kept] for column in (*columns, torch.cat(results[::-1]))]


def learn(network: Network, optimizer: torch.optim.Optimizer, columns: list[Tensor]) -> None:
    for rows in torch.randperm(len(columns[0])).split(BATCH):
        seen, masks, actions, taken, expected, results = (column[rows] for column in columns)
        log_chances, values = network(seen, masks)
        ratio, advantage = (log_chances.gather(1, actions)[:, 0] - taken).exp(), results - expected
        gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
        entropy = -(log_chances.exp() * log_chances).sum(1)
        loss = 0.1 * (values - results) ** 2 - gain - ENTROPY_BONUS * entropy
        optimizer.zero_grad()
        loss.mean().backward()
        optimizer.step()


def plot(curve: list[tuple[float, float, float]]) -> None:
    from matplotlib.figure import Figure  # only here, so that playing does not load it

    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    axes.errorbar(*zip(*curve, strict=True), marker="o", capsize=3)
    axes.axhline(0, color="grey")
    axes.set(xlabel="Millions of decisions", ylabel="Big bets per 100 hands")
    axes.set_title("Heads-up against novice, with 95% intervals")
    figure.savefig(CURVE)


def train(minutes: float, points: int, hands: int, seed: int) -> None:
    torch.manual_seed(seed)
    network = Network()
    optimizer = torch.optim.Adam(network.parameters())
    rooms = [Tables(512, players=2, seed=seed), Tables(128, players=6, seed=seed + 1)]
    curve, decisions, start = [], 0, time.monotonic()
    for point in range(points + 1):
        while (progress := (time.monotonic() - start) / (60 * minutes)) < point / points:
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - progress)
            for tables in rooms:
                columns = self_play(network, tables)
                learn(network, optimizer, columns)
                decisions += len(columns[0])
        # novice only measures the progress: the network never learns from these hands.
        rate = play_match(Match([TrainedBot(network), "novice"], hands, seed + point))[0].win_rate
        print(f"{decisions:>12,} decisions: {rate} big bets per 100 hands", flush=True)
        curve.append((decisions / 1e6, rate.mean, rate.margin))
        torch.save(network.state_dict(), WEIGHTS)
        plot(curve)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--points", type=int, default=10, help="on the learning curve")
    parser.add_argument("--hands", type=int, default=1000, help="against novice, for each point")
    parser.add_argument("--seed", type=int, default=1)
    train(**vars(parser.parse_args()))
