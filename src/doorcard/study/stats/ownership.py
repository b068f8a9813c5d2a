"""Whether an imported hand is the importer's own, judged by the name in the history's own seat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from doorcard.study.stats.hand_stats import StudyHand


@dataclass(slots=True)
class Names:
    """What one person's library says of who they are."""

    own: set[str] = field(default_factory=set)
    others: set[str] = field(default_factory=set)
    sites: set[str] = field(default_factory=set)
    """Where they are known to play."""

    def learn(self, hands: Iterable[StudyHand]) -> None:
        """A person has one name on a site, so the commonest name from a new site is theirs.

        PHH and our own exports name no site, and are what friends send, even to a person who has
        no hands yet. So a new name in those counts only once the person has claimed it.
        """
        seen = Counter((hand.site, hand.player) for hand in hands if hand.player and hand.site)
        self.sites |= {site for site, player in seen if player in self.own}
        for (site, player), _ in seen.most_common():
            if site not in self.sites and player not in self.others:
                self.own.add(player)
                self.sites.add(site)
