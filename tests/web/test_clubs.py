"""A club's first week, in real browsers."""

import re

from playwright.sync_api import expect

from tests.serving import eventually
from tests.web.browsing import PHONE, press

PLAIN_PHONE = PHONE | {"device_scale_factor": 1}  # a quarter of the pixels to draw


def impatient(page):
    """A club's pages ask for news every few seconds."""
    page.add_init_script(
        "const later = setTimeout; window.setTimeout = (run, ms) => later(run, ms / 5);"
    )


def test_a_club_from_its_start_to_a_member_coming_back_in_another_browser(visit, server):
    ann = visit(f"{server.url}/clubs/new", before=impatient)
    ann.get_by_label("Club name").fill("Thursday <i>Stud")
    ann.get_by_label("Your name").fill("Ann")
    press(ann, "Create club")
    expect(ann.get_by_role("heading", level=1)).to_have_text("Thursday <i>Stud")
    club = ann.url

    bob = visit(club, PLAIN_PHONE, before=impatient)
    bob.get_by_label("Your name").fill("Bob")
    press(bob, "Ask to join")
    expect(bob.get_by_text("You have asked to join")).to_be_visible()
    assert "Thursday" not in bob.content()
    press(ann, "New table")
    press(ann, "Create table")
    press(ann, "Sit down")
    press(ann, "1 asking to join")
    press(ann, "Let in")
    expect(ann.get_by_role("dialog")).to_be_hidden()
    press(bob, "Make my private link")
    link = bob.get_by_label("Private link", exact=True).input_value()
    press(bob, "Close")
    bob.get_by_role("link", name="Join").click()
    expect(bob.get_by_label("Your name")).to_have_value("Bob")
    press(bob, "Sit down")
    press(ann, "Start")
    second_hand = ann.get_by_text(re.compile("^Hand [2-9]")).first

    def fold_a_hand():
        for page in (ann, bob):
            moves = page.get_by_role("button", name=re.compile("^(Fold|Bring in)"))
            moves.evaluate_all("buttons => buttons.find((each) => !each.disabled)?.click()")
        return second_hand.is_visible()

    eventually(fold_a_hand)
    ann.goto(f"{ann.url}/summary")
    press(ann, "Give a chip a value")
    ann.get_by_label("Chip value").fill("$2")
    press(ann, "Save")
    expect(ann.get_by_text("A chip is worth $2.")).to_be_visible()
    ann.get_by_role("link", name="Thursday <i>Stud").click()
    standings = ann.get_by_role("table", name="Cash in $").get_by_role("rowheader")
    expect(standings).to_have_count(2)
    expect(ann.get_by_role("img", name="the running total")).to_be_visible()

    next_week = visit(club, PLAIN_PHONE)
    next_week.get_by_label("Your private link").fill(link)
    press(next_week, "Continue here")
    next_week.get_by_role("table").get_by_role("button", name="Bob").click()
    expect(next_week.get_by_role("dialog").get_by_role("link", name="Cash game")).to_be_visible()

    press(ann, "Manage Bob")
    press(ann, "Remove from the club")
    ann.get_by_role("button", name="Remove", exact=True).click()
    expect(standings).to_have_text(["Ann"])
    expect(bob.get_by_text(re.compile("no longer a member|only its members")).first).to_be_visible()

    last_week = {"club": club.rpartition("/")[2], "settings": {"name": "Cup", "games": ["razz"]}}
    ann.request.post(f"{server.url}/api/tournaments", data=last_week)
    press(ann, "New tournament")
    press(ann, "Create tournament")
    expect(ann.get_by_role("heading", name="Cup")).to_be_visible()
    expect(ann.get_by_role("main").get_by_text("Razz").first).to_be_visible()
