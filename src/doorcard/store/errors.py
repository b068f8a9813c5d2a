"""How the store fails."""


class StoreError(Exception):
    """The database could not do what was asked. The message is fit to show a visitor."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.detail = detail or cause
        """For the host: it may name the database's address, but never a password or a row."""


class DuplicateError(StoreError):
    """A unique key refused a row, and nothing was changed."""


class OutdatedError(StoreError):
    """The log holds an event, a field or a value that only a newer Doorcard knows."""


class DamagedError(StoreError):
    """The log holds something that no version of Doorcard would have written."""
