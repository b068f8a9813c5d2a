"""The error that a table raises when it refuses a command."""


class RefusedError(ValueError):
    """A command that the table will not carry out. The message is fit to show the player."""
