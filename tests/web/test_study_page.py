"""The Study page says what is true, on a phone."""

from contextlib import closing

from playwright.sync_api import expect

from doorcard.store import Database
from doorcard.store.schema import events
from tests.friends import PALS
from tests.history.test_sites import STARS, TILT
from tests.staging import new_visitor
from tests.store.test_damage import change, evening, with_fields
from tests.web.browsing import PHONE, press


def drop_folder(page, folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    mouse = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def test_importing_switching_units_claiming_deleting_and_failing(server, visit, tmp_path_factory):
    page = visit(f"{server.url}/stats", PHONE, timezone_id="Etc/GMT+12", locale="en-US")
    expect(page.get_by_text("No hands of yours match")).to_be_visible()
    skipped = {
        "notes.txt": "Fold more.",
        "empty.txt": "",
        "me.png": "x",
        "big.txt": "x" * 8_000_001,
    }
    histories = {"friday.txt": STARS + STARS + TILT + PALS}
    drop_folder(page, tmp_path_factory.mktemp("drop"), histories | skipped)
    report = page.locator("#report")
    for words in ("Added: 3.", "1 hand played by Pal", *skipped):
        expect(report).to_contain_text(words)
    expect(page.locator("#units")).to_contain_text("Showing 1 of your 2 hands")
    expect(report).to_be_in_viewport(ratio=1)

    press(page, "I am Pal")
    expect(page.locator("#units")).to_contain_text(
        "Showing 2 of your 3 hands: those played for EUR"
    )
    expect(page.get_by_role("heading", name="Jan 1, 2026")).to_be_visible()
    page.get_by_label("To", exact=True).fill("2026-01-01")
    expect(page.locator("#figures")).to_contain_text("EUR, over 2 hands")
    page.get_by_label("To", exact=True).fill("")
    page.get_by_role("checkbox").first.check()
    press(page, "Delete 1 hand")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("#figures")).to_contain_text("EUR, over 1 hand")
    press(page, "Delete all in this list")
    page.get_by_role("dialog", name="Delete 1 hand?").get_by_role("button", name="Delete").click()
    expect(page.locator("#units")).to_be_empty()
    expect(page.get_by_role("checkbox")).to_have_count(1)

    page.route("**/api/stats*", lambda route: route.abort())
    page.get_by_label("Game", exact=True).select_option("razz")
    expect(page.get_by_text("The room cannot be reached")).to_be_in_viewport()
    for part in ("#figures", "#lists"):
        expect(page.locator(part)).to_be_empty()
    page.unroute("**/api/stats*")
    press(page, "Try again")
    expect(page.locator("#failure")).to_be_empty()


def test_the_page_says_when_a_table_is_left_out(server, database, visit):
    token, visitor = new_visitor(database)
    for name in ("damaged", "sound"):
        evening(visitor).save(database, name)
    with closing(Database.open(database)) as opened:
        illegal = with_fields(action="raise 999")
        change(opened, events, "body", illegal, table_id="damaged", kind="Acted")
    page = visit(f"{server.url}/stats", PHONE, token)
    expect(page.get_by_role("alert")).to_contain_text("from 1 of your tables are left out")
    expect(page.locator("#figures")).to_contain_text("over 1 hand")
