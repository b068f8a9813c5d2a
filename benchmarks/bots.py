"""How much `regular` wins from three simple opponents, in big bets per 100 hands.

Each deal is played once from every seat, with the same cards, so most of their luck cancels.
"""

from __future__ import annotations

import argparse
import random
import statistics
import time
from dataclasses import dataclass

from doorcard import Action, Deck, Hand, Rules, Stakes
from doorcard.bots import Bot, load_bot
from doorcard.engine import GAMES, View

STAKES = Stakes()
STACK = 100 * STAKES.big_bet
TABLE_SIZES = (2, 6)


class AlwaysCall:
    def act(self, view: View, rng: random.Random) -> Action:
        return next(action for action in view.legal_actions if action.kind != "fold")


class AlwaysRaise:
    def act(self, view: View, rng: random.Random) -> Action:
        return view.legal_actions[-1]


@dataclass
class Timed:
    bot: Bot
    seconds: float = 0.0
    decisions: int = 0

    def act(self, view: View, rng: random.Random) -> Action:
        start = time.process_time()
        action = self.bot.act(view, rng)
        self.seconds += time.process_time() - start
        self.decisions += 1
        return action


def play_deal(hero: Bot, rival: Bot, rules: Rules, seats: int, seed: str) -> float:
    """The hero's mean result, in chips, over one deal played from every seat."""
    stock = Deck.shuffled(seed).stock
    deck = Deck.arranged([stock[7 * seat : 7 * seat + 7] for seat in range(seats)])
    won = 0
    for hero_seat in range(seats):
        rng = random.Random(f"{seed} play")
        hand = Hand.deal(rules, STAKES, [STACK] * seats, deck)
        # Once the hero has folded, the rest of the hand cannot change its result.
        while hand.to_act is not None and hero_seat in hand.in_hand:
            bot = hero if hand.to_act == hero_seat else rival
            hand = hand.apply(bot.act(hand.view(hand.to_act), rng))
        won += hand.outcome.net[hero_seat] if hand.outcome else hand.stacks[hero_seat] - STACK
    return won / seats


def win_rate(
    hero: Bot, rival: Bot, game: str, seats: int, hands: int, seed: int
) -> tuple[float, float]:
    """Big bets per 100 hands, and half the width of its 95% interval."""
    rules = Rules.named(game=game)
    results = [
        100 * play_deal(hero, rival, rules, seats, f"{seed} {game} {seats} {deal}") / STAKES.big_bet
        for deal in range(hands // seats)
    ]
    return statistics.fmean(results), 1.96 * statistics.stdev(results) / len(results) ** 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=6000, help="hands in each cell")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if options.hands < 2 * max(TABLE_SIZES):
        parser.error(f"an interval needs at least {2 * max(TABLE_SIZES)} hands")

    rivals: dict[str, Bot] = {
        "`novice`": load_bot("novice"),
        "always-call": AlwaysCall(),
        "always-raise": AlwaysRaise(),
    }
    regular, unproven = Timed(load_bot("regular")), 0
    print(f"| Game | Seats | {' | '.join(rivals)} |\n|---|---|{'---:|' * len(rivals)}")
    for game in GAMES:
        for seats in TABLE_SIZES:
            rates = [
                win_rate(regular, rival, game, seats, options.hands, options.seed)
                for rival in rivals.values()
            ]
            unproven += sum(mean <= margin for mean, margin in rates)
            cells = " | ".join(f"{mean:+.1f} ± {margin:.1f}" for mean, margin in rates)
            print(f"| `{game}` | {seats} | {cells} |", flush=True)
    each = 1000 * regular.seconds / regular.decisions
    print(f"\n{each:.2f} ms of processor time a decision, over {regular.decisions:,} decisions.")
    if unproven:
        raise SystemExit(f"Intervals that do not lie above zero: {unproven}.")


if __name__ == "__main__":
    main()
