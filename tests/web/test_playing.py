"""People playing in real browsers."""

import re
import time

from playwright.sync_api import expect
from pydantic_core import to_json

from doorcard.protocol.changes import Rebuilder
from doorcard.table import commands
from tests.room.auditor import Audit, cards_in
from tests.serving import NETWORK, Server
from tests.staging import Stage, new_visitor
from tests.web.browsing import PHONE, PLAIN_HOST, call_until, own_cards, press, sit, stay_in

CARDS = ["As Ah 2c", "Ks Kh 8c", "Qs Qh 9d"]


class Wiretap:
    """Everything that the server sends to one page."""

    def __call__(self, page):
        self.frames, self.responses, self.rebuilder = [], [], Rebuilder()
        page.on("websocket", lambda socket: socket.on("framereceived", self.hear))
        page.on("response", lambda response: self.responses.append(response))

    def hear(self, frame):
        """As the whole message, which has all that the frame has."""
        self.frames.append(to_json(self.rebuilder.read(frame)).decode())

    def has_seen(self, text):
        return any(text in frame for frame in self.frames)


def staged(database, people=3, actions=None, **settings):
    """A table whose first hand is dealt, and the tokens of its players."""
    tokens, visitors = zip(*(new_visitor(database) for _ in range(people)), strict=True)
    stage = Stage(*visitors, now=time.time(), **settings)
    for visitor, name in zip(visitors, ("Ann", "Bob", "Cat"), strict=False):
        stage.do(visitor, commands.Rename(name))
    stage.deal(f"{' '.join(CARDS[:people])} 2d 3h 4s")
    (stage.play(actions) if actions else stage).save(database)
    return tokens


def test_two_friends_and_bots_play_to_showdowns_and_no_hidden_card_is_sent(server, visit):
    taps = [Wiretap() for _ in range(3)]
    host = visit(server.url, before=taps[0])
    press(host, "New table")
    host.get_by_label("Seats").select_option("4")
    press(host, "Create table")
    sit(host, "Ann")
    taps[0].responses.clear()  # the front page's are gone with it, and came before any deal
    guest, watcher = visit(host.url, PHONE, before=taps[1]), visit(host.url, before=taps[2])
    sit(guest, "Bob")
    press(host, "Fill with bots")
    expect(host.locator("table-seat:not(.vacant)")).to_have_count(4)
    press(host, "Start")
    call_until([host, guest], lambda: taps[2].has_seen('"number":3'))
    assert all(tap.has_seen('"kind":"shown"') for tap in taps)
    for page in (host, guest, watcher):
        press(page, "Menu")
        page.get_by_role("dialog").get_by_role("button", name="Earlier hands").click()
        expect(page.get_by_text("Hand 2 · Seven Card Stud")).to_be_visible()

    heard = [(list(tap.frames), list(tap.responses)) for tap in taps]
    audit = Audit(server.database, host.url.rpartition("/")[2])
    for frames, responses in heard:
        visitor = re.search(r'"you":"(\w+)"', frames[0])[1]
        for frame in frames:
            audit.check_message(visitor, frame)
        for response in responses:
            if "/api/" in response.url:
                audit.check_message(visitor, response.text())
            elif "/static/" not in response.url:
                assert not cards_in(response.text())
    assert '"error"' not in server.output.read_text()
    assert not cards_in(server.output.read_text())


def test_play_now_deals_in_one_click_and_a_hand_is_played_by_keyboard(server, visit):
    page = visit(server.url)
    page.get_by_label("Whom to play now").select_option("expert")
    press(page, "Play now")
    expect(page.get_by_title("expert")).to_have_count(5)
    expect(page).to_have_title(re.compile("Your turn"))
    assert len(own_cards(page)) == 3
    told = page.locator("#told")
    expect(told).to_contain_text(re.compile(r"You get \w+ of \w+ down.*Your turn\. You hold", re.S))
    for _ in range(2000):
        if re.search(r"wins? \d", told.text_content()):
            break
        page.keyboard.press("c")
        page.wait_for_timeout(40)
    expect(told).to_contain_text(re.compile(r"wins? \d|split \d"))
    page.goto(server.url)
    expect(page.get_by_role("link", name="Seven Card Stud 5/10")).to_be_visible()


