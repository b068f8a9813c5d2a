"""Full Tilt's own layout, which it used until 2016."""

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
