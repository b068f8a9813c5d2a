"""A table after each event of its log, worked out afresh from the rules in docs/playing/room.md.

It knows the drill's tables: a tournament's, and cash tables where two people are always playing.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from doorcard import Hand

TIME_BANK, REFILL_A_HAND, TIMEOUTS_TO_SIT_OUT = 30.0, 1.0, 2
STARTS_A_WAIT = ("Dealt", "Acted", "StatusChanged", "ClockRestarted")


@dataclass(frozen=True)
class Moment:
    number: int = 0
    players: tuple = ()
    """Those dealt in, as the log has them."""
    hand: Hand | None = None
    running: bool = False
    status: str = "waiting"
    began: float = 0.0
    """When the last move or deal was made."""
    since: float = 0.0
    """When the clock last started, which a restart makes later than that."""
    deadline: float | None = None
    bot_to_act: bool = False
    absent: tuple = ()
    """The players whose hands are dead."""

    @property
    def is_forced(self):
        """Whether the dealer moves at once: for a dead hand, or for the last live one."""
        if not (self.absent and self.to_act):
            return False
        live = {self.players[seat]["id"] for seat in self.hand.in_hand} - {*self.absent}
        return self.to_act not in live or len(live) == 1

    @property
    def is_all_in(self):
        """The betting is over, and the cards to come are turned over one street at a time."""
        return self.running and self.to_act is None

    @property
    def to_act(self):
        seat = self.hand.to_act if self.hand else None
        return None if seat is None else self.players[seat]["id"]

    @property
    def turn(self):
        return f"{self.number}.{len(self.hand.moves)}.{self.hand.street:d}" if self.hand else None


def timeline(audit):
    """A list of moments, indexed by sequence number."""
    moments, clocks, bots = [Moment()], _Clocks(), set()
    for row in audit.rows:
        clocks.follow(row, moments[-1])
        if row.kind == "Seated" and row.body["bot"]:
            bots.add(row.body["player"])
        elif row.kind == "Reseated":
            bots |= {player["id"] for player in row.body["players"] if player["bot"]}
        now = _after(moments[-1], row, audit)
        deadline = clocks.deadline(now) if now.to_act and now.to_act not in bots else None
        moments.append(replace(now, deadline=deadline, bot_to_act=now.to_act in bots))
    return moments


def _after(moment, row, audit):
    if row.kind == "Dealt":
        players = tuple(row.body["players"])
        moment = replace(moment, number=moment.number + 1, players=players, running=True)
        moment = replace(moment, absent=tuple(row.body.get("absent", ())))
    elif row.kind == "HandEnded":
        moment = replace(moment, running=False)
    elif row.kind == "StatusChanged":
        moment = replace(moment, status=row.body["status"])
    if row.kind in ("Dealt", "Acted", "Mucked"):
        _, states = audit.hands[moment.number - 1]
        moment = replace(moment, hand=states[row.sequence], began=row.at)
    return replace(moment, since=row.at) if row.kind in STARTS_A_WAIT else moment


class _Clocks:
    def __init__(self):
        self.clock, self.banks, self.timeouts = 0, defaultdict(lambda: TIME_BANK), Counter()

    def follow(self, row, before):
        if row.kind == "SettingsChanged":
            self.clock = row.body["settings"]["clock"]
        elif row.kind == "Reseated":
            for gone in self.banks.keys() - {player["id"] for player in row.body["players"]}:
                del self.banks[gone], self.timeouts[gone]
        elif row.kind == "Acted" and before.to_act not in before.absent:
            player, over = before.to_act, max(0.0, row.at - before.since - self.clock)
            self.banks[player] = max(0.0, self.banks[player] - over)
            self.timeouts[player] = self.timeouts[player] + 1 if row.body["timed_out"] else 0
        elif row.kind == "SatOut":
            self.timeouts[row.body["player"]] = 0
        elif row.kind == "HandEnded":
            for player in before.players:
                self.banks[player["id"]] = min(TIME_BANK, self.banks[player["id"]] + REFILL_A_HAND)

    def deadline(self, moment):
        if self.timeouts[moment.to_act] >= TIMEOUTS_TO_SIT_OUT:
            return moment.since
        return moment.since + self.clock + self.banks[moment.to_act]
