"""From one hand's text to a record. Lines that tell nothing of the hand are passed over."""

from __future__ import annotations

import re
from datetime import UTC, datetime
from functools import lru_cache

from doorcard.cards import CardError, Holding, known, parse_holding
from doorcard.engine import MAX_PLAYERS, MIN_PLAYERS
from doorcard.history.record import CURRENCIES, HistoryError, Record, Step, Verb, stakes_of
from doorcard.history.sites.dialects import MONEY
from doorcard.history.sites.hands import HandText

_SECTION = re.compile(r"\*\*\* (\w+)[ \w]*\*\*\*(?: \[([^\]]*)\])?")
_STREETS = {"3RD": 3, "4TH": 4, "5TH": 5, "6TH": 6, "7TH": 7, "RIVER": 7}
_DEALT = re.compile(r"(?: \[([^\]]*)\])? \[([^\]]*)\]")
_TOTALS = re.compile(rf"Total pot ({MONEY})\b.*\| Rake ({MONEY})")
_MUCKED = re.compile(r"Seat (\d+): .* mucked \[([^\]]*)\](?: - .*)?")
_NUMBER = re.compile(r"[$€£]?([0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.([0-9]{1,2}))?([KM]?)")
_UNCALLED = re.compile(rf"Uncalled bet (?:\(|of )({MONEY})\)? returned to ")
_OURS = re.compile(
    rf"\{{Doorcard(?:: (?P<rules>\w+) rules)?, (?P<unit>[\w ]+), ante (?P<ante>{MONEY})"
    rf"(?:, bring-in (?P<bring_in>{MONEY}))?\}}"
)
_TOURNAMENT = re.compile(r"Tournament #|\(\d+\), Table")
_DAY, _TIME = re.compile(r"(\d{4})/(\d\d)/(\d\d)"), re.compile(r"(\d\d?):(\d\d):(\d\d)")
_LONGEST_LINE = 1000


def read(hand: HandText) -> Record:
    """The record of a stud hand. Every error begins with its line."""
    reader = _Reader(hand)
    for number, line in enumerate(hand.text.split("\n"), hand.first_line):
        try:
            reader.take(line.strip()[:_LONGEST_LINE], f"line {number}")
        except (CardError, HistoryError) as error:
            raise HistoryError(f"line {number}: {error}") from None
    try:
        return reader.record()
    except HistoryError as error:
        raise HistoryError(f"line {hand.first_line}: {error}") from None


