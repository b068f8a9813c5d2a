"""A refusal that comes from the server's state, and not from the request."""

from doorcard.table import RefusedError


class TryLaterError(RefusedError):
    """The same request may well succeed in a moment, or at another server."""


def cannot_serve(cause: object = "the database is not answering") -> str:
    return f"Reconnecting, as {cause}. Your seat and cards are kept."
