"""doorcard join at a tournament's link, and at a club's games."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from doorcard.cli.terminal.remote.person_seat import PersonSeat
from doorcard.cli.terminal.remote.standings import own_entry, result_in_words
from doorcard.protocol.changes import Compared, whole
from doorcard.protocol.standings import own_part, shared_part
from doorcard.protocol.tournament import TournamentState
from doorcard.table import commands as at_table
from doorcard.table import decide as decide_at_table
from doorcard.tournament import Settings, Tournament, decide
from doorcard.tournament import commands as c
from tests.cli.running import Terminal, doorcard
from tests.cli.test_join import dealt, line_at, one_line
from tests.server.entering import Entrant
from tests.server.test_clubs import Club
from tests.serving import Server, eventually

LEVEL = {"stakes": {"ante": 50, "bring_in": 20, "small_bet": 50, "big_bet": 100}, "minutes": 9}
RAISER = """
class Raiser:
    def act(self, view, rng):
        return view.legal_actions[-1]
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("room") / "room.sqlite") as server:
        yield server


@pytest.fixture
def hosted(server):
    def hosted(bots, **settings):
        host = Entrant(server.url)
        url = f"{server.url}/tournament/{host.create(**settings)}"
        assert not bots or host.ask("add_bots", bot="novice", count=bots) is None
        return host, url

    return hosted


@pytest.fixture
def raiser(tmp_path):
    (file := tmp_path / "raiser.py").write_text(RAISER)
    return "--bot", f"{file}:Raiser"


def entry_of(host, name):
    return next((each for each in host.look()["entrants"] if each["name"] == name), None)


def test_a_person_registers_plays_quits_and_comes_back_by_a_tables_link(hosted, server):
    host, url = hosted(2, prize_per_entry=7, prize_shares=[100])
    with Terminal("join", url, "--name", "Ann") as terminal:
        terminal.until("Ann is registered")
        host.ask("start")
        terminal.until("Your turn")
        terminal.press("l")
        terminal.until("Prizes, in points: 1st 21.")
        terminal.press("q")
        terminal.until("You sit out, and are anted off")
        assert terminal.process.wait() == 0
    assert entry_of(host, "Ann")["absent"]
    with Terminal("join", f"{server.url}/t/{host.look()['tables'][0]['id']}") as terminal:
        terminal.until("You sit at table 1.")
        assert not entry_of(host, "Ann")["absent"]
        host.ask("call_off")
        terminal.until("The host has called the tournament off.")
        assert terminal.process.wait() == 0
    assert one_line(doorcard("join", url, "--bot", "novice"), 2) == "This tournament is over."


def test_bots_follow_their_seats_and_each_says_its_place(hosted, raiser):
    """There are two tables of two, and the winner at the second is moved to the first."""
    host, url = hosted(0, seats=2, chips=100, late_levels=0, levels=[LEVEL])
    with ThreadPoolExecutor(4) as pool:
        runs = pool.map(lambda name: doorcard("join", url, *raiser, "--name", name), "ABCD")
        eventually(lambda: len(host.look()["entrants"]) == 4)
        host.ask("start")
        moved = []
        for name, ran in zip("ABCD", runs, strict=True):
            entry = entry_of(host, name)
            assert (ran.returncode, ran.stderr, entry["bot"]) == (0, "", "remote")
            assert "Level 1: 50/100, ante 50, bring-in 20." in ran.stdout
            assert re.search(rf"You (finished|tied for) {entry['place']}\w\w of 4", ran.stdout)
            moved += [entry["place"]] * ran.stdout.count("You have been moved to the final table.")
    assert moved in ([1], [2])


def test_a_bot_that_is_stopped_before_the_start_withdraws(hosted):
    host, url = hosted(1)
    with Terminal("join", url, "--bot", "novice", "--name", "A") as terminal:
        terminal.until("is registered")
        terminal.process.terminate()
        terminal.until("You are no longer registered.")
    assert entry_of(host, "A") is None


