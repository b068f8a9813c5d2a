"""From one hand's text to a record."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache

from doorcard.cards import CardError, Holding, known, parse_holding
from doorcard.engine import MAX_PLAYERS, MIN_PLAYERS, Rules, SetupError
from doorcard.engine.stored_rules import stored_rules
from doorcard.history.limits import HAND_LIMITS
from doorcard.history.record import (
    CURRENCIES,
    TOURNAMENT_CHIPS,
    HistoryError,
    Record,
    Step,
    TournamentHand,
    Verb,
    check_size,
    checked_names,
    stakes_of,
)
from doorcard.history.sites import own_games
from doorcard.history.sites.layout import MONEY, SIGN, pattern
from doorcard.history.sites.lines import Line, recognised_lines
from doorcard.history.sites.splitting import HandText
from doorcard.history.sites.tournaments import SITTING_OUT, read_tournament

_STREETS = {"3RD": 3, "4TH": 4, "5TH": 5, "6TH": 6, "7TH": 7, "RIVER": 7}
_VERBS = {
    "folds": Verb.FOLD,
    "checks": Verb.CHECK_OR_CALL,
    "calls": Verb.CHECK_OR_CALL,
    "brings": Verb.BRING_IN,
    "brings-in": Verb.BRING_IN,
    "bets": Verb.BET_TO,
    "raises": Verb.BET_TO,
    "completes": Verb.BET_TO,
    "mucks": Verb.MUCK,
}
_FEE = pattern(rf"\| (?:Rake|JP Fee) ({MONEY})")
_MUCKED = pattern(r" mucked \[([^\]]*)\]")
_WON = pattern(rf" and won ({MONEY})")
_SIGN = pattern(SIGN)
_NUMBER = pattern(
    r"([0-9]{1,3}(?:,[0-9]{2,3}){0,4},[0-9]{3}|[0-9]{1,15})(?:[.,]([0-9]{1,2}))?([KM]?)"
)
_OURS = re.compile(
    rf"\{{Doorcard(?:: (?P<rules>\w+) rules)?, (?P<unit>[^,{{}}]{{1,40}}), ante (?P<ante>{MONEY})"
    rf"(?:, bring-in (?P<bring_in>{MONEY}))?\}}"
)


def read(hand: HandText) -> Record:
    check_size("This hand", hand.size, HAND_LIMITS.get().characters)
    if hand.summary_at is None:
        raise HistoryError("The hand is cut off before its summary.")
    reader = _Reader(hand)
    for number, line in recognised_lines(hand).items():
        try:
            reader.read(line, f"line {number}")
        except (CardError, HistoryError) as error:
            raise HistoryError(f"line {number}: {error}") from None
    return reader.record()


class _Reader:
    """Amounts are in hundredths until the end, when it is known whether any has cents."""

    def __init__(self, hand: HandText) -> None:
        self.hand, self.site = hand, hand.site
        self.lists_every_card = hand.header.game == own_games.TITLE
        """Such a hand has ?? for each unseen card, so nothing is assumed about its deal."""
        self.seats: dict[str, tuple[int, int]] = {}
        """Each seated player's seat number and stack."""
        self.held: dict[str, Holding] = {}
        self.steps: list[tuple[str, Step]] = []
        self.absent: set[str] = set()
        self.folded: set[str] = set()
        self.collected: Counter[str] = Counter()
        self.won_in_summary: Counter[str] = Counter()
        self.street = self.bring_in = 0
        self.bring_in_was_short = False
        self.totals: tuple[int, int] | None = None
        """The pot and the rake."""
        self.antes: dict[str, int] = {}
        self.returned: int | None = None

    def read(self, line: Line, place: str) -> None:
        kind, match, name = line
        if kind == "action":
            self._act(name, match, place)
        elif kind == "deal":
            self._deal(name, _cards(match[1] or ""), _cards(match[2]), place)
        elif kind == "seat":
            self.seats[name] = int(match[1]), _cents(match[3])
            if match[0].endswith(SITTING_OUT):
                self.absent.add(name)
        elif kind == "heading":
            self._begin(match[1].upper(), match[2], place)
        elif kind == "uncalled":
            self.returned = (self.returned or 0) + _cents(match[1])
        elif kind == "result":
            self._read_result(int(match[1]), match[2], place)
        elif self.totals is None:
            self.totals = _cents(match[1]), sum(map(_cents, _FEE.findall(match[2])))

    def _begin(self, section: str, community: str | None, place: str) -> None:
        is_river = _STREETS.get(section) == 7
        if is_river and community:
            self.steps.append(("", Step(Verb.DEAL_COMMUNITY, 0, _cards(community), 0, place)))
        if self.lists_every_card:
            return
        self.street = _STREETS.get(section, self.street)
        if is_river and not community:
            # Sites list only the river cards that the history's owner saw.
            still_in = (name for name in self.held if name not in self.folded)
            self.steps += [(name, Step(Verb.DEAL, 0, (None,), 0, place)) for name in still_in]

    def _deal(self, name: str, old: Holding, new: Holding, place: str) -> None:
        check_size("This hand", len(self.steps), HAND_LIMITS.get().actions, "actions")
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

    def _act(self, name: str, action: re.Match[str], place: str) -> None:
        if action["won"]:
            self.collected[name] += _cents(action["won"])
            return
        word = (action["verb"] or action["exposes"]).partition(" ")[0].lower()
        amount = _cents(action["amount"]) if action["amount"] else 0
        if action["exposes"]:
            self.steps.append((name, Step(Verb.SHOW, 0, _cards(action["cards"]), 0, place)))
        if word in ("antes", "posts"):
            self.antes[name] = amount
        if (verb := _VERBS.get(word)) is None:
            return
        if verb is Verb.BRING_IN:
            self.bring_in, self.bring_in_was_short = amount, bool(action["all_in"])
        elif verb is Verb.CHECK_OR_CALL and self.bring_in_was_short and self.street == 3:
            # The full bring-in is stated nowhere, so after a short one only the calls give it.
            self.bring_in = max(self.bring_in, amount)
        elif verb is Verb.BET_TO:
            self.bring_in_was_short = False
        elif verb is Verb.FOLD:
            self.folded.add(name)
        self.steps.append((name, Step(verb, 0, (), amount, place, amount_is_stated=True)))

    def _read_result(self, seat: int, text: str, place: str) -> None:
        for name, (number, _) in self.seats.items():
            if number == seat and text.startswith(name):
                if mucked := _MUCKED.search(text, len(name)):
                    self.steps.append((name, Step(Verb.SHOW, 0, _cards(mucked[1]), 0, place)))
                self.won_in_summary[name] += sum(map(_cents, _WON.findall(text, len(name))))

    def record(self) -> Record:
        header, limits = self.hand.header, self.hand.header.stakes
        check_size("This hand", len(self.steps), HAND_LIMITS.get().actions, "actions")
        if self.totals is None:
            raise HistoryError("The summary is cut off, or does not give the pot.")
        if limits is None or header.game is None:
            raise HistoryError("The first line does not give the game and its two bet sizes.")
        names = sorted(self.held, key=self.seats.__getitem__)
        if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
            raise HistoryError(f"Stud is for 2 to 8 players, and {len(names)} are dealt in.")
        # At Americas Cardroom, a pot won without a showdown is given only in the summary.
        winnings = max(self.collected, +self.won_in_summary, key=Counter.total)
        pot, rake = self.totals
        if self.site.pot_excludes_rake and pot == winnings.total():
            pot += rake
        if strangers := {*winnings, *(name for name, _ in self.steps)} - {"", *names}:
            raise HistoryError(f"{min(strangers)} takes part without being dealt in.")
        small, big = _cents(limits["small"]), _cents(limits["big"])
        stacks = [self.seats[name][1] for name in names]
        ours, currency = _OURS.search(header.text), _currency(limits)
        played_for = ours["unit"] if ours else currency or "play money"
        tournament = read_tournament(self.hand)
        if played_for == TOURNAMENT_CHIPS:
            tournament = tournament or TournamentHand()
        ante = _cents(ours["ante"]) if ours else max(self.antes.values(), default=0)
        for name, stack in zip(names, stacks, strict=True):
            if self.antes.get(name, 0) != min(ante, stack):
                raise HistoryError(f"{name}'s ante is missing, or differs from the others'.")
        amounts = (small, big, ante, self.bring_in, *stacks, *winnings.values(), pot, rake)
        unit = 1 if currency or any(n % 100 for n in amounts) else 100
        bring_in = _cents(ours["bring_in"]) if ours and ours["bring_in"] else self.bring_in
        bring_in_is_known = 0 < bring_in < small
        if not bring_in_is_known:
            # The first player completed, so any bring-in fits. Sites' are about this size.
            bring_in = max(unit, 3 * small // 10 // unit * unit)
        owners = [seat for seat, name in enumerate(names) if self.held[name][0] is not None]
        return Record(
            name=self.hand.number,
            full_rules=self._rules((ours and ours["rules"]) or "online", header.game),
            dealt_by_doorcard=bool(ours and ours["rules"]),
            stakes=stakes_of(*(n // unit for n in (ante, bring_in, small, big))),
            players=checked_names(names),
            stacks=tuple(stack // unit for stack in stacks),
            steps=tuple(
                _final_step(step, names.index(n) if n else 0, unit, small) for n, step in self.steps
            ),
            winnings=tuple(winnings[name] // unit for name in names),
            pot=pot // unit,
            rake=rake // unit,
            decimals=2 if unit == 1 else 0,
            for_money=bool(currency),
            played_at=header.played_at,
            unit=TOURNAMENT_CHIPS if tournament else played_for,
            tournament=tournament,
            # At a site, a player who sits out can still come back and play the hand.
            absent=tuple(n for n, name in enumerate(names) if ours and name in self.absent),
            site="" if ours else self.site.name,
            source=self.hand.text,
            seen_by=owners[0] if len(owners) == 1 else None,
            returned=None if self.returned is None else self.returned // unit,
            bring_in_is_known=bring_in_is_known,
            down_cards_are_sorted=self.site.sorts_down_cards,
        )

    def _rules(self, name: str, game: str) -> Rules:
        try:
            if self.lists_every_card:
                return own_games.rules_in(self.hand.lines)
            return stored_rules(name, game)
        except SetupError as error:
            raise HistoryError(str(error)) from None


def _currency(stakes: re.Match[str]) -> str | None:
    if stakes["code"]:
        return stakes["code"].upper()
    sign = _SIGN.search(stakes["small"])
    return CURRENCIES.get(sign[0], sign[0]) if sign else None


def _final_step(step: Step, seat: int, unit: int, small_bet: int) -> Step:
    """Gives the step its seat, and puts its amount in the record's unit."""
    if step.amount % unit:
        raise HistoryError(f"The amount at {step.place} is finer than any stack or stake.")
    if step.amount == small_bet and step.verb is Verb.BRING_IN:
        step.verb = Verb.BET_TO
    step.seat, step.amount = seat, step.amount // unit
    return step


@lru_cache(maxsize=4096)
def _cents(text: str) -> int:
    found = _NUMBER.fullmatch(_SIGN.sub("", text).strip().rstrip(".,"))
    if found is None:
        raise HistoryError(f"{text!r} is not an amount like $1,234.50.")
    whole, fraction, suffix = found.groups("")
    cents = 100 * int(whole.replace(",", "")) + int(fraction.ljust(2, "0"))
    return cents * {"": 1, "K": 1000, "M": 1_000_000}[suffix.upper()]


@lru_cache(maxsize=4096)
def _cards(text: str) -> Holding:
    return parse_holding(text.replace("-", "??"))
