"""One betting round."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from doorcard.engine.actions import CHECK, FOLD, Action, ActionKind
from doorcard.engine.order import clockwise_with_chips
from doorcard.engine.rules import Rules

# Bound once: looking up an enum's member is slow, and this module is the engine's inner loop.
_FOLD, _CHECK, _BRING_IN, _CALL, _BET, _COMPLETE, _RAISE = ActionKind
# Cached, as looking up an Action is several times as quick as constructing one.
_action = lru_cache(1024)(Action)


class Level(NamedTuple):
    """Where the last full bet or raise has left the round."""

    sizes: tuple[int, ...]
    """The sizes now allowed: two on an open pair, until somebody uses the larger."""
    total: int = 0
    """What that bet or raise came to. The bring-in is not one."""
    steps: int = 0
    """The opening bet and the full raises so far."""
    capped: bool = False


class Round(NamedTuple):
    in_hand: tuple[int, ...]
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    waiting: tuple[int, ...]
    """The seats still to act, in turn. The round is over when there are none."""
    price: int
    level: Level
    acted: tuple[int, ...] = ()
    """The seats that have acted since the last full bet or raise, and so may not raise."""

    @classmethod
    def open(
        cls,
        first: int,
        in_hand: tuple[int, ...],
        stacks: tuple[int, ...],
        sizes: tuple[int, ...],
        bring_in: int = 0,
    ) -> Round:
        waiting = clockwise_with_chips(first, in_hand, stacks)
        if len(waiting) < 2:
            waiting, bring_in = (), 0
        return cls(in_hand, stacks, (0,) * len(stacks), waiting, bring_in, Level(sizes))

    def legal_actions(self, rules: Rules) -> tuple[Action, ...]:
        _, stacks, bets, waiting, price, level, _ = self
        if not waiting:
            return ()
        seat = waiting[0]
        stack, bet = stacks[seat], bets[seat]
        actions: tuple[Action, ...]
        if price == bet:
            actions = (FOLD, CHECK) if rules.free_fold else (CHECK,)
        elif any(bets):
            actions = (FOLD, _action(_CALL, min(price - bet, stack)))
        else:
            actions = (_action(_BRING_IN, min(price, stack)),)
        if self.why_no_raise() is None:
            kind = _BET if not price else _COMPLETE if price > level.total else _RAISE
            for size in level.sizes:
                if level.total + size >= bet + stack:
                    return (*actions, _action(kind, bet + stack))
                actions += (_action(kind, level.total + size),)
        return actions

    def why_no_raise(self) -> str | None:
        """What stops the player to act from betting, completing or raising, if anything does."""
        in_hand, stacks, bets, waiting, price, level, acted = self
        seat = waiting[0]
        if level.capped:
            return "the betting is capped"
        if stacks[seat] + bets[seat] <= price:
            return "you have no chips beyond the price"
        if seat in acted:
            return "an all-in of less than half a bet does not reopen the betting"
        for other in in_hand:
            if other != seat and stacks[other] + bets[other] > price:
                return None
        return "nobody has the chips to call it"

    def after(self, action: Action, rules: Rules) -> Round:
        """The round once the player to act has taken a legal action."""
        in_hand, stacks, bets, waiting, price, level, acted = self
        seat, waiting = waiting[0], waiting[1:]
        kind, amount = action
        if kind is _CHECK:
            return Round(in_hand, stacks, bets, waiting, price, level, (*acted, seat))
        if kind is _FOLD:
            at = in_hand.index(seat)
            in_hand = in_hand[:at] + in_hand[at + 1 :]
        elif kind is _CALL or kind is _BRING_IN:
            stacks, bets = self._pay(seat, amount)
            acted += (seat,)
        else:
            waiting = clockwise_with_chips(seat, in_hand, stacks)[1:]
            if 2 * (amount - level.total) >= level.sizes[0]:
                level, acted = self._level_after(amount, len(waiting) + 1, rules), ()
            stacks, bets = self._pay(seat, amount - bets[seat])
            price = amount
            acted += (seat,)
        if len(waiting) == 1 and not _has_opponent_with_chips(waiting[0], in_hand, stacks):
            # The last player with chips owes only what was really bet, which after a short
            # bring-in is less than the full one.
            price = max(bets)
            if len(in_hand) == 1 or bets[waiting[0]] == price:
                waiting = ()
        return Round(in_hand, stacks, bets, waiting, price, level, acted)

    def _pay(self, seat: int, chips: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        stacks, bets = list(self.stacks), list(self.bets)
        stacks[seat] -= chips
        bets[seat] += chips
        return tuple(stacks), tuple(bets)

    def _level_after(self, total: int, players_with_chips: int, rules: Rules) -> Level:
        sizes, last_total, steps, _ = self.level
        if total - last_total == sizes[-1]:
            sizes = sizes[-1:]
        lifted = rules.cap_lifted_heads_up and players_with_chips < 3
        return Level(sizes, total, steps + 1, steps >= rules.max_raises and not lifted)


def _has_opponent_with_chips(seat: int, in_hand: tuple[int, ...], stacks: tuple[int, ...]) -> bool:
    if 0 not in stacks:
        return len(in_hand) > 1
    return any(stacks[other] for other in in_hand if other != seat)
