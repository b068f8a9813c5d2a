"""The main pot and the side pots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Pot(NamedTuple):
    chips: int
    seats: tuple[int, ...]
    """The players who can win it."""


def uncalled(put_in: Sequence[int]) -> tuple[int, ...]:
    """What goes back to each seat: only the largest total can have a part that nobody matched."""
    matched = sorted(put_in)[-2]
    return tuple([chips - matched if chips > matched else 0 for chips in put_in])


def build_pots(put_in: Sequence[int], in_hand: Sequence[int]) -> tuple[Pot, ...]:
    """One pot for each different total among the players still in, the main pot first."""
    pots = []
    taken = 0
    for total in sorted({put_in[seat] for seat in in_hand}):
        # A player wins from each opponent at most what they put in themselves.
        within = sum([chips if chips < total else total for chips in put_in])
        if within > taken:
            pots.append(Pot(within - taken, tuple([s for s in in_hand if put_in[s] >= total])))
        taken = within
    return tuple(pots)
