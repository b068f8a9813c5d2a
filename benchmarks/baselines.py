"""Makes the tables of docs/research/baselines.md, by running the commands that it gives.

Each `doorcard` command's JSON is kept in the folder, and one that is there is not run again.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from doorcard.engine import GAMES
from doorcard.study import WinRate

SEED = 2026
# A weak bot takes longer to measure, and fewer hands show that it is weak.
EXPLOIT_HANDS = {"expert": 3000, "regular": 600, "novice": 300}
MATCH_HANDS = {("regular", "novice"): 2000, ("expert", "novice"): 600}


def result_of(words: list[str], game: str, hands: int, options: argparse.Namespace) -> Any:
    command = [*words, "--game", game, "--hands", str(hands), "--seed", str(SEED)]
    path = options.folder / f"{'-'.join(word.lstrip('-') for word in command)}.json"
    if not path.exists():
        print("doorcard", *command, file=sys.stderr, flush=True)
        workers = [] if options.workers is None else ["--workers", str(options.workers)]
        program = [sys.executable, "-m", "doorcard", *command, *workers, "--json"]
        path.write_bytes(subprocess.check_output(program))
    return json.loads(path.read_bytes())


def rate(figure: dict[str, Any]) -> WinRate:
    return WinRate(figure["bb_per_100"], figure["interval"][1] - figure["bb_per_100"])


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the results; empty it to measure afresh")
    parser.add_argument("--workers", type=int, help="by default one for each core")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    print_row("Bot", "Game", "Hands", "Local", "Last two streets", "River alone")
    print("|---|---|---:|---:|---:|---:|")
    for bot, hands in EXPLOIT_HANDS.items():
        for game in GAMES:
            local = result_of(["exploit", bot], game, hands, options)
            late = local["last_two_streets"]
            rates = map(rate, (local, late, late["river_alone"]))
            print_row(f"`{bot}`", f"`{game}`", f"{hands:,}", *rates)

    print()
    print_row("Bot", "Opponent", "Hands", *(f"`{game}`" for game in GAMES))
    print(f"|---|---|---:|{'---:|' * len(GAMES)}")
    for bots, hands in MATCH_HANDS.items():
        scores = [result_of(["match", *bots], game, hands, options)["bots"][0] for game in GAMES]
        print_row(*(f"`{bot}`" for bot in bots), f"{hands:,}", *map(rate, scores))

    print(flush=True)
    expert = Path(__file__).with_name("expert.py")
    subprocess.run([sys.executable, expert, "--against", "regular", "--seats", "2"], check=True)


if __name__ == "__main__":
    main()
