"""A tournament on one or more servers and one real log, with crashes, failed writes and races."""

import random
from collections import Counter
from contextlib import closing, contextmanager, suppress
from itertools import count
from math import inf

from doorcard import Deck
from doorcard.engine import Stakes
from doorcard.room.health import PEER_TIMEOUT
from doorcard.store import Database, Log, StoreError
from doorcard.table import RefusedError
from doorcard.table import commands as at_table
from doorcard.tournament import Level, Settings, Tournament, decide
from doorcard.tournament import commands as c
from tests.room.simulated_server import SimulatedServer
from tests.staging import run

ID = "tour-" + "s" * 22
MOST_STEPS_AN_ENTRANT = 4000
LONGEST_LULL = 300
"""In the calm, the seconds that may pass with nothing happening at any table."""
GAMES = [("stud",), ("razz", "stud8"), ("baseball", "five-card"), ("follow-the-queen",)]
FAULTS = ("refused", "crash before", "stored, then an error", "crash after")
MOVES = ("Moved", "TableBroken", "FinalTableDrawn")
POINTS = (*MOVES, "leaving", "arriving", "HandBegan", "Dealt")
"""The writes that a move between tables takes, up to the player's first cards at the new one."""


class CrashError(Exception):
    pass


class ServersLog:
    """A server's way to the log. The simulation decides the fate of each write."""

    def __init__(self, simulation, log):
        self._simulation, self._log = simulation, log
        if isinstance(log, Log):
            self.tournaments = ServersLog(simulation, log.tournaments)

    def __getattr__(self, name):
        return getattr(self._log, name)

    async def append(self, log_id, events, after, *more):
        fault = await self._simulation.before_write(log_id, events)
        if fault not in ("refused", "crash before"):
            await self._log.append(log_id, events, after, *more)
            self._simulation.after_write(log_id, events, after)
        if fault:
            raise CrashError if "crash" in fault else StoreError("disk I/O error")


