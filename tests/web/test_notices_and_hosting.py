"""What the table page tells people, and how they get back a lost seat or role."""

import time

import pytest
from playwright.sync_api import expect

from doorcard import Stakes
from doorcard.table import Settings
from doorcard.table import commands as c
from tests.serving import Server
from tests.staging import Stage, new_visitor
from tests.web.browsing import PHONE, press
from tests.web.test_unintended_moves import NOTE_MOVES, centre, look_at


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("room") / "room.sqlite") as server:
        yield server


@pytest.fixture
def table(server):
    """Seats people by name. Gives the stage, their ids and tokens, and ``save() -> url``."""

    def table(*names, **settings):
        tokens, ids = zip(*(new_visitor(server.database) for _ in names), strict=True)
        stage = Stage(*ids, now=time.time() - 1000, **settings)
        for visitor, name in zip(ids, names, strict=True):
            stage.do(visitor, c.Rename(name))

        def save():
            stage.save(server.database, ids[0])
            return f"{server.url}/t/{ids[0]}"

        return stage, ids, tokens, save

    return table


def notices(page):
    return page.get_by_role("region", name="Notices")


def ask_for_seat(page, name):
    press(page, "Lost your seat?")
    press(page, f"I am {name}")


def test_someone_who_was_disconnected_is_told_once_and_no_card_is_covered(table, visit):
    stage, _, tokens, save = table("Ann", "Bob")
    stage.deal("As Ah 8c Ks Kh 2c")
    for move in ("complete 5", None):
        stage.now = stage.table.deadline
        stage.do(None, c.TimeOut())
        if move:
            stage.play(move)
    stage.host(c.Configure(Settings(stakes=Stakes(2, 4, 10, 20))))
    bob = visit(save(), PHONE, tokens[1])
    expect(notices(bob).locator("p")).to_contain_text(["ran out of time", "sat out", "to 10/20"])
    bob.wait_for_function(
        """() => document.querySelector("#notices").getBoundingClientRect().bottom
            <= document.querySelector(".stage").getBoundingClientRect().top + 1"""
    )
    press(bob, "Deal me in")
    expect(notices(bob)).not_to_contain_text("sat out")
    press(bob, "OK")
    expect(notices(bob)).to_be_hidden()
    bob.reload()
    expect(bob.locator(".you")).to_be_attached()
    expect(notices(bob)).to_be_hidden()


def test_the_role_is_passed_on_and_a_removed_player_is_told(table, visit):
    _, _, tokens, save = table("Ann", "Bob")
    url = save()
    ann, bob = (visit(url, token=token) for token in tokens)
    press(ann, "Menu")
    press(ann, "Make host: Bob")
    ann.get_by_role("button", name="Make host", exact=True).click()
    expect(notices(bob)).to_contain_text("You are the host now.")
    press(bob, "Menu")
    press(bob, "Remove Ann")
    bob.get_by_role("button", name="Remove", exact=True).click()
    expect(notices(ann)).to_contain_text("You were removed from the table")


def test_a_refused_request_closes_and_says_why_and_a_namesake_can_chat(table, visit):
    stage, _, tokens, save = table("Ann", "Bob", clock=0)
    stage.deal("As Ah 8c Ks Kh 2c")
    url = save()
    ann, new = visit(url, token=tokens[0]), visit(url)
    expect(notices(ann)).to_contain_text("It is Bob's turn, and they are away.")
    ask_for_seat(new, "Bob")
    press(ann, "Refuse")
    expect(notices(new)).to_contain_text("You were not given Bob's seat: the host refused.")
    ask_for_seat(new, "Bob")
    expect(notices(ann)).to_contain_text("A new browser says it is Bob")
    bob = visit(url, token=tokens[1])
    expect(notices(new)).to_contain_text("Bob came back")
    bob.close()
    expect(notices(ann)).to_contain_text("they are away")
    press(ann, "Sit them out")
    expect(ann.locator(".story")).to_contain_text("Bob brings")

    new.evaluate("localStorage.setItem('name', 'Ann')")
    for page in (ann, new):
        page.get_by_role("button", name="Chat").last.click()
    new.get_by_role("textbox", name="Message").fill("Hello")
    new.keyboard.press("Enter")
    expect(ann.get_by_role("log", name="Messages")).to_have_text("Ann (watching) Hello")


