import asyncio
import json
import re
import signal
import socket
from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import pytest

from doorcard import Deck, Stakes
from doorcard.bots.validation import BotError
from doorcard.cli.terminal.remote.bot_seat import BotSeat
from doorcard.cli.terminal.remote.person_seat import PersonSeat
from doorcard.client import Visitor as Client
from doorcard.protocol.views import engine_view, view_of
from doorcard.study.match.entrants import Entrant
from doorcard.table import Settings, Table, decide
from doorcard.table import commands as c
from doorcard.table.events import Said
from tests.cli.running import Terminal, doorcard
from tests.client.stand_in import in_a_loop, stand_in, table_state, with_view
from tests.server.visiting import Visitor
from tests.serving import Server

BOTS = """
import time
from doorcard import Action

class Caller:
    def act(self, view, rng):
        print("holding", *view.own_cards[:3])
        return next(action for action in view.legal_actions if action.kind != "fold")

class Raises:
    def act(self, view, rng):
        return {}["flop"]

class Cheat:
    def act(self, view, rng):
        return Action.parse("raise 999")

class Stuck:
    def act(self, view, rng):
        print("thinking", flush=True)
        time.sleep(3600)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("room") / "room.sqlite") as server:
        yield server


@pytest.fixture
def bots(tmp_path):
    (file := tmp_path / "mine.py").write_text(BOTS)
    return file


@pytest.fixture
def hosted(server):
    """Opens a table with the room's bots, whose host watches."""
    hosts = []

    def hosted(bot_count=2, **settings):
        hosts.append(host := Visitor(server.url))
        host.join(table := host.new_table(**settings))
        for _ in range(bot_count):
            host.send("add_bot", bot="novice")
        if bot_count > 1:
            host.send("run", step="start")
        return host, f"{server.url}/t/{table}"

    yield hosted
    for host in hosts:
        host.socket.close()


def guest(state):
    return next((p for p in state["players"] if p["bot"] in (None, "remote")), {})


def one_line(ran, status):
    assert (ran.returncode, ran.stderr.count("\n")) == (status, 1), ran.stderr
    return ran.stderr.strip()


def test_a_person_plays_talks_quits_and_gets_the_same_cards_back(hosted):
    host, url = hosted(clock=0)
    with Terminal("join", url, "--name", "Ann") as terminal:
        before = terminal.until("Your turn")
        terminal.press("tQuoi ça?x\x7f\r")
        terminal.until("Ann: ")
        while (message := host.read())["type"] != "chat":
            pass
        assert [(said["name"], said["text"]) for said in message["lines"]] == [("Ann", "Quoi ça?")]
        terminal.press("q")
        terminal.until("Your seat is kept")
        assert terminal.process.wait() == 0
    host.until(lambda state: guest(state)["sitting_out"])
    with Terminal("join", url) as terminal:
        assert own_row(terminal.until("Your turn")) == own_row(before)
        turn = host.until(lambda state: not guest(state)["sitting_out"]).state["turn"]
        terminal.press("c")
        host.until(lambda state: state["turn"] != turn)
        terminal.press("xx")
        terminal.until("You have left the table")
    host.until(lambda state: guest(state)["seat"] is None)
    assert len(host.state["players"]) == 3


def own_row(drawn):
    return re.findall(r"▶ You +\d+ +(\(.. ..\) ..)", re.sub(r"\x1b\[[0-9;]*m", "", drawn))[-1]


def test_a_terminal_that_becomes_host_starts_the_game_and_outlasts_a_restart(tmp_path):
    with Server(tmp_path / "room.sqlite") as server:
        host = Visitor(server.url)
        host.join(table := host.new_table()).send("sit", name="Hana")
        with Terminal("join", f"{server.url}/t/{table}", "--name", "Ann") as terminal:
            terminal.until("Waiting for Hana to start")
            host.send("leave")
            terminal.until("You are the host")
            terminal.press(" ")
            terminal.until("It takes two to play")
            terminal.press("a ")
            terminal.until("Your turn")
            server.kill()
            terminal.until("Reconnecting")
            server.start()
            terminal.until("Your turn")
            terminal.press("q")
            assert "Your seat is kept" in terminal.until("Join again")


def test_in_a_pipe_each_line_is_one_choice(hosted):
    _, url = hosted()
    keys = "hello\nsay good luck\n" + "call\n" * 60
    ran = doorcard("join", url, "--name", "Ann", "--hands", 2, keys=keys)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "That key is not a choice now." in ran.stdout
    assert "Ann: good luck" in ran.stdout
    assert "You have left the table" in ran.stdout


@pytest.fixture
def huge_ante(hosted):
    """A table whose ante puts a newcomer all-in, hand after hand, against bots with deep stacks."""
    stakes = {"ante": 50_000}
    host, url = hosted(chips=1_000_000, stakes=stakes)
    assert host.send("configure", settings={"chips": 1, "stakes": stakes}) is None
    return host, url


