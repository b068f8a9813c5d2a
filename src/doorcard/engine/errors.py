"""The ways in which a request to the engine can be wrong."""


class SetupError(ValueError):
    """Rules, stakes, stacks or seats with which no hand can be dealt."""


class InvalidActionError(ValueError):
    """Text that is not an action."""


class IllegalActionError(ValueError):
    """An action that the rules do not allow at this point of the hand."""


class UnknownCardsError(ValueError):
    """A showdown that cannot be decided, because a hand in it was not recorded."""