class _Reader:
    """Amounts are in hundredths until the end, when it is known whether any has cents."""

    def __init__(self, hand: HandText) -> None:
        self.hand, self.dialect = hand, hand.dialect
        self.chairs: dict[str, tuple[int, int]] = {}
        """Each seated name's seat number and stack, the longest names first once play begins."""
        self.held: dict[str, Holding] = {}
        self.steps: list[tuple[str, Step]] = []
        self.folded: set[str] = set()
        self.winnings: dict[str, int] = {}
        self.street = self.bring_in = 0
        self.bring_in_was_short = self.in_summary = self.is_over = False
        self.totals: tuple[int, int] | None = None
        self.antes: dict[str, int] = {}
        self.returned: int | None = None

    def take(self, line: str, place: str) -> None:
        if self.in_summary:
            self._take_summary(line, place)
        elif line.startswith("*** ") and (section := _SECTION.match(line)):
            self._begin(section[1].upper(), section[2], place)
        elif line.startswith("Uncalled bet ") and (uncalled := _UNCALLED.match(line)):
            self.returned = (self.returned or 0) + _cents(uncalled[1])
        elif not self.street and (seat := self.dialect.seat.fullmatch(line)):
            chairs = self.chairs | {seat[2]: (int(seat[1]), _cents(seat[3]))}
            if len(chairs) > 2 * MAX_PLAYERS:
                raise HistoryError("There are too many seats for a stud table.")
            # One name may begin with another.
            self.chairs = dict(sorted(chairs.items(), key=lambda chair: -len(chair[0])))
        elif not self._take_deal(line, place):
            for name in self.chairs:
                if line.startswith(name) and (
                    deed := self.dialect.deeds.fullmatch(line, len(name))
                ):
                    self._take_deed(name, deed, place)
                    break

    def _begin(self, section: str, community: str | None, place: str) -> None:
        self.in_summary = section == "SUMMARY"
        self.street = _STREETS.get(section, self.street)
        if _STREETS.get(section) != 7:
            return
        if community:
            self.steps.append(("", Step(Verb.DEAL_COMMUNITY, 0, _cards(community), 0, place)))
            return
        # Sites say nothing of a river that the reader did not see; one that they did see is shown.
        for name in self.held:
            if name not in self.folded:
                self.steps.append((name, Step(Verb.DEAL, 0, (None,), 0, place)))

    def _take_deal(self, line: str, place: str) -> bool:
        if not line.startswith("Dealt to "):
            return False
        for name in self.chairs:
            if line.startswith(name, 9) and (dealt := _DEALT.fullmatch(line, 9 + len(name))):
                break
        else:
            return False
        old, new = _cards(dealt[1] or ""), _cards(dealt[2])
        if self.street == 3:
            new = old + new
            new = (None, None, *new) if len(new) == 1 else new
        elif missing := set(known(self.held.get(name, ()))).difference(old):
            raise HistoryError(f"{name}'s {min(missing)} has gone from their cards.")
        self.held[name] = self.held.get(name, ()) + new
        self.steps.append((name, Step(Verb.DEAL, 0, new, 0, place)))
        if self.street == 7:
            unseen = (name, Step(Verb.DEAL, 0, (None,)))
            if unseen in self.steps:
                self.steps.remove(unseen)
        return True

    def _take_deed(self, name: str, deed: re.Match[str], place: str) -> None:
        if deed["won"]:
            self.winnings[name] = self.winnings.get(name, 0) + _cents(deed["won"])
            return
        if deed["open"]:
            self.steps.append((name, Step(Verb.SHOW, 0, _cards(deed["cards"]), 0, place)))
            if deed["open"] == "shows":
                return
        verb = self.dialect.verbs[deed["verb"] or "folds"]
        amount = _cents(deed["amount"]) if deed["amount"] else 0
        if verb == "ante":
            self.antes[name] = amount
            return
        if verb == "bring-in":
            self.bring_in, self.bring_in_was_short = amount, bool(deed["all_in"])
        elif verb == "call" and self.bring_in_was_short and self.street == 3:
            # The bring-in is stated nowhere, so after a short one only the calls give it.
            self.bring_in = max(self.bring_in, amount)
        elif verb == "bet":
            self.bring_in_was_short = False
        elif verb == "fold":
            self.folded.add(name)
        self.steps.append((name, Step(_VERBS[verb], 0, (), amount, place, amount_is_stated=True)))

    def _take_summary(self, line: str, place: str) -> None:
        # A further section is the next hand's, whose first line is damaged.
        self.is_over |= line.startswith("*** ")
        if self.is_over:
            return
        if totals := _TOTALS.match(line):
            self.totals = _cents(totals[1]), _cents(totals[2])
        elif "mucked [" in line and (mucked := _MUCKED.fullmatch(line)):
            for name, (number, _) in self.chairs.items():
                if number == int(mucked[1]):
                    self.steps.append((name, Step(Verb.SHOW, 0, _cards(mucked[2]), 0, place)))

    def record(self) -> Record:
        header = self.hand.text.partition("\n")[0][:_LONGEST_LINE]
        limits, game = self.dialect.stakes.search(header), self.hand.game
        if limits is None or game is None:
            raise HistoryError("The first line does not give the game and its two bet sizes.")
        if self.totals is None:
            raise HistoryError("The hand is cut off before its summary.")
        names = sorted(self.held, key=self.chairs.__getitem__)
        if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
            raise HistoryError(f"Stud is for 2 to 8 players, and {len(names)} are dealt in.")
        if strangers := {*self.winnings, *(name for name, _ in self.steps)} - {"", *names}:
            raise HistoryError(f"{min(strangers)} takes part without being dealt in.")
        small, big = _cents(limits[1]), _cents(limits[2])
        stacks = [self.chairs[name][1] for name in names]
        ours, money = _OURS.search(header), _money_of(header, limits)
        ante = _cents(ours["ante"]) if ours else max(self.antes.values(), default=0)
        for name, stack in zip(names, stacks, strict=True):
            if self.antes.get(name, 0) != min(ante, stack):
                raise HistoryError(f"{name}'s ante is missing, or differs from the others'.")
        amounts = (small, big, ante, self.bring_in, *stacks, *self.winnings.values(), *self.totals)
        is_cash = limits[1][0] in CURRENCIES
        unit = 1 if is_cash or any(n % 100 for n in amounts) else 100
        bring_in = _cents(ours["bring_in"]) if ours and ours["bring_in"] else self.bring_in
        bring_in_is_known = 0 < bring_in < small
        if not bring_in_is_known:
            # The first player completed, so any bring-in fits. Sites' are about this size.
            bring_in = max(unit, 3 * small // 10 // unit * unit)
        heroes = [seat for seat, name in enumerate(names) if self.held[name][0] is not None]
        return Record(
            name=self.hand.number,
            game=game,
            rules=ours["rules"] if ours else None,
            stakes=stakes_of(*(n // unit for n in (ante, bring_in, small, big))),
            players=tuple(names),
            stacks=tuple(stack // unit for stack in stacks),
            steps=tuple(
                _placed(step, names.index(n) if n else 0, unit, small) for n, step in self.steps
            ),
            winnings=tuple(self.winnings.get(name, 0) // unit for name in names),
            pot=self.totals[0] // unit,
            rake=self.totals[1] // unit,
            decimals=2 if unit == 1 else 0,
            for_money=is_cash,
            played_at=_played_at(header),
            unit=money,
            source=self.hand.text.strip(),
            seen_by=heroes[0] if len(heroes) == 1 else None,
            returned=None if self.returned is None else self.returned // unit,
            bring_in_is_known=bring_in_is_known,
            down_cards_are_sorted=self.dialect.sorts_down_cards,
        )


_VERBS = {
    "fold": Verb.FOLD,
    "call": Verb.CHECK_OR_CALL,
    "bring-in": Verb.BRING_IN,
    "bet": Verb.BET_TO,
    "muck": Verb.MUCK,
}


def _money_of(header: str, limits: re.Match[str]) -> str:
    """What the hand was played for."""
    if ours := _OURS.search(header):
        return ours["unit"]
    named = limits.groupdict().get("code") or CURRENCIES.get(limits[1][0])
    return named or ("tournament chips" if _TOURNAMENT.search(header) else "play money")


def _played_at(header: str) -> datetime | None:
    """The time as written. Sites name their zones too loosely to convert it."""
    day, time = _DAY.search(header), _TIME.search(header)
    try:
        written = f"{'-'.join(day.groups())} {time[0]:0>8}" if day and time else ""
        return datetime.fromisoformat(written).replace(tzinfo=UTC)
    except ValueError:
        return None


def _placed(step: Step, seat: int, unit: int, small_bet: int) -> Step:
    if step.amount % unit:
        raise HistoryError(f"The amount at {step.place} is finer than any stack or stake.")
    completes = step.verb is Verb.BRING_IN and step.amount == small_bet
    verb = Verb.BET_TO if completes else step.verb
    return Step(verb, seat, step.cards, step.amount // unit, step.place, step.amount_is_stated)


@lru_cache(maxsize=4096)
def _cents(text: str) -> int:
    found = _NUMBER.fullmatch(text.rstrip(".,"))
    if found is None:
        raise HistoryError(f"{text!r} is not an amount like $1,234.50.")
    whole, fraction, suffix = found.groups("")
    cents = 100 * int(whole.replace(",", "")) + int(fraction.ljust(2, "0"))
    return cents * {"": 1, "K": 1000, "M": 1_000_000}[suffix]


@lru_cache(maxsize=4096)
def _cards(text: str) -> Holding:
    return parse_holding(text)