def test_a_broke_person_can_buy_in(huge_ante):
    host, url = huge_ante
    with Terminal("join", url, "--name", "Ann") as terminal:
        terminal.until("buy in for 1")
        terminal.press("y")
        assert guest(host.until(lambda s: guest(s).get("bought") == 2).state)["name"] == "Ann"


def test_a_bot_is_marked_sees_its_cards_and_leaves_after_its_hands(hosted, bots):
    host, url = hosted()
    ran = doorcard("join", url, "--bot", f"{bots}:Caller", "--hands", 3)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert re.search(r"^holding \w\w \w\w \w\w$", ran.stdout, re.MULTILINE)
    state = host.until(lambda state: guest(state).get("seat", 0) is None).state
    assert (guest(state)["name"], guest(state)["bot"]) == ("Caller", "remote")
    assert state["hand"]["number"] >= 3


def test_a_broke_bot_buys_in_again(huge_ante):
    host, url = huge_ante
    with Terminal("join", url, "--bot", "regular"):
        assert guest(host.until(lambda s: guest(s).get("bought", 0) > 1).state)["bot"] == "remote"


@pytest.mark.parametrize(
    ("name", "fault"),
    [("Raises", "raised KeyError: 'flop' (mine.py, line 12)"), ("Cheat", "chose raise 999")],
)
def test_a_failing_bot_is_named_and_leaves(hosted, bots, name, fault):
    host, url = hosted()
    assert f"{name} {fault}" in one_line(doorcard("join", url, "--bot", f"{bots}:{name}"), 1)
    host.until(lambda state: guest(state).get("seat", 0) is None)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_bot_that_never_answers_holds_up_neither_the_line_nor_stopping(hosted, bots, stop):
    host, url = hosted()
    with Terminal("join", url, "--bot", f"{bots}:Stuck") as terminal:
        terminal.until("thinking")
        host.send("say", text="any time now", name="Hana")
        terminal.until("any time now")
        terminal.process.send_signal(stop)
        terminal.until("You have left the table")
        assert terminal.process.wait() == 0


def test_a_removed_player_is_told(hosted):
    host, url = hosted(bot_count=0)
    with Terminal("join", url, "--name", "Ann") as terminal:
        terminal.until("Waiting for")
        host.send("remove", player=guest(host.until(guest).state)["id"])
        terminal.until("The host has removed you")
    assert one_line(doorcard("join", url), 2) == "The host has removed you from this table."


def test_a_table_that_will_not_seat_you_says_why_in_one_line(hosted, server):
    host, url = hosted(bot_count=1, seats=2)
    taken = doorcard("join", url, "--name", "deuce")
    assert one_line(taken, 2) == "Someone here is already called deuce."
    host.send("add_bot", bot="novice")
    assert (
        one_line(doorcard("join", url), 2)
        == "The table is full. Add --wait to join its waiting list."
    )
    host.send("lock", locked=True)
    assert one_line(doorcard("join", url), 2) == "The host has locked this table."
    host.send("run", step="end")
    assert one_line(doorcard("join", url), 2) == "This game has ended."
    missing = doorcard("join", f"{server.url}/t/missing")
    assert one_line(missing, 2) == "There is no table at this address."


def test_a_bad_address_bot_or_data_folder_is_one_line(tmp_path):
    assert "not a table's address" in one_line(doorcard("join", "friday"), 2)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}/t/x"
        assert "connection refused" in one_line(doorcard("join", url), 1)
        assert "no bot 'shark'" in one_line(doorcard("join", url, "--bot", "shark"), 2)
        (file := tmp_path / "file").touch()
        assert "cannot be kept" in one_line(doorcard("join", url, XDG_DATA_HOME=str(file)), 2)


def dealt(players=2, **settings):
    table, names = Table(), [f"{'名' * 18} {seat}" for seat in range(players)]
    setup = [(None, c.Open("0", Settings(seats=8, **settings)))]
    setup += [(str(seat), c.Sit(name, bot=seat == 1)) for seat, name in enumerate(names)]
    for by, command in [*setup, ("0", c.Run("start")), (None, c.Deal(Deck.shuffled(1)))]:
        _, table = decide(table, by, command, 0)
    return table


def line_at(table, visitor, chat=()):
    state, view = table_state(table, visitor), view_of(table, visitor)
    return SimpleNamespace(state=state, view=engine_view(view), chat=chat, trouble="")