def test_a_reload_and_a_killed_server_both_come_back_to_the_same_cards(database, visit):
    tokens = staged(database, actions="complete 5")
    with Server(database) as server:
        ann, bob, cat = (visit(f"{server.url}/t/staged", token=token) for token in tokens)
        press(bob, "Raise to 10")
        expect(ann.locator(".pot b")).to_have_text("Pot 18")
        bob.reload()
        assert own_cards(bob) == ["king of spades", "king of hearts", "eight of clubs"]
        server.kill()
        expect(ann.get_by_text("Reconnecting")).to_be_visible()
        server.start()
        expect(ann.get_by_text("Reconnecting")).to_be_hidden()
        press(cat, "Fold")
        press(ann, "Call 5")
        expect(bob.locator(".pot b")).to_have_text("Pot 23")
        assert own_cards(ann) == [
            "ace of spades",
            "ace of hearts",
            "two of clubs",
            "two of diamonds",
        ]


def test_a_double_click_and_a_second_tab_act_once(database, visit):
    tokens = staged(database, people=2, actions="bring-in 2")
    with Server(database) as server:
        bob, other_tab = (visit(f"{server.url}/t/staged", token=tokens[1]) for _ in range(2))
        expect(stay_in(other_tab)).to_have_text(re.compile("Call 2"))
        # Bob's call ends third street, and he is the first to act on fourth.
        stay_in(bob).dblclick(delay=60)
        expect(stay_in(other_tab)).to_have_text(re.compile("Check"))
        expect(stay_in(bob)).to_be_enabled()
        assert Audit(database, "staged").kinds["Acted"] == 2


def test_a_call_chosen_ahead_is_made_at_its_price_and_dropped_at_another(database, visit):
    tokens = staged(database, actions="bring-in 2")
    with Server(database) as server:
        ann, bob, cat = (visit(f"{server.url}/t/staged", token=token) for token in tokens)
        cat.get_by_label("Call 2 in turn").check()
        press(bob, "Complete to 5")
        press(cat, "Call 5")
        press(ann, "Call 3")
        # Ann has paired her door card, and Cat's nine opens.
        expect(cat.get_by_role("button", name="Bet")).to_have_text(
            [re.compile("Bet 5"), re.compile("Bet 10")]
        )
        ann.get_by_label("Check/fold").check()
        press(cat, "Bet 10")
        expect(cat.locator(".story")).to_contain_text("Ann folds")
        press(bob, "Raise to 20")
        press(cat, "Call 10")
        bob.get_by_label("Check in turn").check()
        press(cat, "Check")
        expect(ann.locator(".story")).to_contain_text("Sixth street")


def test_on_plain_http_the_link_is_copied_and_a_hand_is_played(database, visit, unused_port):
    public = f"http://{PLAIN_HOST}:{unused_port}"
    with Server(database, "--public-url", public, "--trust-guests", port=unused_port):
        page = visit(public, PHONE)
        press(page, "Play now")
        expect(stay_in(page)).to_be_visible()
        assert page.evaluate("[isSecureContext, !!navigator.clipboard]") == [False, False]
        press(page, "Invite")
        press(page, "Copy link")
        press(page, "Close")
        press(page, "Chat")
        page.get_by_role("textbox", name="Message").press("ControlOrMeta+v")
        expect(page.get_by_role("textbox", name="Message")).to_have_value(page.url)
        call_until([page], lambda: "Hand 2" in page.locator("h1").text_content())


def test_the_owner_opens_the_room_and_moves_to_a_phone(server, visit):
    owner = visit(server.launch_url)
    press(owner, "Play now")
    expect(stay_in(owner)).to_be_visible()
    press(owner, "Invite")
    qr = owner.get_by_role("img", name="QR code").get_attribute("src")
    press(owner, "Open to my network")
    expect(owner.get_by_role("textbox", name="Invitation link")).to_have_value(re.compile(NETWORK))
    assert owner.get_by_role("img", name="QR code").get_attribute("src") != qr
    owner.keyboard.press("Escape")
    press(owner, "Menu")
    press(owner, "Continue on another device")
    phone = visit(owner.get_by_role("textbox", name="Private link").input_value(), PHONE)
    press(phone, "Continue here")
    owner.keyboard.press("Escape")
    assert own_cards(phone) == own_cards(owner)


