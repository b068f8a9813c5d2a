"""A hosted room, in real browsers."""

from playwright.sync_api import expect

from tests.server.visiting import Visitor
from tests.serving import Server
from tests.web.browsing import PHONE, own_cards, press, sit, stay_in


def test_the_password_is_asked_for_once(visit, database):
    with Server(database, DOORCARD_PASSWORD="open sesame") as server:
        page = visit(server.url, PHONE)
        press(page, "Play now")
        page.get_by_label("Password", exact=True).fill("open barley")
        press(page, "Continue")
        expect(page.get_by_role("alert")).to_have_text("That is not the room's password.")
        page.keyboard.type("open sesame\n")
        assert len(own_cards(page)) >= 3
        page.goto(server.url)
        press(page, "New table")
        press(page, "Create table")
        sit(page, "Ann")


def test_a_move_made_while_the_database_is_down_goes_through_when_it_is_back(
    visit, postgres, tmp_path
):
    with Server(postgres.new_database(), output=tmp_path / "log") as server:
        robot = Visitor(server.url)
        table = robot.new_table(rules="online")
        robot.join(table).send("sit", name="Robot", bot=True)
        page = visit(f"{server.url}/t/{table}")
        sit(page, "Ann")
        expect(page.get_by_text("bot", exact=True).first).to_be_visible()
        robot.send("run", step="start")
        state = robot.until(lambda state: state["hand"]).state
        if state["hand"]["choices"]:
            robot.send("act", action="complete 5", turn=state["turn"])
        expect(stay_in(page)).to_be_visible()
        postgres.stop()
        try:
            stay_in(page).click()
            expect(page.get_by_text("the database is not answering").first).to_be_visible()
        finally:
            postgres.start()
        expect(page.get_by_text("the database is not answering")).to_have_count(0)
        robot.join(table).until(lambda state: state["hand"]["seats"][1]["last_action"])
