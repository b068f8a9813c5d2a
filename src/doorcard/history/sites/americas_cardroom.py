"""The layout of Americas Cardroom and the rest of the Winning Poker Network, since 2019."""

from doorcard.history.sites.layout import MONEY, STAKES, Site, action_pattern, pattern

SITE = Site(
    name="Americas Cardroom",
    # The line names no site, and "Hand #2 - my bluff" is only a heading in somebody's post.
    start=r"(?:Game )?Hand #(?=[0-9]{6,30} [-–—]|[0-9]{1,5} [-–—] .{0,200}Limit\))",
    game=pattern(r" (7Stud H/L|7Stud Hi/Lo|7Stud|Razz) ?\(Fixed Limit\)"),
    stakes=pattern(rf"Limit\) - (?:Level \w+ )?\(?{STAKES}"),
    seat=pattern(rf"Seat ([0-9]+): (.+) \(({MONEY})\)(?: is sitting out)?"),
    action=action_pattern("", r"collected {} from (?:main |side )?pot(?:[- (]{{1,2}}[0-9]+\)?)?"),
    time_zone="UTC",
    pot_excludes_rake=True,
)
