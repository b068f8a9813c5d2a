"""Full Tilt had a layout of its own until 2016, and then took up that of PokerStars."""

from dataclasses import replace

from doorcard.history.sites import pokerstars
from doorcard.history.sites.layout import MONEY, STAKES, Site, action_pattern, pattern

SITE = Site(
    name="Full Tilt",
    start=r"Full ?Tilt ?Poker Game #(?=[0-9]+:)",
    game=pattern(r" - (?:Limit|FL) (Stud H/L|Stud Hi/Lo|Stud Hi|Stud|Razz) - "),
    stakes=pattern(rf" - {STAKES}(?: Ante {MONEY})? - "),
    seat=pattern(rf"Seat ([0-9]+): (.+) \(({MONEY})\)(?:, is sitting out)?"),
    action=action_pattern("", r"(?:wins|ties for) [a-z ]{{0,20}}pot(?: #[0-9]+)? \({}\).*"),
    sorts_down_cards=True,
)
SITE_SINCE_2016 = replace(
    pokerstars.SITE, name=SITE.name, start=r"Full Tilt (?:Rush )?Hand #(?=[0-9]+:)"
)
