"""What each choice was worth. It is handed a view, so it judges only by what the player saw."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from doorcard.bots import Policy, house_bot
from doorcard.cards import format_cards
from doorcard.engine import Action, ActionKind, Street, View, require_standard
from doorcard.engine.actions import CHECK, FOLD
from doorcard.history import Replay
from doorcard.history.commentary import grouped, in_words
from doorcard.study.coach.verdicts import verdict

CLEARLY = 3.0
"""How many standard errors a loss must exceed to be a mistake."""
SMALLEST_MISTAKE = 0.1
"""In big bets. A smaller loss says more about the model of the opponents than about the player."""
SELDOM = 0.2
"""What the expert does more often than this is never a mistake."""
CAVEAT = "Values are estimates, in big bets, against opponents who play a balanced game."


@dataclass(frozen=True, slots=True)
class Option:
    """Figures are in big bets, and errors are standard errors."""

    action: str
    label: str
    value: float
    """What it gains from here on; a fold gains 0."""
    error: float
    loss: float
    """How far it falls short of the best."""
    loss_error: float
    is_mistake: bool
    verdict: str
    """What the coach says to someone who chooses it."""


@dataclass(frozen=True, slots=True)
class Advice:
    move: int
    """How many moves came before this decision."""
    street: int
    equity: float
    equity_error: float
    pot_odds: float | None
    """The share of the pot that a call must win to break even."""
    options: tuple[Option, ...]
    taken: str | None = None

    @property
    def best(self) -> Option:
        return max(reversed(self.options), key=lambda option: option.value)

    @property
    def chosen(self) -> Option:
        return next((option for option in self.options if option.action == self.taken), self.best)

    @property
    def cost(self) -> float:
        """The big bets lost, if the choice was a mistake."""
        return self.chosen.loss if self.chosen.is_mistake else 0.0


def review(replay: Replay, seat: int) -> list[Advice]:
    """Advice on each of a seat's decisions that had more than one answer."""
    return [
        replace(advise(hand.view(seat), money=replay.record.in_words), taken=str(move.action))
        for hand, move in zip(replay.turns, replay.hand.moves, strict=True)
        if move.seat == seat and len(hand.legal_actions) > 1
        # Nobody can be judged against a bring-in whose size is a guess.
        if hand.moves or replay.record.bring_in_is_known
    ]


def advise(
    view: View, ranges: Mapping[int, str] | None = None, *, money: Callable[[int], str] = grouped
) -> Advice:
    """Value each legal action by playing the hand out against the expert's reading of it.

    For a river call that ends the betting, ``ranges`` may state each opponent's down cards
    instead, like ``{1: "(K K) (x)"}``. The call and the fold are then counted exactly.
    """
    require_standard(view.rules.game, "The coach")
    big_bet = view.stakes.big_bet
    chips: dict[Action, tuple[float, ...]]
    balanced: Policy = {}
    if ranges is None:
        from doorcard.bots.expert import appraise

        found, balanced = appraise(view), house_bot("expert").policy(view)
        equity: tuple[float, float] = found.equity
        chips = {action: (*found.values[action], *found.losses[action]) for action in found.values}
    else:
        equity, chips = _count_the_call(view, ranges)
    if FOLD in chips and CHECK in chips:
        # One can always check now and fold later, whatever the model goes on to do.
        chips[CHECK] = max(chips[CHECK], chips[FOLD])
    best = max(reversed(chips), key=lambda action: chips[action][0])
    # What a short stack cannot win is no part of its odds.
    reach = view.put_in[view.seat or 0] + view.to_call
    pot = sum(min(put_in, reach) for put_in in view.put_in) + view.to_call
    facing_a_bet = any(action.kind is ActionKind.CALL for action in chips)
    odds = view.to_call / pot if facing_a_bet else None
    options = []
    for action, figures in chips.items():
        value, error, loss, loss_error = (figure / big_bet for figure in figures)
        is_seldom = balanced.get(action, 0) < SELDOM
        mistake = is_seldom and loss > max(SMALLEST_MISTAKE, CLEARLY * loss_error)
        said = verdict(view, best, best if mistake else action, equity[0], odds, money)
        label = in_words(action, money).capitalize()
        options.append(Option(str(action), label, value, error, loss, loss_error, mistake, said))
    return Advice(len(view.moves), view.street, *equity, odds, tuple(options))


def _count_the_call(
    view: View, ranges: Mapping[int, str]
) -> tuple[tuple[float, float], dict[Action, tuple[float, ...]]]:
    from doorcard.odds import equity

    call = next((action for action in view.legal_actions if action.kind is ActionKind.CALL), None)
    staked = view.put_in[view.seat or 0] + view.to_call
    level = all(view.put_in[seat] == staked for seat in view.opponents)
    if call is None or view.street is not Street.SEVENTH or not level:
        raise ValueError("Ranges are for a river call that ends the betting, with no side pot.")
    if set(ranges) != set(view.opponents):
        raise ValueError(f"Give a range for each opponent: seats {list(view.opponents)}.")
    hands = [format_cards(view.cards[view.seat or 0])]
    hands += (f"{ranges[seat]} {format_cards(view.showing(seat))}" for seat in view.opponents)
    counted = equity(hands, view.folded_cards, view.rules.game, community=view.community, seed=0)
    share, error, pot = counted.shares[0], counted.margins[0] / 1.96, view.pot + call.amount
    gain = share * pot - call.amount
    return (share, error), {
        FOLD: (0.0, 0.0, max(0.0, gain), error * pot),
        call: (gain, error * pot, max(0.0, -gain), error * pot),
    }
