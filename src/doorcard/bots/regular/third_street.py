"""Which hands `regular` plays: by position, by the size of the antes, and by who has raised."""

from __future__ import annotations

from doorcard.bots.bot import Figure, clamp, ramp
from doorcard.engine import ActionKind, View

_NINE = 8


def play_third_street(view: View, rating: Figure) -> tuple[Figure | float, Figure | float]:
    """The chances to attack and to stay, with a starting hand of this rating."""
    if not view.moves:
        # Bringing in with every hand gives nothing away.
        return 0.0, 1.0
    acted = {move.seat for move in view.moves}
    behind = [seat for seat in view.opponents if seat not in acted and view.stacks[seat]]
    if any(move.action.is_aggressive for move in view.moves):
        return _answer_a_raise(view, rating, behind)
    return _open(view, rating, behind)


def _open(view: View, rating: Figure, behind: list[int]) -> tuple[Figure, Figure]:
    limpers = sum(move.action.kind is ActionKind.CALL for move in view.moves)
    antes = (view.pot - sum(view.bets)) / view.stakes.small_bet
    needed = min(60, 49 + 2.5 * len(behind)) - 3 * min(antes - 1, 2)
    to_limp = needed - 5 - limpers + 10 * (view.to_call / view.stakes.small_bet - 0.4)
    attack = ramp(rating, max(needed, 58) + 2 * limpers if limpers else needed, 4)
    if not limpers and _can_steal(view, behind):
        attack = clamp(attack, least=0.9 * ramp(rating, 34 + 3.5 * len(behind) - 3 * antes, 8))
    return attack, ramp(rating, min(to_limp - 5 * (not behind), _priced_in(view)), 3)


def _can_steal(view: View, behind: list[int]) -> bool:
    """Whether few are left to act, and none of them shows a better card."""
    if len(behind) > 3 or not all(view.stacks[seat] for seat in view.opponents):
        return False
    door_strength, (door,) = view.rules.game.door_strength, view.showing(view.to_act or 0)
    doors = [card for seat in behind for card in view.showing(seat)]
    # In razz any low card behind may be a real hand, and a high door card scares nobody.
    low_doors = sum(other.low_rank < _NINE for other in doors)
    if view.rules.game.is_lowball and doors and (door.low_rank > _NINE or low_doors > 1):
        return False
    return all(door_strength(door) > door_strength(other) for other in doors)


def _answer_a_raise(view: View, rating: Figure, behind: list[int]) -> tuple[Figure, Figure]:
    raisers = [move.seat for move in view.moves if move.action.is_aggressive]
    reraises = len(raisers) - 1
    # The more players a raiser had to get past, the less likely it is a steal.
    opened_at = next(n for n, move in enumerate(view.moves) if move.action.is_aggressive)
    folds = sum(move.action.kind is ActionKind.FOLD for move in view.moves[:opened_at])
    respect = 3.6 * min(len(view.cards) - folds - 2, 4)
    odds = view.to_call / (view.pot + view.to_call)
    to_stay = 23 + 68 * odds + respect + 4 * min(reraises, 3) + min(len(behind), 3)
    if view.seat is not None and view.bets[view.seat] >= view.stakes.small_bet:
        # Folding for one more bet would invite a raise from any three cards.
        to_stay -= 10 if view.to_call <= view.stakes.small_bet else 4
    if view.to_call >= view.stacks[view.to_act or 0]:
        # With no more bets to face, the price is all that matters.
        to_stay -= 20 * (1 - 2 * odds)
    attack = ramp(rating, 60 + 0.7 * respect + 7 * reraises, 6)
    return attack, ramp(rating, min(to_stay, 68, _priced_in(view)), 4)


def _priced_in(view: View) -> float:
    """The rating that is enough on price alone. At twenty to one, nearly any three cards are."""
    return 450 * view.to_call / (view.pot + view.to_call)
