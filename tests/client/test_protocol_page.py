"""The protocol page has every command, field and close code, and its example plays."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from doorcard.protocol import api, messages
from doorcard.protocol.views import SeatView
from tests.serving import Server

PAGE = (Path(__file__).parents[2] / "docs/programming/protocol.md").read_text(encoding="utf-8")
SHAPES = TypeAdapter(
    messages.Request | messages.ServerMessage | SeatView | api.NewTable | api.PlayNow | api.Created
).json_schema()["$defs"]
COMMANDS = {
    kind: address.rpartition("/")[2]
    for kind, address in SHAPES["Request"]["properties"]["command"]["anyOf"][0]["discriminator"][
        "mapping"
    ].items()
}


def rows_under(heading):
    """Each table row of a section, as the names in backticks in each of its cells."""
    _, found, rest = PAGE.partition(f"# {heading}\n")
    assert found, f"the page has no section {heading}"
    rows = re.findall(r"^\| `.*", rest.partition("\n#")[0], re.MULTILINE)
    return [[re.findall(r"`([\w-]+)`", cell) for cell in row.split("|")[1:]] for row in rows]


def test_every_command_is_listed_with_its_fields():
    listed = {row[0][0]: set(row[1]) for row in rows_under("Commands") if row[0] != ["type"]}
    real = {kind: set(SHAPES[name]["properties"]) - {"type"} for kind, name in COMMANDS.items()}
    assert listed == real


@pytest.mark.parametrize("name", sorted(set(SHAPES) - set(COMMANDS.values())))
def test_every_message_is_listed_with_its_fields(name):
    smaller = {row[0][0]: row[1] for row in rows_under("Smaller objects")}
    listed = smaller.get(name) or [field for row in rows_under(f"`{name}`") for field in row[0]]
    assert set(listed) == set(SHAPES[name].get("enum") or SHAPES[name]["properties"])


def test_every_close_code_is_listed():
    listed = re.findall(r"^\| (\d{4}) \|", PAGE, re.MULTILINE)
    real = {code for code in vars(messages).values() if type(code) is int and 1000 <= code < 5000}
    # Uvicorn closes with 1012 when it shuts down.
    assert set(map(int, listed)) == real | {1012}


def test_the_example_plays_a_hand(tmp_path):
    example = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    # At this pace the result stays long enough for the example to see it.
    with Server(tmp_path / "room.sqlite", pace=0.2) as server:
        command = [sys.executable, "-X", "utf8", "-c", example, server.url]
        ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert ran.stderr == ""
    assert re.search(r"wins? \d+|split \d+", ran.stdout)
