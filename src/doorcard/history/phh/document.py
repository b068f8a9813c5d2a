"""A PHH file as TOML: its hands, and their fields."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TypeAlias

from doorcard.history.record import HistoryError

Fields: TypeAlias = dict[str, Any]
_HEADER = re.compile(r"^(?=[ \t]*\[[^\[\],\n]+\][ \t]*(?:#.*)?$)", re.MULTILINE)


def split(text: str) -> Iterator[tuple[str | None, Fields | HistoryError]]:
    """Each hand's fields, with its key where the file holds several."""
    try:
        fields = _toml(text)
    except HistoryError as error:
        yield from _split_damaged(text, error)
        return
    if fields and all(isinstance(value, dict) for value in fields.values()):
        yield from fields.items()
    else:
        yield None, fields


def _split_damaged(
    text: str, error: HistoryError
) -> Iterator[tuple[str | None, Fields | HistoryError]]:
    """One damaged hand spoils a whole TOML document, so read the hands one by one."""
    preamble, *sections = _HEADER.split(text)
    if not sections or re.search(r"^[ \t]*[^#\s]", preamble, re.MULTILINE):
        yield None, error
        return
    lines_before = preamble.count("\n")
    for section in sections:
        try:
            yield from _toml(section, lines_before).items()
        except HistoryError as damage:
            yield section[section.index("[") + 1 : section.index("]")], damage
        lines_before += section.count("\n")


def _toml(text: str, lines_before: int = 0) -> Fields:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise HistoryError("This is not PHH: its lists are nested too deeply.") from None
    except (ValueError, ArithmeticError) as error:
        cause = re.sub(r"(?<=at line )\d+", lambda n: str(int(n[0]) + lines_before), str(error))
        raise HistoryError(f"This is not PHH, or it is damaged: {cause}.") from None


def field(fields: Fields, key: str, kind: type[Any]) -> Any:
    if key not in fields:
        raise HistoryError(f"The field {key!r} is missing.")
    if not isinstance(fields[key], kind):
        raise HistoryError(f"The field {key!r} must be {'text' if kind is str else 'a list'}.")
    return fields[key]


def per_player(fields: Fields, key: str, count: int) -> list[Any]:
    values: list[Any] = field(fields, key, list)
    if len(values) != count:
        raise HistoryError(f"{key} has {len(values)} entries for {count} players.")
    return values
