import socket

import pytest
from playwright.sync_api import sync_playwright

from tests.serving import Server
from tests.web.browsing import CHROMIUM, DESKTOP, launch, open_page


def need(found, what):
    if not found:
        pytest.skip(f"{what} is not installed")


@pytest.fixture(scope="module")
def browser():
    need(CHROMIUM, "Chromium")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. A script error or a policy violation fails the test."""
    errors = []

    def on_console(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def visit(url, device=DESKTOP, token=None, before=lambda page: None, **options):
        def prepare(page):
            page.on("pageerror", errors.append)
            page.on("console", on_console)
            before(page)

        return open_page(browser, url, device, token, prepare, **options)

    yield visit
    for context in browser.contexts:
        context.close()
    assert errors == []


@pytest.fixture
def database(tmp_path):
    return tmp_path / "room.sqlite"


@pytest.fixture
def server(browser, database):
    with Server(database) as server:
        yield server


@pytest.fixture
def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
