"""Checks on the parts of a game or a rule set, so that whatever can be played can be stored."""

from __future__ import annotations

from doorcard.engine.errors import SetupError

MAX_NAME_CHARACTERS = 60


def check_name(what: str, name: str) -> None:
    if not (isinstance(name, str) and 0 < len(name) <= MAX_NAME_CHARACTERS and name.isprintable()):
        raise SetupError(f"{what} is 1 to {MAX_NAME_CHARACTERS} printable characters.")


def check_types(value: object, **types: type) -> None:
    for field, kind in types.items():
        if type(found := getattr(value, field)) is not kind:
            raise SetupError(f"{_place(value, field)} must be {kind.__name__}, not {found!r:.60}.")


def freeze_list(value: object, field: str, kind: type) -> None:
    """Makes a field a tuple of ``kind``. A list would not equal the tuple that is read back."""
    found = getattr(value, field)
    if not isinstance(found, list | tuple) or not all(isinstance(item, kind) for item in found):
        wanted = f"a list of {kind.__name__}"
        raise SetupError(f"{_place(value, field)} must be {wanted}, not {found!r:.60}.")
    object.__setattr__(value, field, tuple(found))


def _place(value: object, field: str) -> str:
    return f"{type(value).__name__}.{field}"
