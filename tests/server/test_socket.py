import asyncio

import pytest

from doorcard.protocol.messages import VERSION
from doorcard.protocol.tokens import new_token
from doorcard.server.connection import accept
from doorcard.table import RefusedError


class VanishedPage:
    def __init__(self, **query):
        self.query_params, self.cookies = query, {"doorcard": new_token()}

    async def accept(self):
        pass

    async def close(self, code, reason):
        self.closed_for = reason
        raise RuntimeError("The socket is closed.")


def visit(error, protocol=VERSION):
    async def connect(_):
        raise error

    asyncio.run(accept(page := VanishedPage(protocol=protocol), connect))
    return page


def test_a_page_that_has_vanished_is_let_go():
    assert visit(RefusedError("No table.")).closed_for == "No table."


def test_a_fault_of_our_own_is_not_taken_for_a_page_that_has_vanished():
    with pytest.raises(RuntimeError, match="changed size"):
        visit(RuntimeError("dictionary changed size during iteration"))


@pytest.mark.parametrize("protocol", [None, "3"])
def test_a_client_of_another_version_is_told_what_to_do(protocol):
    reason = visit(AssertionError(), protocol).closed_for
    assert "Reload the page, or upgrade" in reason
    assert len(reason.encode()) <= 123, "the most that a close frame holds"
