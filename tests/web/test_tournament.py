"""A tournament in the browser, from the form to the results."""

import re

from playwright.sync_api import expect

from tests.web.browsing import PHONE, call_until, own_cards, press


class Network:
    """Stands between pages and the tournament's socket, and can cut them off from it."""

    def __init__(self):
        self.is_cut, self.sockets = False, []

    def __call__(self, page):
        page.route_web_socket("**/tournaments/*/socket?*", self.connect)

    def connect(self, socket):
        self.sockets.append(socket)
        if not self.is_cut:
            socket.connect_to_server()

    def switch(self, is_cut):
        self.is_cut, open_sockets, self.sockets = is_cut, self.sockets, []
        for socket in open_sockets:
            socket.close()


def create(host):
    """Two seats a table and 100 chips each, so that a bring-in and a call put a player all-in."""
    press(host, "New tournament")
    host.get_by_label("Tournament name").fill("<b>Friday</b>")
    host.get_by_label("Starting chips").fill("100.5")
    expect(host.get_by_text("Starting chips needs a whole number from 100")).to_be_visible()
    host.get_by_label("Starting chips").fill("100")
    host.get_by_label("Seats at a table").select_option("2")
    host.get_by_label("Turn clock").select_option("120")
    host.get_by_label("Split, in %").fill("70 / 20")
    expect(host.get_by_text("must add up to 100 percent, not 90")).to_be_visible()
    host.get_by_label("Split, in %").fill("70 / 30")
    expect(host.get_by_text("With 8 players: 1st 560 · 2nd 240")).to_be_visible()
    press(host, "Edit the schedule")
    host.get_by_role("button", name="Remove level").evaluate(
        "button => { while (!button.hidden) button.click(); }"
    )
    host.get_by_label("Level 1: small bet").fill("100")
    expect(host.get_by_label("Level 1: ante")).to_have_value("20")
    host.get_by_label("Level 1: ante").fill("70")
    press(host, "Create tournament")
    host.wait_for_url("**/tournament/*")
    return host.url


def test_three_friends_play_to_a_winner_and_find_the_final_table_after_an_outage(server, visit):
    network = Network()
    host = visit(server.url, before=network, reduced_motion="reduce")
    lobby = create(host)
    pages = [host, *(visit(lobby, PHONE, before=network, reduced_motion="reduce") for _ in "BC")]
    for page, name in zip(pages, ("Ann", "Bob", "Cy"), strict=True):
        expect(page.get_by_role("heading", name="<b>Friday</b>")).to_be_visible()
        page.get_by_label("Your name").fill(name)
        press(page, "Register")
    expect(host.get_by_text("3 players registered")).to_be_visible()
    press(host, "Start")
    for page in pages:
        strip = page.get_by_role("button", name=re.compile("^Standings:"))
        expect(strip).to_contain_text(re.compile(r"\d:\d\d .*Left 3 of 3 Average 100 .* 210 pts"))

    def state(page):
        return page.request.get(lobby.replace("/tournament/", "/api/tournaments/")).json()

    tables = [page.url for page in pages]
    pair = [page for page in pages if tables.count(page.url) == 2]
    network.switch(is_cut=True)
    expect(host.get_by_text("Reconnecting")).to_be_visible()
    call_until(pair, lambda: len(state(host)["tables"]) == 1)
    assert [page.url for page in pages] == tables
    network.switch(is_cut=False)

    final_table = f"{server.url}/t/{state(host)['tables'][0]['id']}"
    finalists = [page for page in pages if state(page)["your_table"]]
    for page in pages:
        expect(page).to_have_url(final_table)
        if page in finalists:
            expect(page.locator("table-seat:not(.folded) .plate:visible")).to_have_count(2)
            assert len(own_cards(page)) == 3
        else:
            expect(page.get_by_role("dialog")).to_contain_text("You finished 3rd of 3")

    call_until(finalists, lambda: state(host)["status"] == "finished")
    endings = [
        page.locator("action-bar").get_by_text(re.compile("^You (won|finished)")).inner_text()
        for page in finalists
    ]
    assert sorted(endings) == [
        "You finished 2nd of 3 and won 90 points.",
        "You won the tournament and 210 points!",
    ]
    host.go_back()
    host.get_by_role("link", name="<b>Friday</b>").click()
    expect(host.locator("[data-pane=Players] tbody tr")).to_have_text(
        [re.compile("^1st.*210 points$"), re.compile("^2nd.*90 points$"), re.compile("^3rd")]
    )
    press(host, "Export my hands")
    with host.expect_download() as saved:
        press(host, "PokerStars-style text")
    assert "Tournament #" in saved.value.path().read_text()
