"""Starts the installed room, and fetches a table's page and every file of the checkout's web/."""

import json
import subprocess
import sys
import urllib.request
from pathlib import Path

WEB = Path(__file__).parents[1] / "src/doorcard/web"
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
command = [sys.executable, "-m", "doorcard", "serve", "--port", "0", "--database", "room.sqlite"]

with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as room:
    try:
        url = room.stdout.readline().split()[-1]
        asked = urllib.request.Request(
            f"{url}/api/play-now", b"{}", {"Content-Type": "application/json"}
        )
        assert b"felt-table" in fetch(f"{url}/t/{json.load(fetch(asked))['id']}").read()
        for file in filter(Path.is_file, WEB.rglob("*")):
            assert fetch(f"{url}/static/{file.relative_to(WEB)}").read() == file.read_bytes()
    finally:
        room.terminate()
