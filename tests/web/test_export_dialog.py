"""The export dialog says which hands other tools read."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import DESKTOP, PHONE

OPEN = """async (isHome) => {
    const script = document.querySelector("script[type=module]").src;
    const { openExport } = await import(script.replace(/js\\/.*/, "js/export.js"));
    openExport("Export this hand", "/unused", isHome);
}"""


@pytest.mark.parametrize(
    ("device", "is_home", "detail"),
    [(DESKTOP, False, "double bet"), (PHONE, True, "a different player opens")],
    ids=["casino", "home"],
)
def test_the_dialog_says_what_other_tools_read(server, visit, device, is_home, detail):
    page = visit(f"{server.url}/stats", device)
    page.evaluate(OPEN, is_home)
    dialog = page.get_by_role("dialog", name="Export this hand")
    expect(dialog).to_contain_text("Other tools read casino and online hands, but not home ones.")
    expect(dialog.get_by_text(detail)).to_be_in_viewport(ratio=1)