def test_a_double_click_answers_only_one_of_two_requests(table, visit):
    _, _, tokens, save = table("Ann", "Bob", "Cat")
    url = save()
    ann = visit(url, token=tokens[0], before=lambda page: page.add_init_script(NOTE_MOVES))
    for name in ("Bob", "Cat"):
        ask_for_seat(new := visit(url), name)
        expect(notices(new)).to_contain_text("The host has been asked.")
    give = ann.get_by_role("button", name="Give the seat")
    look_at(ann, give)
    give.click()
    expect(notices(ann)).to_contain_text("says it is Cat")
    ann.mouse.click(*centre(give))
    refuse = ann.get_by_role("button", name="Refuse")
    look_at(ann, refuse)
    refuse.click()
    expect(notices(new)).to_contain_text("the host refused")


def test_among_bots_a_lost_seat_can_be_asked_for_and_the_rooms_owner_has_it_at_once(
    server, table, visit
):
    stage, _, _, save = table("Ann")
    stage.host(*[c.AddBot("novice")] * 5).deal("As Ah 2c")
    url = save()
    stranger = visit(url)
    ask_for_seat(stranger, "Ann")
    expect(stranger.get_by_text("the seat is yours within 90 seconds")).to_be_visible()
    owner = visit(server.url)
    with owner.expect_response("**/api/owner"):
        owner.goto("about:blank")
        owner.goto(server.launch_url)
    owner.goto(url)
    ask_for_seat(owner, "Ann")
    expect(notices(owner)).to_contain_text("You have Ann's seat and chips.")
    expect(notices(stranger)).to_contain_text("it went to someone else")
    press(owner, "Menu")
    expect(owner.get_by_role("button", name="End game")).to_be_visible()


def test_a_fresh_continue_link_works_in_a_tab_that_tried_a_spent_one(server, table, visit):
    _, ids, tokens, save = table("Ann")
    ann = visit(save(), token=tokens[0])
    spent, fresh = (
        ann.request.post(f"{server.url}/api/handover", data={"table": ids[0]}).json()["url"]
        for _ in range(2)
    )
    phone = visit(spent, PHONE)
    press(phone, "Continue here")
    expect(phone.get_by_role("alert")).to_contain_text("used or has expired")
    phone.goto(fresh)
    press(phone, "Continue here")
    expect(phone.locator(".you .plate")).to_contain_text("Ann")


class Network:
    """Stands between a page and its table, and can refuse its commands or cut it off."""

    is_cut = refuses = False

    def __call__(self, page):
        page.route_web_socket("**/socket?*", self.connect)

    def connect(self, socket):
        self.socket = socket
        if self.is_cut:
            return
        server = socket.connect_to_server()
        socket.on_message(
            lambda text: server.send(text.replace('"lock"', '"no"') if self.refuses else text)
        )


def test_the_lock_box_shows_what_the_table_says_after_a_refusal_or_a_cut(table, visit):
    _, _, tokens, save = table("Ann")
    ann = visit(save(), token=tokens[0], before=(network := Network()))
    expect(ann.locator(".you")).to_be_attached()
    press(ann, "Menu")
    box = ann.get_by_label("Lock the table")
    network.refuses = True
    box.click()
    expect(ann.get_by_role("alert")).to_be_visible()
    expect(box).not_to_be_checked()

    network.refuses, network.is_cut = False, True
    network.socket.close()
    expect(ann.get_by_role("dialog")).to_contain_text("Reconnecting")
    box.click()
    expect(box).not_to_be_checked()
    network.is_cut = False
    network.socket.close()
    expect(box).to_be_checked()
    expect(ann.get_by_role("dialog")).not_to_contain_text("Reconnecting")
