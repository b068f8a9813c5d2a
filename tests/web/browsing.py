"""Chromium, and people using it."""

import re
import shutil

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
PLAIN_HOST = "cards.test"
# The headless shell comes first, as it opens a page with half the work.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)
expect.set_options(timeout=20_000)


def launch(playwright):
    # Every other name fails to resolve, so the browser can reach nothing but loopback.
    names = f"MAP {PLAIN_HOST} 127.0.0.1, MAP *.trycloudflare.com 127.0.0.1, MAP * ~NOTFOUND, "
    names += "EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2"
    flags = [
        f"--host-resolver-rules={names}",
        "--no-proxy-server",
        "--disable-quic",
        "--disable-gpu",
    ]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def open_page(browser, url, device=DESKTOP, token=None, prepare=lambda page: None, **options):
    context = browser.new_context(**device, **options)
    if token:
        context.add_cookies([{"name": "doorcard", "value": token, "url": url.split("/t/")[0]}])
    page = context.new_page()
    prepare(page)
    page.goto(url)
    return page


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Sit down")
    expect(page.get_by_label("Your name")).to_be_hidden()


def own_cards(page):
    cards = page.get_by_role("region", name="Your cards").get_by_role("img")
    expect(cards.first).to_be_visible()
    return cards.evaluate_all("cards => cards.map(card => card.ariaLabel)")


def stay_in(page):
    return page.get_by_role("button", name=re.compile("^(Check|Call|Bring in)"))


# A new button ignores presses for half a second, which adds up over whole hands.
SKIP_SHORT_WAITS = """() => {
    const later = setTimeout;
    window.setTimeout = (run, delay, ...rest) => later(run, delay <= 500 ? 0 : delay, ...rest);
}"""


def call_until(pages, done):
    """Everyone checks and calls until something is so."""
    for page in pages:
        page.evaluate(SKIP_SHORT_WAITS)
    for _ in range(3000):
        if done():
            return
        for page in pages:
            stay_in(page).evaluate_all("buttons => buttons[0]?.click()")
        pages[0].wait_for_timeout(40)
    raise AssertionError("the game did not get there")
