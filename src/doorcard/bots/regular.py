"""Book play: pick starting hands, then weigh the hand's share of the pot against its price."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from doorcard.bots.bot import Figure, Plan, clamp, ramp
from doorcard.bots.prospects import Prospects
from doorcard.bots.starting_hands import start_rater
from doorcard.bots.strength import threat
from doorcard.bots.tally import tally
from doorcard.bots.third_street import play_third_street
from doorcard.engine import Pot, Street, View

if TYPE_CHECKING:
    from doorcard.bots.holdings import Holdings
    from doorcard.bots.policies import Plans


def decide(view: View) -> Plan:
    if view.street is Street.THIRD:
        return Plan(*play_third_street(view, start_rater(view)(view.own_cards)))
    return Plan(*_play(view, Prospects(view).against))


def decide_all(blind: View, holdings: Holdings) -> Plans:
    from doorcard.bots.all_prospects import AllProspects, boards_are_known
    from doorcard.bots.lookalikes import start_ratings
    from doorcard.bots.policies import Plans, one_by_one

    if not boards_are_known(blind):
        return one_by_one(decide, blind, holdings)
    if blind.street is Street.THIRD:
        return Plans(*play_third_street(blind, start_ratings(blind, holdings)))
    return Plans(*_play(blind, AllProspects(blind, holdings).against))


def _play(
    view: View, against: Callable[[Sequence[int]], tuple[Figure, Any]]
) -> tuple[Figure, Figure | float]:
    """The chances to attack and to stay, given the hand's prospects against any opponents."""
    pots = _pots_after_calling(view)
    shares, locks = zip(*[against(pot.seats) for pot in pots], strict=True)
    # New bets go into the last pot. An edge of 0 is an even share of it, and 1 is all of it.
    share, even = shares[-1], 1 / (1 + len(pots[-1].seats))
    edge = (share - even) / (1 - even)
    if not view.to_call:
        return _bet_chance(view, share, edge), 1.0
    chips = sum(pot.chips for pot in pots)
    expected = sum(pot.chips * share for pot, share in zip(pots, shares, strict=True))
    by_price = ramp(expected / chips / _share_to_call(view, chips), 1, 0.2)
    return ramp(edge, _edge_to_raise(view), 0.12), clamp(by_price, least=sum(locks) > 0)


def _pots_after_calling(view: View) -> list[Pot]:
    """The pots that this seat can win, each with the opponents who may contest it."""
    put_in, seat = list(view.put_in), view.to_act or 0
    put_in[seat] += view.to_call
    reach = {other: min(view.starting_stacks[other], put_in[seat]) for other in view.opponents}
    pots, taken = [], 0
    for level in sorted(set(reach.values())):
        within = sum(min(chips, level) for chips in put_in)
        pots.append(Pot(within - taken, tuple(other for other in reach if reach[other] >= level)))
        taken = within
    return pots


def _bet_chance(view: View, share: Figure, edge: Figure) -> Figure:
    # A river bet gains only when a worse hand calls. Before that it also charges the draws.
    on_river = view.street is Street.SEVENTH
    for_value = ramp(edge, 0.24, 0.16) if on_river else ramp(edge, 0.06, 0.12)
    return clamp(for_value, least=_bluff_chance(view, share))


def _bluff_chance(view: View, share: Figure) -> Figure | float:
    opponents = view.opponents
    if len(opponents) > 2 or not all(view.stacks[seat] for seat in opponents):
        return 0.0
    game, to_come = view.rules.game, Street.SEVENTH - view.street
    threats = {seat: threat(game, tally(view.showing(seat)), to_come) for seat in view.in_hand}
    scariest = max(threats.pop(seat) for seat in opponents)
    (own,) = threats.values()
    bettors = [move.seat for move in view.moves if move.action.is_aggressive]
    has_lead = bettors[-1:] == [view.seat]
    # A bluff needs a story: a board that looks best, or the last bet so far.
    story = ramp(own - scariest + 6 * has_lead, 4, 16) / len(opponents) ** 2
    if to_come:
        return story * (0.15 + 0.65 * ramp(share, 0.33, 0.2))
    # Only a hand that cannot win by checking bluffs, and less often as the pot grows.
    bet = view.stakes.big_bet
    return story * (1 - ramp(share, 0.18, 0.12)) * min(0.5, 2 * bet / (view.pot + bet))


def _edge_to_raise(view: View) -> float:
    bets = sum(move.action.is_aggressive for move in view.moves if move.street is view.street)
    first = 0.48 if view.street is Street.SEVENTH else 0.18
    # Each raise is more evidence than the reading allows for, and some rules never cap them.
    return 1 - (1 - first) * 0.7 ** (bets - 1) if bets < 6 else 1.1


def _share_to_call(view: View, pot: int) -> float:
    """The pot odds, counting part of the bets still to come: a hand that misses can fold."""
    seat = view.to_act or 0
    deepest = max(view.stacks[other] for other in view.opponents)
    ahead = 0.3 * view.stakes.big_bet * (Street.SEVENTH - view.street)
    later = min(ahead, view.stacks[seat] - view.to_call, deepest)
    payers = 2 + (len(view.opponents) - 1) / 2
    return (view.to_call + later) / (pot + payers * later)
