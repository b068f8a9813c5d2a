"""A refusal that is nobody's fault."""

from doorcard.table import RefusedError


class TryLaterError(RefusedError):
    """The same request may well succeed in a moment, or at another server."""
