"""A table's one kind of no."""


class RefusedError(ValueError):
    """A command that the table will not carry out. The message is fit to show the player."""