class Simulation:
    """It ends in a calm, if it has not by then: no more faults, and only one person stays."""

    def __init__(self, seed, servers, log, struck):
        self.rng = rng = random.Random(seed)
        self.log, self.now, self.ids = log, 1e9, count()
        self.servers, self.busy = [None] * servers, []
        self.field = rng.choice([2, 3, 5, 7, 7, 9, 9, 12, 17] * 5 + [64])
        self.people = [f"p{n}" for n in range(rng.randint(1, min(self.field, 6)))]
        self.calm_at, self.stayer = rng.choice([inf, inf, rng.randint(1, 100 * self.field)]), None
        self.lengths, self.shown, self.moving, self.tries = {}, {}, set(), Counter()
        self.sent, self.acknowledged, self.told, self.struck = [], set(), [], struck

    async def begin(self):
        rng, host = self.rng, self.people[0]
        unit, paid = rng.choice([1, 1, 10_000]), rng.randint(1, min(self.field, 6))
        levels = [
            Level(Stakes(*(unit * n * each for each in (1, 2, 3, 6))), 1, int(n == 10))
            for n in (5, 10, 20)
        ]
        late_levels = rng.choice([0, 2, 3])
        settings = Settings(
            rng.choice(GAMES),
            rng.choice(["home", "casino", "online"]),
            hands_a_game=2,
            seats=rng.choice([2, 3, 3, 4] if self.field < 12 else [4, 6, None]),
            chips=100 * unit,
            levels=levels,
            late_levels=late_levels,
            re_entries=late_levels // 2,
            prize_shares=(100 - 7 * (paid - 1), *[7] * (paid - 1)),
            clock=5,
        )
        early = self.people[: max(2, len(self.people) - rng.choice([0, 2]))]
        commands = [(None, c.Open(host, settings, str(rng.random())))]
        commands += [(person, c.Register(person)) for person in early]
        if bots := self.field - len(self.people):
            commands.append((host, c.AddBots("novice", bots)))
        self.state = Tournament()
        for by, command in [*commands, (host, c.Start())]:
            events, self.state = decide(self.state, by, command, self.now)
            await self.log.tournaments.append(ID, events, self.state, self.now)
        for index in range(len(self.servers)):
            await self.restart(index)

    async def restart(self, index):
        state, log = await self.log.tournaments.load(ID), ServersLog(self, self.log)
        assert state == self.state, "the log gives another tournament than was stored"
        name = f"server-{next(self.ids)}"
        self.servers[index] = SimulatedServer(
            name, ID, state, log, lambda: self.now, self.think, self.shuffle
        )

    async def think(self, _, view):
        return self.rng.choice(view.legal_actions)

    def shuffle(self):
        return Deck.shuffled(self.rng.getrandbits(32))

    @contextmanager
    def on(self, server):
        self.busy.append(server)
        try:
            with suppress(RefusedError):
                yield
        except CrashError:
            self.servers[self.servers.index(server)] = None
        finally:
            self.busy.pop()

    @property
    def running(self):
        return [server for server in self.servers if server and not server.frozen]

    async def before_write(self, log_id, events):
        """Each write of a move is refused, then lost in a crash, then stored without an answer."""
        rng, fault = self.rng, None
        if self.stayer:
            return None
        if rng.random() < 0.1:
            await self.run_a_loop()  # another server may get in first
        if point := self.point_of_a_move(log_id, events):
            key = log_id, point, self.state.hands_dealt
            last = min(FAULTS[2:], key=lambda each: self.struck[point, each])
            fault = [*FAULTS[:2], last][min(self.tries[key], 2)]
            self.tries[key] += 1
            self.struck[point, fault] += 1
        elif rng.random() < 0.02:
            fault = rng.choice(FAULTS)
        return fault

    def point_of_a_move(self, log_id, events):
        for event in events:
            kind = type(event).__name__
            if kind in MOVES:
                return kind
            named = {each.id for each in getattr(event, "players", ())}
            if kind in POINTS and named & self.moving:
                return kind
            changed = (named ^ self.shown.get(log_id, set())) & self.moving
            if kind == "Reseated" and changed:
                return "arriving" if changed & named else "leaving"
        return None

    def after_write(self, log_id, events, after):
        self.lengths[log_id] = after.sequence
        if log_id == ID:
            self.state = after
        else:
            self.last_played = self.now
        for event in events:
            kind = type(event).__name__
            if kind in MOVES:
                self.moving |= {s.player for s in getattr(event, "seats", None) or [event.seat]}
            elif kind == "Dealt":
                self.moving -= {each.id for each in event.players}
            elif kind == "Reseated":
                self.shown[log_id] = {each.id for each in event.players}

    async def run(self):
        await self.begin()
        for step in range(MOST_STEPS_AN_ENTRANT * self.field):
            if not self.stayer and (step >= self.calm_at or self.state.is_over):
                self.calm_down()
            if not self.stayer and self.rng.random() < 0.1:
                await self.disturb()
            elif await self.run_a_loop() or await self.let_a_person_play():
                continue
            elif await self.pass_time():
                return self
        raise AssertionError("the tournament has stalled: it goes on without a winner")

    def calm_down(self):
        self.last_played = self.now
        people = [person.heir or person.id for person in self.state.people]
        self.people = [self.stayer] = [self.rng.choice(people)]
        for server in filter(None, self.servers):
            for visitor in [each for each in server.pages if each != self.stayer]:
                server.close_page(visitor)

    async def run_a_loop(self):
        idle = [server for server in self.running if server not in self.busy]
        due = [(s, loop) for s in idle for loop in s.loops.values() if loop.is_due(self.now)]
        if due:
            server, loop = self.rng.choice(due)
            with self.on(server):
                await server.run(loop)
        return bool(due)

    async def let_a_person_play(self):
        """One follows their seat or takes their turn, unless they dawdle."""
        for server in self.running:
            for person, (table, _) in server.pages.items():
                if not self.stayer and self.rng.random() < 0.2:
                    continue
                if server.has_moved(person):
                    await self.connect(person, server)
                    return True
                if table and (player := table.table.to_act) and player.id == person:
                    action = self.rng.choice(table.table.hand.legal_actions)
                    await self.send(
                        server, table, person, at_table.Act(str(action), table.table.turn)
                    )
                    return True
        return False

    async def connect(self, person, server):
        for other in filter(None, self.servers):
            if other is not server:
                other.close_page(person)
        with self.on(server):
            if len(self.servers) > 1:
                await server.live.catch_up()
                for table in list(server.live.tables.values()):
                    await table.catch_up()
            await server.open_page(person)

    async def send(self, server, live, by, command, request=None):
        request = request or str(next(self.ids))
        self.sent.append((live.id, by, command, request))
        with self.on(server):
            await live.submit(by, command, request)
            if isinstance(command, at_table.Act):
                self.acknowledged.add((live.number, f"{by}:{request}"))

    async def disturb(self):
        rng, luck = self.rng, self.rng.random()
        if not self.running:
            return
        server, person = rng.choice(self.running), rng.choice(self.people)
        if luck < 0.02:
            self.servers[self.servers.index(server)] = None
        elif luck < 0.04:
            server.frozen = self.now, self.now + rng.choice([2.5, 10, 100])
        elif luck < 0.08:
            server.close_page(person)
        elif luck < 0.2:
            await self.connect(person, server)
        elif luck < 0.3 and self.sent:
            log_id, *again = rng.choice(self.sent[-10:])
            if live := server.lives.get(log_id):
                await self.send(server, live, *again)
        elif luck < 0.55:
            await self.send(server, server.live, *self.some_command(person, server.live.state))
        elif luck < 0.75 and server.live.tables:
            table = rng.choice(list(server.live.tables.values()))
            if table.table.sequence:
                self.told.append((table.number, person, table.state_for(person)))
        else:
            await self.hear_from_peers(server)

    def some_command(self, person, state):
        rng, entrant = self.rng, state.entrants.get(person)
        if state.status == "paused" or rng.random() < 0.05:
            return state.host, c.Pause(state.status != "paused", state.revision)
        if state.claims:
            return state.host, c.AnswerClaim(min(state.claims), rng.random() < 0.8)
        if entrant is None:
            return person, rng.choice([c.Register(person), c.ClaimEntry(rng.choice(self.people))])
        if rng.random() < 0.05:
            self.people.append(f"new-{next(self.ids)}")
            return self.people[-1], c.ClaimEntry(person)
        if not entrant.stack:
            return person, c.ReEnter(entrant.entries + 1)
        return person, c.SitOut(rng.random() < 0.15)

    async def hear_from_peers(self, server):
        if len(self.servers) > 1:
            others = (each for each in self.servers if each not in (None, server))
            alive = [s for s in others if not s.frozen or self.now < s.frozen[0] + PEER_TIMEOUT]
            await server.hear_from(alive, self.lengths)

    async def pass_time(self):
        """Brings servers and people back, or else moves the clock on. True when all is done."""
        rng = self.rng
        for index, server in enumerate(self.servers):
            if server is None and (self.stayer or rng.random() < 0.5):
                await self.restart(index)
            elif server and server.frozen and (self.stayer or server.frozen[1] <= self.now):
                for loop in server.loops.values():
                    loop.live.note_own_outage(server.frozen[0])
                server.frozen = None
        for person in self.people:
            is_away = not any(person in server.pages for server in self.running)
            if is_away and self.running and (self.stayer or rng.random() < 0.3):
                await self.connect(person, rng.choice(self.running))
        for server in self.running:
            if self.stayer or rng.random() < 0.8:
                await self.hear_from_peers(server)
            if server.live.state.is_left_to_bots:
                server.play()
        if self.stayer and self.state.status == "paused":
            server, resume = self.running[0], c.Pause(False, self.state.revision)
            await server.live.catch_up()
            await self.send(server, server.live, self.state.host, resume)
        loops = [loop for server in self.running for loop in server.loops.values()]
        if any(loop.is_due(self.now) for loop in loops) or await self.let_a_person_play():
            return False
        self.check_seats_shown()
        wakes_at = min((loop.wakes_at for loop in loops), default=inf)
        if not self.stayer:
            self.now = min(wakes_at, self.now + rng.choice([0.5, 3, 30]))
        elif wakes_at < inf:
            self.now = wakes_at
            assert self.now < self.last_played + LONGEST_LULL, "the tables have stalled"
        else:
            assert self.state.is_over, "the tournament has stalled: nothing is due"
            return True
        return False

    def check_seats_shown(self):
        """Once a director has nothing left to do, each player's chips show at just one table."""
        for server in self.running:
            lives, director = server.lives.values(), server.loops.get(ID)
            is_current = all(each.state.sequence == self.lengths.get(each.id) for each in lives)
            if director and is_current and not director.is_retrying:
                shown = [p for t in server.live.tables.values() for p in t.table.seated]
                remaining = [entrant.id for entrant in self.state.remaining]
                assert sorted(p.id for p in shown) == sorted(remaining), "at two tables or none"
                assert sum(p.stack for p in shown) == self.state.chips_issued, "other chips shown"


def simulate(path, seed, servers=2, struck=()):
    """``struck`` counts the faults so far at each point of a move, so that the rarest come next."""
    with closing(Database.open(path)) as database:
        return run(Simulation(seed, servers, Log(database), Counter(struck)).run())
