"""How a site words a hand. All sites list the same things in the same order."""

from __future__ import annotations

import re
from dataclasses import dataclass

# Unicode's currency signs, perhaps after a country's letters as in R$, or a written abbreviation.
SIGN = (
    r"(?-i:[A-Z]{0,3}+[$¢-¥֏؋৳฿៛\u20a0-\u20c0﷼＄￠￡￥￦元円]"
    r"|(?:Rs|kr|zł|CHF|Kč|Ft|RM|Rp|lei|руб)\.?|R(?=[0-9]))"
)
MONEY = rf"(?:{SIGN} ?)?[0-9][0-9,.]{{0,24}}[KM]?(?: ?{SIGN}(?![0-9A-Z]))?"
STAKES = rf"(?P<small>{MONEY}) ?/ ?(?P<big>{MONEY})(?: (?P<code>[A-Z]{{3}}))?"
_VERBS = (
    r"folds|checks|calls|bets|raises(?: to)?|completes(?: it)?(?: to)?|mucks(?: hand)?"
    r"|antes|posts (?:the )?ante|brings[ -]in(?: low)?(?: for)?"
)


@dataclass(frozen=True, slots=True)
class Site:
    name: str
    start: str
    """A pattern for how a hand's first line begins, up to the hand's number."""
    game: re.Pattern[str]
    """Finds the game's title in the first line. It matches only limit stud games."""
    stakes: re.Pattern[str]
    """Finds ``STAKES`` in the first line."""
    seat: re.Pattern[str]
    """A seat's number, name and stack."""
    action: re.Pattern[str]
    """What may follow a player's name: see :func:`action_pattern`."""
    time_zone: str = "ET"
    """The zone of a time that names none."""
    sorts_down_cards: bool = False
    """Whether shown hands are sorted, which hides the card that came on the river."""
    pot_excludes_rake: bool = False


def pattern(text: str) -> re.Pattern[str]:
    """Ignores case, since sites have changed their capitals over the years."""
    return re.compile(text, re.IGNORECASE)


def action_pattern(after_name: str, wins: str) -> re.Pattern[str]:
    """Matches to the end of the line, so that chat never passes for an action.

    ``wins`` is the site's wording for taking a pot, with ``{}`` for the amount.
    """
    return pattern(
        rf"(?:{after_name} (?P<verb>{_VERBS})(?: {MONEY} to)?(?: (?P<amount>{MONEY}))?"
        r"(?P<all_in>,? and is all.in)?"
        rf"|{after_name} (?P<exposes>shows|folds) \[(?P<cards>[^\]]{{0,100}})\].*"
        rf"| {wins.format(rf'(?P<won>{MONEY})')})$"
    )