@pytest.mark.parametrize("seen_cards", [True, False])
@pytest.mark.parametrize("players", [2, 7, 8])
def test_every_screen_fits_and_keeps_the_bots_mark(players, seen_cards):
    table, chat = dealt(players, seen_cards=seen_cards), [Said("1", "Bob", "word " * 60)] * 9
    if players < 8:
        _, table = decide(table, "late", c.Sit("Late"), 0)
    while table.running:
        legal = table.hand.legal_actions
        action = legal[0] if len(table.hand.moves) == 1 and players > 2 else legal[-1]
        _, table = decide(table, table.to_act.id, c.Act(str(action), table.turn), 0)
        seat = PersonSeat(line_at(table, "0", chat))
        hand = [row.plain for row in seat.frame()]
        assert re.search(r" 1 bot +\d", hand[3])
        assert "recorded" not in "".join(hand)
        assert ("Not in this hand: Late (next hand)" in "".join(hand)) == (players < 8)
        for key in "t\x1bl x ?g\x1be":
            seat.press(key)
            assert len(frame := seat.frame()) <= 24
            assert max(row.cell_len for row in frame) <= 80


@pytest.mark.parametrize("players", [2, 8])
def test_notices_fit_on_the_screen_and_each_stays_until_a_key(players):
    other = Settings(("razz", "stud8", "stud"), "casino", Stakes(2, 4, 10, 20), seats=8)
    _, table = decide(dealt(players), "0", c.Configure(other), 0)
    seat, screens = PersonSeat(line_at(table, "1", [Said("0", "Bob", "Hi")])), []
    for _ in range(3):
        frame = seat.frame()
        assert len(frame) <= 24
        assert max(row.cell_len for row in frame) <= 80
        screens.append(" ".join(row.plain for row in frame))
        seat.press("\n")
    assert ["the rules to casino" in screen for screen in screens] == [True, False, False]
    assert ["the stakes to 10/20" in screen for screen in screens] == [False, True, False]


def test_someone_who_comes_back_is_told_what_happened_meanwhile(hosted):
    host, url = hosted(bot_count=0)
    with Terminal("join", url, "--name", "Ann") as terminal:
        terminal.until("Waiting for")
    ann = guest(host.until(lambda state: guest(state).get("present") is False).state)
    host.send("bench", player=ann["id"])
    host.send("configure", settings={"clock": 0})
    for screen_or_lines in ("xterm", "dumb"):
        with Terminal("join", url, TERM=screen_or_lines) as terminal:
            told = terminal.until("The host has changed the turn clock to no limit.")
        assert "You were sat out while you were away." in told


def test_a_key_pressed_twice_acts_once_and_typing_never_acts():
    table = dealt()
    seat = PersonSeat(line_at(table, table.to_act.id))
    for key in "tcrq\x1bcc":
        seat.press(key)
    assert seat.outbox.get_nowait() == c.Act("bring-in 2", table.turn)
    assert seat.outbox.empty()


@pytest.mark.parametrize("options", [(), ("--bot", "novice")])
@in_a_loop
async def test_nothing_that_a_server_sends_can_steer_the_terminal(options):
    table, hostile = dealt(), r"\u001b]0;x\u0007\u009b[red]"
    visitor = "1" if table.to_act.id == "0" else "0"

    async def behave(socket):
        state = with_view(table, visitor, trouble="名")
        await socket.send(re.sub("名+", lambda _: hostile, state))
        lines = f'[{{"player": "1", "name": "{hostile}", "text": "{hostile} heard"}}]'
        await socket.send(f'{{"type": "chat", "lines": {lines}}}')
        async for text in socket:
            await socket.send(json.dumps({"type": "reply", "id": json.loads(text)["id"]}))

    def watch(url):
        with Terminal("join", f"{url}/t/x", *options, NO_COLOR="1") as terminal:
            drawn = terminal.until("heard")
            terminal.process.send_signal(signal.SIGINT)
            return drawn + terminal.until("Join again")

    async with stand_in(behave) as url:
        drawn = await asyncio.to_thread(watch, url)
    assert "?]0;x??[red] heard" in drawn
    assert not re.search("\x1b]|\x07|\x9b", drawn)


@in_a_loop
async def test_a_slow_bot_keeps_its_socket_and_is_named_when_the_table_sits_it_out():
    table, thinking, released = dealt(), Event(), Event()
    visitor, sockets = table.to_act.id, []
    _, later = decide(table, None, c.TimeOut(), 1000)
    out = replace(later.players[visitor], sitting_out=True)
    later = replace(later, players={**later.players, visitor: out})

    class Slow:
        def act(self, view, rng):
            assert view == table.view(visitor)
            thinking.set()
            released.wait()

    async def behave(socket):
        sockets.append(socket)
        for each in (table, later):
            await socket.send(with_view(each, visitor))
            await asyncio.to_thread(thinking.wait, 60)
            await (await socket.ping())
        await socket.wait_closed()

    async with stand_in(behave) as url, Client(url).line_to("t", views=True) as line:
        with pytest.raises(BotError, match="Hand 1: Slow is too slow"):
            await BotSeat(line, Entrant.of(Slow())).play()
    released.set()
    assert len(sockets) == 1
