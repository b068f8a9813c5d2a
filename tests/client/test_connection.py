import asyncio
import json
import signal
import socket
from itertools import chain, repeat

import pytest

from doorcard import tournament
from doorcard.client import LineError, RefusedError, Timing, Visitor
from doorcard.protocol.tournament import AddBots, Register, Start
from doorcard.table import Settings
from doorcard.table.commands import Act, AddBot, Run, Say, Sit
from tests.client.stand_in import STATE, in_a_loop, replying, stand_in
from tests.serving import Server

BRISK = Timing(answer=1, heartbeat=0.2, pause=0.02, longest_pause=0.1, arrival=60)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("room") / "room.sqlite") as server:
        yield server


@pytest.fixture
def nobody():
    """An address that is ours, and where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


async def chat_up_to(line, last):
    await line.send(Say(last))
    await line.until(lambda _: line.chat and line.chat[-1].text == last)
    return [said.text for said in line.chat]


@in_a_loop
async def test_a_table_is_opened_with_its_settings_and_every_frame_is_seen(server):
    visitor, frames = Visitor(server.url), []
    table = await visitor.open_table(Settings(("razz",), seats=3))
    async with visitor.line_to(table, on_frame=frames.append) as line:
        assert line.state.host == line.state.you
        assert line.state.settings == Settings(("razz",), seats=3)
        await line.send(Sit("Ann"), id="sit")
    assert json.loads(frames[0])["type"] == "table"
    assert "sit" in [json.loads(frame).get("id") for frame in frames]


@in_a_loop
async def test_a_tournament_is_opened_entered_and_followed_to_a_seat(server):
    visitor, settings = Visitor(server.url), tournament.Settings(("razz",), seats=3, chips=500)
    async with visitor.tournament_line(await visitor.open_tournament(settings)) as lobby:
        assert lobby.state.settings.plain() == settings
        with pytest.raises(RefusedError):
            await lobby.send(Start())
        await lobby.send(Register("Ann"))
        lobby.drop()
        for command in (AddBots("novice", 3), Start()):
            await lobby.send(command)
        async with visitor.line_to(lobby.state.your_table) as line:
            assert lobby.state.you in [player.id for player in line.state.players]


@in_a_loop
async def test_a_view_goes_with_each_state(server):
    visitor = Visitor(server.url)
    async with visitor.line_to(await visitor.open_table(), views=True) as line:
        assert line.view is None
        for command in (Sit("Ann"), AddBot("novice"), Run("start")):
            await line.send(command)
        state = await line.until(lambda state: state.hand and state.hand.choices)
        assert list(map(str, line.view.legal_actions)) == [c.action for c in state.hand.choices]
        with pytest.raises(RefusedError, match="Too late"):
            await line.send(Act("fold", "0.0.3"))


@in_a_loop
async def test_a_command_counts_once_however_often_it_is_sent(server):
    visitor = Visitor(server.url, timing=BRISK)
    table = await visitor.open_table()
    async with visitor.line_to(table) as line:
        await line.send(Sit("Ann"))
        sending = asyncio.create_task(line.send(Say("once"), id="same"))
        await asyncio.sleep(0)
        line.drop()
        await sending
        await line.send(Say("once"), id="same")
        assert await chat_up_to(line, "done") == ["once", "done"]


@in_a_loop
async def test_a_command_that_is_too_long_is_refused_and_the_line_comes_back(server):
    visitor = Visitor(server.url)
    async with visitor.line_to(await visitor.open_table()) as line:
        await line.send(Sit("Ann"))
        with pytest.raises(RefusedError, match="too long"):
            await line.send(Say("x" * 20_000))
        assert await chat_up_to(line, "short") == ["short"]


@in_a_loop
async def test_the_line_outlasts_a_frozen_server_and_a_killed_one(tmp_path):
    with Server(tmp_path / "room.sqlite") as server:
        visitor = Visitor(server.url, timing=BRISK)
        async with visitor.line_to(await Visitor(server.url).open_table()) as line:
            await line.send(Sit("Ann"))
            server.process.send_signal(signal.SIGSTOP)
            await line.until(lambda _: line.trouble)
            server.process.send_signal(signal.SIGCONT)
            await line.send(Say("thawed"))
            server.kill()
            sending = asyncio.create_task(line.send(Say("while down")))
            await asyncio.to_thread(server.start)
            await sending
            assert await chat_up_to(line, "back") == ["thawed", "while down", "back"]
            assert line.trouble == ""


@in_a_loop
async def test_a_server_that_has_become_slow_to_admit_is_waited_for_longer():
    delays = chain([0], repeat(0.5))

    async def behave(socket):
        await asyncio.sleep(next(delays))
        await socket.send(STATE)
        await socket.wait_closed()

    async with stand_in(behave) as url:
        timing = Timing(answer=0.3, pause=0.02, arrival=60)
        async with Visitor(url, timing=timing).line_to("table") as line:
            line.drop()
            await line.until(lambda _: line.trouble)
            await line.until(lambda _: not line.trouble)


@in_a_loop
async def test_a_dead_address_is_passed_over(server, nobody):
    visitor = Visitor(nobody, server.url)
    async with visitor.line_to(await visitor.open_table()) as line:
        assert str(line.server) == server.url


@in_a_loop
async def test_a_missing_table_and_a_missing_server_each_say_so(server, nobody):
    with pytest.raises(RefusedError, match="no table at this address"):
        await Visitor(server.url).line_to("missing").__aenter__()
    with pytest.raises(LineError, match=f"Cannot reach {nobody}: connection refused"):
        await Visitor(nobody).line_to("any").__aenter__()
    with pytest.raises(LineError, match="connection refused"):
        await Visitor(nobody).open_table()


@in_a_loop
async def test_a_rooms_password_is_needed_to_open_a_table(tmp_path):
    with Server(tmp_path / "room.sqlite", DOORCARD_PASSWORD="swordfish") as server:
        visitor = Visitor(server.url)
        with pytest.raises(RefusedError, match="password"):
            await visitor.open_table(password="trout")
        async with visitor.line_to(await visitor.open_table(password="swordfish")) as line:
            assert line.state.host == line.state.you


@pytest.mark.parametrize("reply", [None, {"refusal": "No database.", "retry": True}])
@in_a_loop
async def test_a_command_that_one_server_cannot_take_goes_to_the_next_with_its_id(reply):
    first, second = [], []
    async with (
        stand_in(replying(first, *repeat(reply, 1000))) as stuck,
        stand_in(replying(second)) as sound,
        Visitor(stuck, sound, timing=BRISK).line_to("t") as line,
    ):
        await line.send(Sit("Ann"))
    assert first
    assert all(request == second[0] for request in first)


@pytest.mark.parametrize("code", [1012, 1013])
@in_a_loop
async def test_a_server_that_is_restarting_or_full_is_left_for_the_next(code):
    async with (
        stand_in(lambda socket: socket.close(code)) as closing,
        stand_in(replying([])) as sound,
        Visitor(closing, sound).line_to("t") as line,
    ):
        assert str(line.server) == sound


@in_a_loop
async def test_headers_and_the_token_reach_the_server_and_follow_no_redirect():
    seen = []

    def note(_, request):
        seen.append((request.headers["Cookie"], request.headers["X-Forwarded-For"]))

    def redirect(connection, _):
        response = connection.respond(302, "")
        response.headers["Location"] = other.replace("http", "ws")
        return response

    async with (
        stand_in(replying([]), process_request=note) as other,
        stand_in(replying([]), process_request=redirect) as moved,
    ):
        with pytest.raises(LineError, match="redirects elsewhere"):
            await Visitor(moved).line_to("t").__aenter__()
        visitor = Visitor(other, headers={"X-Forwarded-For": "192.0.2.7"})
        async with visitor.line_to("t"):
            assert seen == [(f"doorcard={visitor.token}", "192.0.2.7")]


@in_a_loop
async def test_an_unknown_kind_of_message_is_passed_over_and_a_broken_one_ends_the_line():
    async def behave(socket):
        await socket.send('{"type": "fireworks"}')
        await socket.send(STATE)
        await socket.recv()
        await socket.send('{"type": "table"}')
        await socket.wait_closed()

    async with stand_in(behave) as url, Visitor(url).line_to("t") as line:
        with pytest.raises(LineError, match="cannot read"):
            await line.send(Sit("Ann"))


@in_a_loop
async def test_a_closed_line_does_not_keep_anyone_waiting():
    async with stand_in(replying([])) as url, Visitor(url).line_to("t") as line:
        waiting = asyncio.create_task(line.until(lambda state: state.hand))
    with pytest.raises(LineError, match="closed"):
        await waiting
