"""Tables brought to a chosen point, through the same commands that players send."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from doorcard import Deck, parse_cards
from doorcard.cards import CARDS
from doorcard.protocol.tokens import new_token
from doorcard.store import Database, Log, Visitors
from doorcard.table import Settings, Table, commands, decide


def run(coroutine):
    """On a thread of its own, as Playwright keeps an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class Stage:
    """A table, with every command's events kept."""

    def __init__(self, *people, now=0.0, **settings):
        self.table, self.now, self.history = Table(), now, []
        self.do(None, commands.Open(people[0], Settings(**settings)))
        for person in people:
            self.do(person, commands.Sit(person.capitalize()[:20]))

    def do(self, by, command):
        events, self.table = decide(self.table, by, command, self.now)
        self.history.append((events, self.table, self.now))
        return self

    def host(self, *host_commands):
        for command in host_commands:
            self.do(self.table.host, command)
        return self

    def deal(self, cards=""):
        """Deal these cards from the top: three to each seat in turn, then one each a street."""
        top = parse_cards(cards)
        deck = Deck((*top, *(card for card in CARDS if card not in top)))
        return self.host(commands.Run("start")).do(None, commands.Deal(deck))

    def play(self, actions):
        for action in actions.split(","):
            self.do(self.table.to_act.id, commands.Act(action, self.table.turn))
        return self

    def call_to(self, street):
        """Check and call until this street's betting begins, or with 8 to the end."""
        while self.table.to_act and self.table.street < street:
            legal = self.table.hand.legal_actions
            self.play(str(next(a for a in legal if a.kind != "fold")))
        return self

    def save(self, path, table_id="staged"):
        async def write(log):
            for events, after, at in self.history:
                if events:
                    await log.append(table_id, events, after, at)

        with closing(Database.open(path)) as database:
            run(write(Log(database)))


def new_visitor(path):
    """A cookie's token, and the visitor that a room takes it for."""
    token = new_token()
    with closing(Database.open(path)) as database:
        return token, run(Visitors(database).identify(token))


def full_table(visitor, game="stud", name="Player"):
    """Eight seats on seventh street, with a side pot, a shared river and the visitor to act."""
    stage = Stage(visitor, now=time.time(), seats=8, games=(game,), chips=18)
    stage.do(visitor, commands.Rename(name)).host(commands.AddBot("novice"))
    stage.host(commands.Configure(Settings(seats=8, games=(game,))))
    stage.do(visitor, commands.BuyIn())
    stage.host(*(commands.AddBot(("regular", "novice")[n % 2]) for n in range(6)))
    stage.deal(
        "Ks Kd 9h  7d 7c 2c  Qh Jh Th  5s 6s 8s  Ad 4d Jd  Tc 9c Qc  3h 3d 6h  As 2h 5c "
        "Kc 4s 2d 9s 8d Js 6d Ah  4c 8c 3s 2s Qs 8h Ts 7s  Td Qd 5h Jc 5d 3c Ac 4h  9d"
    )
    stage.play("complete 5").call_to(4).play("bet 5").call_to(5).play("bet 10").call_to(7)
    stage.play("bet 10")
    while stage.table.to_act.id != visitor:
        stage.play("call 10")
    return stage