def test_the_host_gives_an_absent_players_seat_to_a_new_browser(database, visit):
    tokens = staged(database, people=2, actions="bring-in 2")
    with Server(database, pace=10) as server:
        host, new = (
            visit(f"{server.url}/t/staged", token=tokens[0]),
            visit(f"{server.url}/t/staged"),
        )
        expect(host.locator(".you")).to_be_attached()
        press(new, "Lost your seat?")
        press(new, "I am Bob")
        press(host, "Give the seat")
        expect(new.locator(".you .plate")).to_contain_text("Bob299")
        expect(new.get_by_role("img", name="king of spades")).to_have_count(0)
        press(host, "Show my cards")
        expect(new.get_by_role("img", name="ace of spades")).to_be_visible()


def test_the_host_runs_the_table_and_names_and_chat_stay_text(database, visit):
    tokens = staged(database, people=2, actions="complete 5, fold")
    with Server(database, pace=10) as server:
        host, guest = (
            visit(f"{server.url}/t/staged", token=tokens[0]),
            visit(f"{server.url}/t/staged"),
        )
        sit(guest, "<img src=x>")
        for page in (guest, host):
            page.get_by_role("button", name="Chat").last.click()
        guest.get_by_role("textbox", name="Message").fill("<b>fold</b> &amp;")
        guest.keyboard.press("Enter")
        expect(host.get_by_role("log", name="Messages")).to_have_text(
            "<img src=x> <b>fold</b> &amp;"
        )
        press(host, "Menu")
        press(host, "Game and stakes")
        host.get_by_label("Game", exact=True).select_option("razz")
        host.get_by_text("House rules").click()
        host.get_by_label("Keep a grid").uncheck()
        press(host, "Save")
        expect(guest.locator("#up-next")).to_contain_text("Next: Razz")
        expect(guest.get_by_text("Cards seen")).to_be_hidden()
        press(host, "Menu")
        press(host, "Remove <img src=x>")
        host.get_by_role("button", name="Remove", exact=True).click()
        expect(guest.get_by_text("The host has removed you")).to_be_visible()
        press(host, "Menu")
        press(host, "End game")
        host.get_by_role("dialog", name="End the game?").get_by_role(
            "button", name="End game"
        ).click()
        press(host, "See the ledger")
        expect(host.get_by_role("dialog").locator("tfoot td")).to_have_text(["900", "0"])


def test_an_all_in_shows_each_players_chances(database, visit):
    tokens = staged(database, people=2, actions="complete 5, call 5", chips=6)
    with Server(database, pace=10) as server:
        page = visit(f"{server.url}/t/staged", PHONE, tokens[0])
        percent = re.compile(r"^\d+\.\d%$")
        expect(page.locator(".chance")).to_have_text([percent, percent], timeout=70_000)
        shares = page.locator(".chance").all_text_contents()
        assert round(sum(float(share[:-1]) for share in shares)) == 100


def test_the_clock_rings_runs_out_and_checks_for_the_player(database, visit):
    (ann_token, ann), (_, bob) = new_visitor(database), new_visitor(database)
    stage = Stage(ann, bob, clock=5).deal("As Ah 2c Ks Kh 8c Ad 3h")
    stage.now += 35  # spends the whole time bank
    stage.play("bring-in 2, call 2").save(database)
    with Server(database) as server:
        page = visit(f"{server.url}/t/staged", token=ann_token)
        expect(page.locator(".you .avatar[data-clock]")).to_be_visible()
        expect(page.locator(".story")).to_contain_text("You check")


def test_a_turn_sounds_unless_muted(database, visit):
    tokens = staged(database, people=2, actions="bring-in 2")
    count_notes = """const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (...args) {
            const { dataset } = document.body;
            if (this.frequency.value === 660) dataset.turns = +(dataset.turns ?? 0) + 1;
            start.apply(this, args);
        };"""
    with Server(database) as server:
        url = f"{server.url}/t/staged"
        ann = visit(url, token=tokens[0], before=lambda page: page.add_init_script(count_notes))
        bob = visit(url, token=tokens[1])
        press(ann, "Ledger")  # a browser allows sound only after a click
        press(bob, "Complete to 5")
        expect(ann.locator("body")).to_have_attribute("data-turns", "1")
        press(ann, "Mute")
        press(ann, "Raise to 10")
        press(bob, "Raise to 15")
        expect(stay_in(ann)).to_have_text(re.compile("Call 5"))
        expect(ann.locator("body")).to_have_attribute("data-turns", "1")
