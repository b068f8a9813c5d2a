"""Log lines as JSON. What could hold a card, a token or a password is left out."""

from __future__ import annotations

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import PurePath

_EXTRA_FIELDS = ("server", "peer", "address", "port", "cause")


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            # A library's arguments, and its later lines, may quote what it was working on.
            "message": str(record.msg).partition("\n")[0],
        }
        line |= {name: getattr(record, name) for name in _EXTRA_FIELDS if hasattr(record, name)}
        if record.exc_info and record.exc_info[1] is not None:
            # An error's message may name cards. Where it was raised is enough to find it.
            line["error"] = type(record.exc_info[1]).__name__
            line["traceback"] = [
                f"{'/'.join(PurePath(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(record.exc_info[2])
            ]
        return json.dumps(line)


def log_as_json(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    handler.setLevel(level.upper())
    # Below warnings, libraries log each request's path, and a table's address is its invitation.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("doorcard").setLevel(level.upper())
