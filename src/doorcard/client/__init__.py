"""A seat at a table, or in a tournament, on another machine."""

from doorcard.client.address import AddressError, table_address, tournament_address
from doorcard.client.connection import Timing
from doorcard.client.errors import LineError
from doorcard.client.lines import Line, TournamentLine
from doorcard.client.tokens import kept_token
from doorcard.client.visitor import Visitor
from doorcard.protocol.tokens import new_token
from doorcard.table import RefusedError

__all__ = [
    "AddressError",
    "Line",
    "LineError",
    "RefusedError",
    "Timing",
    "TournamentLine",
    "Visitor",
    "kept_token",
    "new_token",
    "table_address",
    "tournament_address",
]
