"""Tries a bot on a few hands, to find the best way to read its strategy that can be trusted."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from doorcard.bots import PolicyBot
from doorcard.cards import Deck
from doorcard.engine import ActionKind, Hand, Rules, Stakes, View
from doorcard.odds.holdings import blind_view, own_holding, possible_holdings
from doorcard.study.best_response.reading import Reading, Subject, has_method
from doorcard.study.match.duplicate import STACK_BIG_BETS
from doorcard.study.match.entrants import Entrant

_HANDS, _DRAWS, _FEW_DRAWS, _HOLDINGS = 4, 40, 6, 30
_MOST_STRAY = 0.4
"""By Hoeffding's inequality, the share of 40 draws strays further under once in 100,000 times."""
_BATCH_FACTOR = 4
"""How many more holdings are sampled from a bot that answers for many at once."""


def probe(
    entrant: Entrant, rules: Rules, stakes: Stakes, samples: int, every_holding: bool
) -> Subject:
    """``every_holding`` is for a bot with only ``policy``, which is otherwise sampled."""
    bot = entrant.new_bot()
    if isinstance(bot, PolicyBot) and bot.decide_all:
        return Subject(entrant, "policies")
    by_act = Subject(entrant, "act", samples, why_sampled="it has only act")
    # A PolicyBot without decide_all answers policies one holding at a time.
    if has_method(bot, "policies") and not isinstance(bot, PolicyBot):
        subject = Subject(entrant, "policies")
    elif has_method(bot, "policy"):
        subject = Subject(entrant, "policy")
    else:
        turns = _turns(by_act, rules, stakes)
        return replace(by_act, is_random=any(len(_draws(*each, _FEW_DRAWS)) > 1 for each in turns))
    if not all(_acts_as_it_says(*each) for each in _turns(subject, rules, stakes)):
        why = f"its act does not follow its {subject.asks}"
        return replace(by_act, is_random=True, why_sampled=why)
    if subject.asks == "policy" and not every_holding:
        return replace(subject, samples=samples, why_sampled="it has policy but not policies")
    if any(_minds_the_order(*each) for each in _turns(subject, rules, stakes)):
        many = samples * (_BATCH_FACTOR if subject.asks == "policies" else 1)
        why = "its play depends on the order in which its down cards came"
        return replace(subject, samples=many, why_sampled=why)
    return subject


def _turns(subject: Subject, rules: Rules, stakes: Stakes) -> Iterator[tuple[Reading, View]]:
    """Each decision of some hands in which nobody folds, whatever the bot would do."""
    for number in range(_HANDS):
        rng, stacks = random.Random(number), [STACK_BIG_BETS * stakes.big_bet] * 2
        hand = Hand.deal(rules, stakes, stacks, Deck.shuffled(f"probe {number}"))
        readings = [Reading(subject, f"probe {number}/{seat}") for seat in (0, 1)]
        while hand.to_act is not None:
            yield readings[hand.to_act], hand.view(hand.to_act)
            staying = [a for a in hand.legal_actions if a.kind is not ActionKind.FOLD]
            hand = hand.apply(staying[-1 if rng.random() < 0.3 else 0])


def _draws(reading: Reading, view: View, times: int) -> Counter[int]:
    rng = random.Random(str(view.moves))
    return Counter(view.legal_actions.index(reading.act(view, rng)) for _ in range(times))


def _acts_as_it_says(reading: Reading, view: View) -> bool:
    (chances,) = reading.ask(blind_view(view), own_holding(view)).chances
    drawn = _draws(reading, view, _DRAWS).items()
    return all(chances[a] and abs(n / _DRAWS - chances[a]) < _MOST_STRAY for a, n in drawn)


def _minds_the_order(reading: Reading, view: View) -> bool:
    holdings, blind = possible_holdings(view), blind_view(view)
    some = holdings[:: len(holdings) // _HOLDINGS]
    first, second = (reading.ask(blind, np.roll(some, shift, axis=1)).chances for shift in (0, 1))
    return bool(np.abs(first - second).max() > 1e-5)
