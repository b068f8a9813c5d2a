"""Chromium, and people using it."""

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
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
expect.set_options(timeout=20_000)


def launch(playwright):
    # Every other name fails to resolve, so the browser can reach nothing but loopback.
    names = f"MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2"
    flags = [f"--host-resolver-rules={names}", "--no-proxy-server", "--disable-quic"]
    return playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


def open_page(browser, url, device=DESKTOP, token=None, **options):
    context = browser.new_context(**device, **options)
    if token:
        context.add_cookies([{"name": "doorcard", "value": token, "url": url.split("/t/")[0]}])
    page = context.new_page()
    page.goto(url)
    return page
