"""Makes the README's pictures: python -m scripts.screenshots [FOLDER]"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.serving import Server
from tests.staging import full_table, new_visitor
from tests.web.browsing import DESKTOP, PHONE, launch, open_page


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        database = Path(scratch, "room.sqlite")
        token, visitor = new_visitor(database)
        full_table(visitor).save(database, "turn")
        full_table(visitor).call_to(8).save(database, "showdown")
        browser = launch(playwright)
        with Server(database, pace=10) as server:
            for table, size, device in (("turn", "desktop", DESKTOP), ("showdown", "phone", PHONE)):
                page = open_page(browser, f"{server.url}/t/{table}", device, token)
                page.get_by_role("region", name="Your cards").wait_for()
                page.wait_for_timeout(500)
                page.screenshot(path=folder / f"{size}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "docs/pictures"))
