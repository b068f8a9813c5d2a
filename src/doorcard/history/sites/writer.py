"""A hand as PokerStars-style text, which trackers and forums know."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, count

from doorcard.cards import format_cards, known
from doorcard.engine import ActionKind, Street, View
from doorcard.engine.stored_rules import VERSION_1_RULES
from doorcard.history.commentary import went_all_in
from doorcard.history.limits import NEW_HAND
from doorcard.history.record import CURRENCIES, HistoryError
from doorcard.history.referee import Replay
from doorcard.history.sites import own_games
from doorcard.history.sites.tournaments import SITTING_OUT, title_and_table
from doorcard.history.time_zones import zone_named

_GAMES = {"stud": "7 Card Stud", "stud8": "7 Card Stud Hi/Lo", "razz": "Razz"}
_ORDINALS = {3: "3rd", 4: "4th", 5: "5th", 6: "6th"}
_STAMP = "%Y/%m/%d %H:%M:%S"


def dumps(replay: Replay, seat: int | None, default_time: datetime | None = None) -> str:
    """Holds only what ``seat`` saw. ``default_time`` is for a hand whose record has no time."""
    view = replay.hand.view(seat)
    boards = map(view.rules.game.deal.up_cards, view.cards)
    if None in replay.record.stacks or any(None in board for board in boards):
        raise HistoryError("This text has no way to write an unknown stack or up card. Use PHH.")
    return "\n".join(_Writer(replay, view).lines(replay.record.played_at or default_time)) + "\n"


def _stamps(time: datetime) -> str:
    """Trackers read the time in brackets, which is always in ET."""
    eastern = time.astimezone(zone_named("ET"))
    return f" - {time.astimezone(UTC):{_STAMP}} UTC [{eastern:{_STAMP}} ET]"


class _Writer:
    def __init__(self, replay: Replay, view: View) -> None:
        self.replay, self.record, self.view = replay, replay.record, view
        self.game, rules = view.rules.game, self.record.full_rules
        self.is_standard = rules == VERSION_1_RULES.get((rules.name, self.game.name))
        self.symbol = {code: sign for sign, code in CURRENCIES.items()}.get(self.record.unit, "")
        self.names: list[str] = []
        for number, name in enumerate(self.record.players, 1):
            # A name must stay on its line, and text tells players apart only by name.
            plain = re.sub(r"[\s\x00-\x1f]", " ", name).strip() or f"Seat {number}"
            copies = (f"{plain[: NEW_HAND.name_characters - 3]} {n}" for n in count(number))
            plain = next(each for each in chain([plain], copies) if each not in self.names)
            self.names.append(plain)

    def money(self, amount: int) -> str:
        return f"{self.symbol}{self.record.money(amount)}"

    def lines(self, played_at: datetime | None) -> Iterator[str]:
        view, stakes = self.view, self.view.stakes
        title = f"{_GAMES[self.game.name] if self.is_standard else own_games.TITLE} Limit"
        table = "Table 'Doorcard' 8-max"
        if self.record.tournament:
            title, table = title_and_table(self.record.tournament, title)
        yield self._header(title) + (_stamps(played_at) if played_at else "")
        yield table
        if not self.is_standard:
            yield from own_games.rules_lines(self.record.full_rules)
        for number, (name, stack) in enumerate(zip(self.names, view.starting_stacks, strict=True)):
            absent = SITTING_OUT if number in self.record.absent else ""
            yield f"Seat {number + 1}: {name} ({self.money(stack)} in chips){absent}"
        for name, stack in zip(self.names, view.starting_stacks, strict=True):
            if stakes.ante:
                all_in = " and is all-in" if stack <= stakes.ante else ""
                yield f"{name}: posts the ante {self.money(min(stack, stakes.ante))}{all_in}"
        for street in view.streets:
            yield self._heading(street)
            yield from self._deal(street)
            yield from self._betting(street)
        yield from self._result()

    def _header(self, title: str) -> str:
        record, view = self.record, self.view
        rules = ": " + re.sub(r"\W", "_", record.rules) + " rules" if record.rules else ""
        unit = re.sub(r"[][<>{},`\s]+", " ", record.unit).strip() or "other chips"
        terms = f"{unit}, ante {self.money(view.stakes.ante)}"
        terms += f", bring-in {self.money(view.stakes.bring_in)}" * record.bring_in_is_known
        limits = f"{self.money(view.stakes.small_bet)}/{self.money(view.stakes.big_bet)}"
        # Trackers take a repeated number for a repeated hand, and every table counts from 1.
        boards = list(map(self.game.deal.up_cards, view.cards))
        public = repr((view.starting_stacks, view.moves, boards))
        number = record.name if record.name.isdecimal() else 10**12 + zlib.crc32(public.encode())
        club = f"{{Doorcard{rules}, {terms}}}"
        return f"PokerStars Home Game Hand #{number}: {club} {title} ({limits})"

    def _heading(self, street: Street) -> str:
        if street is self.game.streets[-1]:
            return "*** RIVER ***" + (f" [{self.view.community}]" if self.view.community else "")
        # Another game's streets are spelled out, so that a tracker finds no stud hand in them.
        return f"*** {_ORDINALS[street] if self.is_standard else street.name} STREET ***"

    def _deal(self, street: Street) -> Iterator[str]:
        deal = self.game.deal
        for seat, cards in enumerate(self.view.cards):
            seen = cards if seat == self.view.seat else deal.face_down(cards)
            new, so_far = deal.dealt_on(seen, street), deal.until(seen, street)
            if self.is_standard:
                new, so_far = known(new), known(so_far)
            if new:
                old = so_far[: -len(new)]
                held = f"[{format_cards(old)}] " if old else ""
                yield f"Dealt to {self.names[seat]} {held}[{format_cards(new)}]"

    def _betting(self, street: Street) -> Iterator[str]:
        price = 0
        for number, (on, seat, action) in enumerate(self.view.moves):
            if on is not street:
                continue
            (kind, amount), all_in = action, went_all_in(self.view, number)
            if action.is_aggressive:
                rise = f"raises {self.money(amount - price)} to" if price else "bets"
                text, price = f"{rise} {self.money(amount)}", amount
            elif kind is ActionKind.BRING_IN:
                text, price = f"brings in for {self.money(amount)}", amount
            else:
                text = f"{kind}s {self.money(amount)}" if amount else f"{kind}s"
            yield f"{self.names[seat]}: {text}{' and is all-in' if all_in else ''}"

    def _result(self) -> Iterator[str]:
        view, outcome = self.view, self.view.outcome
        assert outcome is not None
        for name, chips in zip(self.names, outcome.returned, strict=True):
            if chips:
                yield f"Uncalled bet ({self.money(chips)}) returned to {name}"
        if len(view.in_hand) > 1:
            yield "*** SHOW DOWN ***"
        worth = {} if self.is_standard else {hand.seat: f" ({hand})" for hand in outcome.shown}
        for seat in view.turned_up:
            cards = format_cards(known(view.cards[seat]))
            yield f"{self.names[seat]}: shows [{cards}]{worth.get(seat, '')}"
        yield from (f"{self.names[seat]}: mucks hand" for seat in view.mucked)
        for name, chips in zip(self.names, self.replay.winnings, strict=True):
            if chips:
                yield f"{name} collected {self.money(chips)} from pot"
        yield "*** SUMMARY ***"
        yield f"Total pot {self.money(sum(outcome.winnings))} | Rake {self.money(self.replay.rake)}"
