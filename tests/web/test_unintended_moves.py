"""Nobody makes a move that they did not mean."""

import re

import pytest
from playwright.sync_api import expect

from tests.serving import Server
from tests.web.browsing import press
from tests.web.test_playing import staged

# Notes each move that the page sends. The page's clock stands still until a test moves it, so
# "too soon" does not depend on the speed of the machine.
NOTE_MOVES = """window.moves = [];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        moves.push(...(text.match(/(?<="action":")[^"]+/) ?? []));
        send.call(this, text);
    };
    const [later, timers] = [setTimeout, new Map()];
    window.setTimeout = (run, delay) => {
        const id = later(() => {}, 0);
        timers.set(id, { run, delay });
        return id;
    };
    window.pause = 0;
    const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    Object.defineProperty(Event.prototype, "timeStamp", {
        get() { return stamp.call(this) + pause; },
    });
    window.clearTimeout = (id) => timers.delete(id);
    window.aSecondPasses = async () => {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        for (const [id, { run, delay }] of [...timers])
            if (delay <= 1000 && timers.delete(id)) run();
    };"""


@pytest.fixture
def players(database, visit):
    """Ann has brought in and waits; Bob is to act."""
    tokens = staged(database, people=2, actions="bring-in 2")
    with Server(database, pace=10) as server:
        url = f"{server.url}/t/staged"
        ann = visit(url, token=tokens[0], before=lambda page: page.add_init_script(NOTE_MOVES))
        look_at(ann, ann.get_by_label("Check in turn"))
        yield ann, visit(url, token=tokens[1])


def look_at(page, control):
    expect(control).to_be_visible()
    page.evaluate("aSecondPasses()")
    expect(control).to_be_enabled()


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}")).first


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_typing(page):
    """A pause in typing is measured on the keys' own time stamps."""
    page.evaluate("pause += 3100")


def moves(page):
    page.evaluate("aSecondPasses()")
    return page.evaluate("moves")


def test_a_press_counts_only_for_a_button_that_has_been_seen(players):
    ann, bob = players
    press(bob, "Complete to 5")
    call = button(ann, "Call 3")
    expect(call).to_be_disabled()
    ann.mouse.click(*centre(call))
    ann.keyboard.press("c")
    call.focus()
    ann.mouse.down()
    assert moves(ann) == []
    expect(call).to_be_enabled()
    ann.mouse.up()  # It went down too soon.
    assert moves(ann) == []

    def come_back_to_the_tab():
        ann.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def close_a_dialog():
        press(ann, "Menu")
        press(ann, "Close")

    def turn_the_screen():
        ann.set_viewport_size({"width": 720, "height": 1280})

    for uncover in (come_back_to_the_tab, close_a_dialog, turn_the_screen):
        uncover()
        expect(call).to_be_disabled()
        ann.mouse.click(*centre(call))
        assert moves(ann) == []

    call.focus()
    ann.keyboard.down("Enter")
    assert moves(ann) == ["call 3"]
    ahead = ann.get_by_label("Check in turn")
    expect(ann.locator(".story")).to_contain_text("Fourth street")
    look_at(ann, ahead)
    press(bob, "Bet 5")
    look_at(ann, button(ann, "Call 5"))
    button(ann, "Call 5").focus()
    ann.keyboard.down("Enter")  # Still held from the last turn.
    assert moves(ann) == ["call 3"]


def test_the_buttons_between_hands_wait_to_be_seen_too(players):
    ann, bob = players
    press(bob, "Fold")
    show = button(ann, "Show my cards")
    expect(show).to_be_disabled()
    ann.mouse.click(*centre(show))
    look_at(ann, show)
    expect(bob.get_by_role("img", name="ace of spades")).to_have_count(0)
    show.click()
    expect(bob.get_by_role("img", name="ace of spades")).to_be_visible()


def test_typing_never_bets_and_a_lone_key_does(players):
    ann, bob = players
    press(bob, "Complete to 5")
    look_at(ann, button(ann, "Raise"))
    message = ann.get_by_role("textbox", name="Message")
    ann.get_by_role("button", name="Chat").last.click()
    ann.keyboard.type("brb")
    press(ann, "Send")
    expect(ann.get_by_role("log", name="Messages")).to_contain_text("brb")
    ann.locator(".stage").click()
    ann.keyboard.press("r")
    expect(message).to_have_value("r")
    assert moves(ann) == []

    ann.keyboard.press("Escape")
    expect(message).to_be_hidden()
    button(ann, "Fold").focus()
    stop_typing(ann)
    ann.keyboard.type("call for coffee\n")
    assert moves(ann) == []
    stop_typing(ann)
    ann.keyboard.press("r")
    assert moves(ann) == ["raise 10"]


def test_a_slow_typist_makes_no_move_after_closing_the_chat_or_within_a_word(players):
    ann, bob = players
    press(bob, "Complete to 5")
    look_at(ann, button(ann, "Raise"))

    def type_slowly(word):
        for letter in word:
            ann.keyboard.press(letter)
            assert moves(ann) == []
            ann.evaluate("pause += 1500")

    ann.get_by_role("button", name="Chat").last.click()
    ann.get_by_role("button", name="Hand", exact=True).click()
    type_slowly("rofl")
    stop_typing(ann)
    type_slowly("our deck")
    stop_typing(ann)
    ann.keyboard.press("c")
    assert moves(ann) == ["call 3"]
