"""What mail programs and forums put around pasted text."""

from __future__ import annotations

import re

TAG = (
    r"\[(?![2-9tjqka][cdhs][\] ])/?[a-z]{1,12}[0-9]?(?:[=: ][^\[\]\n]{0,200})?\]"  # not cards
    r"|</?[a-z][^<>\n]{0,200}>|```[a-z]{0,12}$|```"
)
"""A BBCode tag, an HTML tag or a Markdown fence."""
_TAG = re.compile(TAG, re.IGNORECASE)
_OUTER_TAGS = re.compile(
    rf"^(?:{TAG}|\s)++|(?:\[/\w+\]|</\w+>|<br ?/?>|```){{1,9}}$", re.IGNORECASE
)


def untagged(line: str) -> str:
    return _TAG.sub("", line).strip()


def without_outer_tags(line: str) -> str:
    """Leaves the tags inside the line, which may be part of a player's name."""
    return _OUTER_TAGS.sub("", line).strip()


def unquoted(line: str, depth: int) -> str:
    """Removes at most ``depth`` marks, since a player's name may itself begin with ``>``."""
    line = line.strip()
    while depth and line.startswith(">"):
        line, depth = line[1:].lstrip(), depth - 1
    return line
