"""What a local best response wins from a bot heads-up, in big bets per 100 hands.

Each method is tried on tuning deals, and the one that wins most there is measured on fresh deals.
"""

from __future__ import annotations

import argparse
from contextlib import nullcontext
from dataclasses import replace
from math import inf
from time import process_time
from typing import cast

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.bots.policies import OpenBot, policies
from doorcard.engine import GAMES, SetupError, Street
from doorcard.odds.holdings import blind_view, view_holding
from doorcard.study import BotError, Workers, local_workers
from doorcard.study.best_response import Duel, Method, Report, measure, rehearse
from doorcard.study.best_response.late_streets import late_street_loss
from doorcard.study.match.entrants import Entrant

SPEED_DEALS = 20
METHODS = {
    "one-bet": Method(whole_street=False),
    "one-bet-from-4": Method(Street.FOURTH, whole_street=False),
    "one-bet-from-6": Method(Street.SIXTH, whole_street=False),
    "street": Method(),
    "street-from-4": Method(Street.FOURTH),
    "street-from-6": Method(Street.SIXTH),
    "forecast": Method(),
}


def strongest(duel: Duel, options: argparse.Namespace, workers: Workers | None) -> Duel:
    """The duel, with the method that does best on deals other than its own."""
    tuning = replace(duel, seed=f"{duel.seed}/tuning")
    methods = {name: METHODS[name] for name in options.methods}
    if "forecast" in methods:
        methods["forecast"] = rehearse(tuning, options.rehearsal, workers)
    best = options.methods[0]
    if len(methods) > 1:
        print(f"| Method | BB/100 over {options.tuning:,} tuning hands |\n|---|---:|")
        rates = {}
        for name, method in methods.items():
            rates[name] = measure(replace(tuning, method=method), options.tuning, workers).win_rate
            print(f"| `{name}` | {rates[name]} |", flush=True)
        best = max(rates, key=lambda name: rates[name].mean)
    print(f"\nMeasuring `{best}`.\n", flush=True)
    return replace(duel, method=methods[best])


def print_leaks(report: Report) -> None:
    print("| Street | Play | Times | Gain | Bot folds |\n|---|---|---:|---:|---:|")
    for street, play, times, gain, folds in report.leaks:
        folded = "" if play == "fold" else f"{folds:.0%}"
        print(f"| {street.name.lower()} | {play} | {times:.1f} | {gain:.1f} | {folded} |")


def print_results(reports: dict[str, Report]) -> None:
    print("\n| Bot | Hands | BB/100 | By chips alone |\n|---|---:|---:|---:|")
    for name, report in reports.items():
        print(f"| `{name}` | {report.hands:,} | {report.win_rate} | {report.chips_rate} |")


def print_speed(name: str, bot: OpenBot, rules: Rules, seed: int) -> None:
    """Times the last decision on each street of hands that are checked down."""
    totals = {street: [0.0, 0.0] for street in rules.game.streets}
    for deal in range(SPEED_DEALS + 1):
        hand = Hand.deal(rules, Stakes(), [1000, 1000], Deck.shuffled(f"{seed}/{deal}"))
        views = {}
        while hand.to_act is not None:
            views[hand.street] = hand.view(1 - hand.to_act)
            hand = hand.apply(next(a for a in hand.legal_actions if a.kind != "fold"))
        for street, view in views.items():
            began = process_time()
            holdings = policies(bot, view).holdings
            together = process_time() - began
            blind, step = blind_view(view), len(holdings) // 50
            some = [view_holding(blind, holding) for holding in holdings[::step].tolist()]
            began = process_time()
            for one in some:
                bot.policy(one)
            # The first deal pays for compiling.
            if deal:
                totals[street][0] += together
                totals[street][1] += (process_time() - began) * len(holdings) / len(some)
    for way, column in (("one call", 0), ("one by one", 1)):
        cells = [f"{1000 * total[column] / SPEED_DEALS:,.1f}" for total in totals.values()]
        print(f"| `{name}`, {way} | {' | '.join(cells)} |")


def open_bot(name: str) -> OpenBot:
    bot = Entrant.of(name).new_bot()
    if not hasattr(bot, "policy"):
        raise SetupError(f"{name} has no policy(view), so its strategy cannot be read.")
    return cast(OpenBot, bot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", nargs="+", default=["regular", "expert"], metavar="BOT")
    parser.add_argument("--methods", nargs="+", default=list(METHODS), choices=METHODS)
    parser.add_argument("--hands", type=int, default=3000, help="hands to measure")
    parser.add_argument("--tuning", type=int, default=300, help="hands to try each method on")
    parser.add_argument("--rehearsal", type=int, default=1800, help="hands to fit the forecast on")
    parser.add_argument("--exact", type=int, default=0, help="more hands, exact from sixth street")
    parser.add_argument("--late", action="store_true", help="copy the bot through fifth street")
    parser.add_argument("--game", default="stud", choices=GAMES)
    parser.add_argument("--seed", type=int, default=7207)
    parser.add_argument("--workers", type=int, default=0, help="0 plays in this process")
    parser.add_argument("--speed", action="store_true", help="only time `policies`, in ms a street")
    options = parser.parse_args()
    if min(options.hands, options.tuning, options.rehearsal) < 1 or options.workers < 0:
        parser.error("Give 1 hand or more, and 0 workers or more.")
    reports, rules = {}, Rules.named(game=options.game)
    try:
        bots = {name: open_bot(name) for name in options.bots}
        if options.speed:
            for name, bot in bots.items():
                print_speed(name, bot, rules, options.seed)
            return
        if options.late:
            for name, bot in bots.items():
                loss = late_street_loss(bot, rules, options.hands, options.seed)
                print(f"`{name}` loses {loss.mean:.2f} ± {loss.margin or inf:.2f}.", flush=True)
            return
        with local_workers(options.workers) if options.workers else nullcontext() as workers:
            for name, bot in bots.items():
                print(f"\n## `{name}`\n", flush=True)
                duel = Duel(bot, options.seed, rules=rules)
                duel = strongest(duel, options, workers)
                reports[name] = measure(duel, options.hands, workers)
                print_leaks(reports[name])
                print(f"\nIt wins {reports[name].win_rate}.", flush=True)
                if options.exact:
                    duel = replace(duel, method=replace(duel.method, exact=True))
                    reports[f"{name}, exact"] = measure(duel, options.exact, workers)
    except (SetupError, BotError) as error:
        raise SystemExit(str(error)) from None
    print_results(reports)


if __name__ == "__main__":
    main()
