"""The host's commands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from doorcard.bots import BOT_NAMES
from doorcard.table import commands as c
from doorcard.table import events as e
from doorcard.table.errors import RefusedError
from doorcard.table.evolve import evolve
from doorcard.table.seating import names_of_others, take_seat
from doorcard.table.state import Table

NICKNAMES = (
    *("Deuce", "Kicker", "Trey", "Broadway", "Wheel", "Snowman", "Boat", "Gutshot"),
    *("Cowboy", "Fishhook", "Bullet", "Duck", "Sailboat", "Nickel", "Dime", "Walking Stick"),
    *("Brick", "Scoop", "Rainbow", "Backdoor", "Railbird", "Rounder", "Maverick", "Grinder"),
    *("Rock", "Shark", "Minnow", "Lucky", "Slim", "Doc", "Tex", "Dutch"),
    *("Vegas", "Reno", "Tahoe", "Memphis", "Dallas", "Boston", "Frisco", "Biloxi"),
    *("Ruby", "Pearl", "Opal", "Jade", "Goldie", "Penny", "Copper", "Silver"),
    *("Duchess", "Baron", "Countess", "Duke", "Major", "Skipper", "Sheriff", "Professor"),
    *("Pepper", "Ginger", "Clover", "Domino", "Banjo", "Biscuit", "Whistler", "Midnight"),
)
BOT_MIX = ("regular", "expert", "novice", "expert", "regular")
"""The opponents of someone who does not choose a kind."""


def host_events(table: Table, command: c.HostCommand) -> Iterator[e.Event]:
    match command:
        case c.Run(step):
            yield from _run(table, step)
        case c.AddBot(bot, seat, name):
            # This name may come from a visitor, and any other could be a file to run.
            if bot not in BOT_NAMES:
                raise RefusedError(f"There is no bot {bot!r}: choose {', '.join(BOT_NAMES)}.")
            taken = names_of_others(table, "")
            name = name or next((n for n in NICKNAMES if n.casefold() not in taken), "Bot")
            # A bot that comes back under its name gets its old row of the ledger.
            same = (
                p for p in table.players.values() if (p.bot, p.name, p.seat) == (bot, name, None)
            )
            player = next((p.id for p in same), f"bot-{table.sequence}")
            yield from take_seat(table, player, name, seat, bot)
        case c.Remove(player):
            found = table.players.get(player)
            if found is None or found.seat is None or player in (table.host, table.absent_host):
                raise RefusedError("That player cannot be removed.")
            if found.next_owner:
                raise RefusedError("That seat changes hands when this hand ends. Remove it then.")
            yield e.BeganLeaving(player, barred=found.bot is None)
        case c.Readmit(player):
            if player in table.barred:
                yield e.Readmitted(player)
        case c.Bench(player):
            if all(person.id != player for person in table.people):
                raise RefusedError("That player has no seat.")
            yield e.Benched(player)
        case c.Lock(locked):
            yield e.LockChanged(locked)
        case c.Configure(settings):
            last = max((player.seat or 0 for player in table.seated), default=0)
            if last >= settings.seats:
                raise RefusedError(f"Seat {last + 1} is taken, so the table cannot be that small.")
            yield e.SettingsChanged(settings)
        case c.AnswerClaim(claimant, granted):
            yield from answer_claim(table, claimant, granted=granted)
        case c.PassHost(player):
            if player not in table.could_host:
                raise RefusedError("Only a person with a seat can be made the host.")
            yield host_change(table, player)
        case c.SeatNext(player) | c.Unlist(player) if not table.waiter(player):
            raise RefusedError("That player is no longer on the waiting list.")
        case c.SeatNext(player):
            yield e.MovedToFront(player)
        case c.Unlist(player):
            yield e.StoppedWaiting(player, "removed")
        case _:
            assert_never(command)


def host_change(table: Table, player: str) -> e.HostChanged:
    """A role that is only borrowed from an absent host stays borrowed, unless it goes to them."""
    return e.HostChanged(player, None if player == table.absent_host else table.absent_host)


def answer_claim(table: Table, claimant: str, *, granted: bool) -> Iterator[e.Event]:
    owner = table.claims.get(claimant)
    if owner is None:
        raise RefusedError("That request is no longer open.")
    if granted and table.players[owner].leaving:
        raise RefusedError("That player is leaving, and has no seat to give.")
    yield e.ClaimAnswered(claimant, granted)
    # The role goes at once, since the seat waits for the end of a hand that may be paused.
    if granted and owner == table.absent_host:
        yield e.HostChanged(claimant)
    elif granted and owner == table.host:
        yield host_change(table, claimant)


def with_guest_bot(
    table: Table, player: str, label: str, seat: int, name: str, now: float
) -> Table:
    """The table with a seat for a bot that the caller plays, such as a user's own.

    This is not a command, so a visitor cannot ask for it. ``label`` is only shown, never loaded.
    """
    for event in list(take_seat(table, player, name, seat, label)):
        table = evolve(table, event, now)
    return table


def _run(table: Table, step: str) -> Iterator[e.Event]:
    if table.status == "ending":
        raise RefusedError("This is the last hand, and it is played out.")
    if step == "end":
        # A running hand is played out, so that its pot has a winner.
        yield e.StatusChanged("ending")
    elif step == "pause":
        if table.is_live:
            yield e.StatusChanged("paused")
    elif table.status != "playing":
        if table.status == "waiting" and len(table.seated) < 2:
            raise RefusedError("It takes two to play: invite a friend or add a bot.")
        yield e.StatusChanged("playing")
