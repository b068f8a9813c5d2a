"""Hands a second in random play, beside PokerKit in the same run.

Both engines shuffle, deal, take one of fold, check or call, and bet or raise with equal
chance, and pay the winner. Short turns alternate between them and the best of each counts,
so that other load on the machine does not favour either.
"""

import argparse
import random
import time
from collections.abc import Callable

from pokerkit import Automation, FixedLimitSevenCardStud

from doorcard import Deck, Hand, Rules, Stakes

Player = Callable[[int, random.Random], int]
RULES, STAKES = Rules.named("home"), Stakes()
POKERKIT = FixedLimitSevenCardStud(tuple(Automation), True, 1, 2, 5, 10)


def doorcard_hand(players: int, rng: random.Random) -> int:
    hand = Hand.deal(RULES, STAKES, [1000] * players, Deck.shuffled(seed=rng.getrandbits(32)))
    actions = 0
    while hand.outcome is None:
        hand = hand.apply(rng.choice(hand.legal_actions))
        actions += 1
    return actions


def pokerkit_hand(players: int, rng: random.Random) -> int:
    state = POKERKIT([1000] * players, players)
    actions = 0
    while state.status:
        choices: list[Callable[[], object]] = []
        if state.can_post_bring_in():
            choices.append(state.post_bring_in)
        else:
            choices.append(state.check_or_call)
            if state.checking_or_calling_amount:
                choices.append(state.fold)
        if state.can_complete_bet_or_raise_to():
            choices.append(state.complete_bet_or_raise_to)
        rng.choice(choices)()
        actions += 1
    return actions


def turn(play: Player, players: int, hands: int, seed: int) -> tuple[float, int]:
    rng = random.Random(seed)
    start = time.process_time()
    actions = sum(play(players, rng) for _ in range(hands))
    return time.process_time() - start, actions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=7)
    turns = parser.parse_args().turns
    print("| Players | Doorcard, hands/s | PokerKit, hands/s | Ratio | Actions a hand |")
    print("|---|---|---|---|---|")
    for players, hands in ((2, 600), (8, 150)):
        sizes = {doorcard_hand: 10 * hands, pokerkit_hand: hands}
        runs = [{p: turn(p, players, n, seed) for p, n in sizes.items()} for seed in range(turns)]
        ours, theirs = (n / min(run[p][0] for run in runs) for p, n in sizes.items())
        lengths = (sum(run[p][1] for run in runs) / (n * turns) for p, n in sizes.items())
        print(
            f"| {players} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.1f} "
            f"| {' and '.join(f'{length:.1f}' for length in lengths)} |"
        )


if __name__ == "__main__":
    main()