def test_a_player_re_enters_only_if_asked_to(hosted, raiser):
    host, url = hosted(0, chips=100, re_entries=1, levels=[LEVEL])
    join = ("join", url, *raiser, "--name")
    with Terminal(*join, "A") as a, Terminal(*join, "B") as b:
        a.until("is registered")
        b.until("is registered")
        host.ask("start")
        eventually(lambda: any(each["place"] for each in host.look()["entrants"]))
        name, loser = ("A", a) if entry_of(host, "A")["place"] == 2 else ("B", b)
        loser.until("You are out, 2nd of 2 so far. Entry is still open. Add --re-enter")
        with Terminal(*join, name, "--re-enter") as again:
            again.until("have re-entered")
        assert entry_of(host, name)["entries"] == 2


def test_a_wrong_link_or_option_is_one_line(server):
    assert "not a tournament's" in one_line(doorcard("join", f"{server.url}/tournament/x"), 2)
    missing = f"{server.url}/tournament/tour-{'x' * 22}"
    assert one_line(doorcard("join", missing), 2) == "There is no tournament at this address."
    assert "--hands is for a cash table" in one_line(doorcard("join", missing, "--hands", 2), 2)


def test_at_a_club_it_asks_to_join_once(server):
    club = Club(server)

    def answer(admit):
        request = f"{club.api}/requests/{club.look()['requests'][0]['id']}"
        assert club.ann.post(request, admit=admit).status_code == 204

    table = f"{server.url}/t/{club.table()}"
    for admit, told in ((False, "did not let you in"), (True, "Waiting for the host")):
        with Terminal("join", table, "--name", "Bob") as terminal:
            terminal.until("You have asked to join")
            answer(admit)
            terminal.until(told)
    with Terminal("join", f"{server.url}/tournament/{club.tournament()}") as terminal:
        assert "asked" not in terminal.until("is registered")


def standings(players):
    tournament_id, state = f"tour-{'x' * 22}", Tournament()
    commands = [(None, c.Open("0", Settings(name="名" * 40), "seed"))]
    commands += [(str(n), c.Register(f"{'名' * 17} {n}")) for n in range(players)]
    for by, command in [*commands, ("0", c.Start())]:
        _, state = decide(state, by, command, 0)
    fields = shared_part(tournament_id, state, (), None, None)
    fields |= own_part(tournament_id, state, "0", 0, (), False)
    return TournamentState.model_validate(json.loads(whole([Compared(fields)])))


def test_every_screen_fits_with_a_full_field_and_shows_the_level():
    table, lobby = dealt(8), SimpleNamespace(state=standings(64))
    while table.running:
        act = at_table.Act(str(table.hand.legal_actions[-1]), table.turn)
        _, table = decide_at_table(table, table.to_act.id, act, 0)
        if table.running and len(table.hand.moves) % 9:
            continue
        seat = PersonSeat(line_at(table, "0"), lobby=lobby, news="You have been moved to table 2.")
        shown = " ".join(row.plain for row in seat.frame())
        assert re.search(r"Level 1, \d+:\d\d left · you are 1st of 64 .* moved to table 2", shown)
        for key in "\nl    x":
            assert len(frame := seat.frame()) <= 24
            assert max(row.cell_len for row in frame) <= 80
            seat.press(key)
        assert seat.mode == "table"


def test_between_hands_the_screen_says_what_the_tournament_waits_for():
    table, lobby = dealt(2), SimpleNamespace(state=standings(2))
    _, table = decide_at_table(table, table.to_act.id, at_table.Act("complete 5", table.turn), 0)
    _, table = decide_at_table(table, table.to_act.id, at_table.Act("fold", table.turn), 0)
    line = line_at(table, "0")
    line.state.tournament = SimpleNamespace(table=1)
    for waiting in ("", "The players are on a break."):
        lobby.state.tables[0].waiting = waiting
        shown = " ".join(row.plain for row in PersonSeat(line, lobby=lobby).frame())
        assert (waiting or "The next hand is coming.") in shown
        assert ("next hand" in shown) != bool(waiting)


@pytest.mark.parametrize(
    ("places", "prize", "words"),
    [
        ((1, 2, 3), 1500, "You finished 1st of 3, and won 1,500 points."),
        ((2, 2, 1), 1, "You tied for 2nd of 3, and won 1 point."),
        ((3, 2, 1), 0, "You finished 3rd of 3."),
    ],
)
def test_a_place_in_words(places, prize, words):
    state = standings(3).model_copy(update={"status": "finished"})
    for entrant, place in zip(state.entrants, places, strict=True):
        entrant.place, entrant.prize = place, prize
    assert result_in_words(state, own_entry(state), places[0]) == words
