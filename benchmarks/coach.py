"""The loss that the coach finds per hand in each bot's play, at one table of all three."""

import argparse
import random
import statistics
from math import sqrt

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.bots import BOT_NAMES, load_bot
from doorcard.history import record_of, referee
from doorcard.study.coach import review


def losses(hands: int, seed: int) -> dict[str, list[float]]:
    rng, names = random.Random(seed), list(BOT_NAMES)
    found: dict[str, list[float]] = {name: [] for name in names}
    for number in range(hands):
        rng.shuffle(names)
        hand = Hand.deal(Rules.named(), Stakes(), [1000] * 3, Deck.shuffled(f"{seed}/{number}"))
        while (seat := hand.to_act) is not None:
            hand = hand.apply(load_bot(names[seat]).act(hand.view(seat), rng))
        for seat, name in enumerate(names):
            advice = review(referee(record_of(hand.view(seat))), seat)
            found[name].append(sum(each.cost for each in advice))
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    for name, costs in losses(**vars(parser.parse_args())).items():
        margin = 1.96 * statistics.stdev(costs) / sqrt(len(costs))
        print(f"{name}: {statistics.mean(costs):.3f} ± {margin:.3f} big bets a hand")
