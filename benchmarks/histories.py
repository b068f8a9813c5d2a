"""Hands read and refereed a second, on one core: python benchmarks/histories.py PATH..."""

import sys
import time

from doorcard.history import Replay, read_hands

TURNS = 9


def turn(paths: list[str]) -> tuple[float, int]:
    start = time.process_time()
    hands = sum(isinstance(found, Replay) for found in read_hands(*paths))
    return time.process_time() - start, hands


if __name__ == "__main__":
    seconds, hands = min(turn(sys.argv[1:]) for _ in range(TURNS))
    print(f"{hands} hands, {hands / seconds:,.0f} a second")
