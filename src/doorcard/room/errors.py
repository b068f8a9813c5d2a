"""A refusal that is nobody's fault."""

from doorcard.table import RefusedError


class TryLaterError(RefusedError):
    """The same request may well succeed in a moment, or at another server."""


def cannot_serve(cause: object = "the database is not answering") -> str:
    return f"Reconnecting, as {cause}. Your seat and cards are kept."
