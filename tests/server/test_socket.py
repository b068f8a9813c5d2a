import asyncio

import pytest

from doorcard.server import socket
from doorcard.table import RefusedError


class VanishedPage:
    async def accept(self):
        pass

    async def close(self, code, reason):
        self.closed_for = reason
        raise RuntimeError("The socket is closed.")


def visit(monkeypatch, error):
    async def connect(*_):
        raise error

    monkeypatch.setattr(socket, "server_of", lambda _: None)
    monkeypatch.setattr(socket, "_connect", connect)
    page = VanishedPage()
    asyncio.run(socket.table_socket(page, "table"))
    return page


def test_a_page_that_has_vanished_is_let_go(monkeypatch):
    assert visit(monkeypatch, RefusedError("No table.")).closed_for == "No table."


def test_a_fault_of_our_own_is_not_taken_for_a_page_that_has_vanished(monkeypatch):
    with pytest.raises(RuntimeError, match="changed size"):
        visit(monkeypatch, RuntimeError("dictionary changed size during iteration"))
