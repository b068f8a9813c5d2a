"""PHH's decimal amounts as whole numbers."""

from __future__ import annotations

import re
from decimal import Decimal

from doorcard.engine import Stakes
from doorcard.history.phh.document import Fields, field, per_player
from doorcard.history.record import HistoryError, stakes_of

_BETS = ("bring_in", "small_bet", "big_bet")
_FINEST = 6  # decimal places; anything finer is the noise of a writer that used floats
_LARGEST = 10**15


class Amounts:
    """A hand's amounts, as whole numbers of the smallest unit that any of them needs."""

    def __init__(self, fields: Fields, count: int) -> None:
        self._amounts = {key: [_amount(field(fields, key, object), key)] for key in _BETS}
        optional = [key for key in ("finishing_stacks", "winnings") if key in fields]
        for key in ("antes", "starting_stacks", *optional):
            self._amounts[key] = [_amount(n, key) for n in per_player(fields, key, count)]
        known = [n for amounts in self._amounts.values() for n in amounts if n is not None]
        self.decimals = next(
            places for places in (0, 2, 3, 4, 5, 6) if all(n == round(n, places) for n in known)
        )

    def each(self, key: str) -> tuple[int | None, ...]:
        amounts = self._amounts.get(key, [])
        return tuple(None if n is None else int(n.scaleb(self.decimals)) for n in amounts)

    def _known(self, key: str) -> tuple[int, ...]:
        return tuple(amount for amount in self.each(key) if amount is not None)

    def of_text(self, text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,15}(\.[0-9]{1,30})?", text):
            raise HistoryError(f"{text!r} is not an amount.")
        amount = round(Decimal(text), _FINEST).scaleb(self.decimals)
        if amount != int(amount):
            raise HistoryError(f"{text} is a finer amount than any stack or stake.")
        return int(amount)

    def stakes(self) -> Stakes:
        antes = self._known("antes")
        for ante, stack in zip(antes, self.each("starting_stacks"), strict=True):
            if ante not in (max(antes), stack):
                raise HistoryError("The antes differ, and in stud everyone antes the same.")
        bets = (self._known(key)[0] for key in _BETS)
        return stakes_of(max(antes), *bets)

    def net(self) -> tuple[int, ...] | None:
        before, after = self._known("starting_stacks"), self._known("finishing_stacks")
        if not len(before) == len(after) == len(self._amounts["antes"]):
            return None
        return tuple(end - start for start, end in zip(before, after, strict=True))

    def winnings(self) -> tuple[int, ...] | None:
        return self._known("winnings") if any(self._known("winnings")) else None


def _amount(value: object, key: str) -> Decimal | None:
    if isinstance(value, Decimal | int) and not isinstance(value, bool):
        amount = Decimal(value)
        if amount.is_infinite() and not amount.is_signed() and key.endswith("_stacks"):
            return None
        if amount.is_finite() and 0 <= amount < _LARGEST:
            return round(amount, _FINEST)
    raise HistoryError(f"{key} needs plain numbers from 0 to 10^15, without quotes or signs.")
