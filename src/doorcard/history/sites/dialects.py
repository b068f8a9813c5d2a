"""How each site words a hand. They tell the same story, so one reader serves both."""

from __future__ import annotations

import re
from dataclasses import dataclass

MONEY = r"[$€£]?[0-9][0-9,.]*[KM]?"
_AMOUNT = rf"(?P<amount>{MONEY})"
_CARDS = r"\[(?P<cards>[^\]]*)\]"
_ALL_IN = r"(?P<all_in>,? and is all.in)?"


@dataclass(frozen=True, slots=True)
class Dialect:
    site: str
    header: str
    """How a hand's first line begins, up to its number."""
    game: re.Pattern[str]
    stakes: re.Pattern[str]
    seat: re.Pattern[str]
    deeds: re.Pattern[str]
    """What may follow a player's name. It must match to the end, so chat never passes for it."""
    verbs: dict[str, str]
    sorts_down_cards: bool = False


def _deeds(separator: str, verbs: dict[str, str], won: str) -> re.Pattern[str]:
    words = "|".join(verbs)
    return re.compile(
        rf"{separator} (?P<verb>{words})(?: {MONEY} to)?(?: {_AMOUNT})?{_ALL_IN}"
        rf"|{separator} (?P<open>shows|folds) {_CARDS}.*"
        rf"| {won.format(rf'(?P<won>{MONEY})')}"
    )


_SHARED = {"folds": "fold", "checks": "call", "calls": "call", "bets": "bet"}
_STARS = _SHARED | {
    "posts the ante": "ante",
    "brings in for": "bring-in",
    "brings-in low": "bring-in",
    "raises": "bet",
    "mucks hand": "muck",
}
_TILT = _SHARED | {
    "antes": "ante",
    "brings in for": "bring-in",
    "completes it to": "bet",
    "raises to": "bet",
    "mucks": "muck",
}

SITES = (
    Dialect(
        "PokerStars",
        r"PokerStars (?:[A-Z][a-z]+ )*(?:Game|Hand) #",
        re.compile(r"[ (](7 Card Stud Hi/Lo|7 Card Stud|Razz) Limit\b(?![^{]*\})"),
        re.compile(rf"(?:\(|Limit, )({MONEY})/({MONEY})(?: (?P<code>[A-Z]{{3}}))?\)(?![^{{]*\}})"),
        re.compile(rf"Seat (\d+): (.+) \(({MONEY}) in chips.*"),
        _deeds(":", _STARS, r"collected {} from (?:main |side )?pot(?:-\d+)?"),
        _STARS,
    ),
    Dialect(
        "Full Tilt",
        r"(?:Full Tilt Poker|FullTiltPoker) Game #",
        re.compile(r" - (?:Limit|FL) (Stud H/L|Stud Hi/Lo|Stud Hi|Stud|Razz) - "),
        re.compile(rf" - ({MONEY})/({MONEY})(?: Ante {MONEY})? - "),
        re.compile(rf"Seat (\d+): (.+) \(({MONEY})\)(?:, is sitting out)?"),
        _deeds("", _TILT, r"(?:wins|ties for) [a-z ]*pot(?: #\d+)? \({}\).*"),
        _TILT,
        sorts_down_cards=True,
    ),
)
