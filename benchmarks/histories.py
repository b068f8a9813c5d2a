"""Importing, reviewing and summing hands: python -m benchmarks.histories

The histories are those of one regular among five others, written as PokerStars-style text. A
thousand hands are played, and the larger files repeat them with other stacks.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from doorcard import Deck, Hand, Rules, Stakes
from doorcard.bots import load_bot
from doorcard.history import record_of, referee, sites
from doorcard.room.stored_hands import review_of
from tests.server.visiting import Visitor
from tests.serving import Server

PLAYED, DEEP = 1000, 7_000_000
PEAK = "import resource as r; print(r.getrusage(r.RUSAGE_SELF).ru_maxrss / 1024)"
READ = f"""
import sys, time
from doorcard.history import Replay, read_hands
start = time.process_time()
print(sum(isinstance(hand, Replay) for hand in read_hands(sys.argv[1])))
print(time.process_time() - start); {PEAK}
"""


def played_hand(seed: int) -> str:
    rng, bot = random.Random(seed), load_bot("regular")
    hand = Hand.deal(Rules.named("online"), Stakes(), [DEEP] * 6, Deck.shuffled(seed))
    while hand.to_act is not None:
        hand = hand.apply(bot.act(hand.view(hand.to_act), rng))
    return sites.dumps(referee(record_of(hand.view(0))), 0)


def main() -> None:
    texts = [played_hand(seed) for seed in range(PLAYED)]
    with tempfile.TemporaryDirectory() as folder:
        file, database = Path(folder, "hands.txt"), Path(folder, "room.sqlite")
        for copies in (10, 100):
            with file.open("w") as out:
                for copy in range(copies):
                    out.writelines(text.replace(str(DEEP), str(DEEP + copy)) for text in texts)
            read = subprocess.check_output([sys.executable, "-c", READ, file])
            hands, seconds, peak = map(float, read.split())
            print(f"Read and refereed: {hands:,.0f} hands, {hands / seconds:,.0f}/s, {peak:.0f} MB")
        command = ["stats", str(file), "--review", "0", "--database", str(database)]
        command += ["--me", "Seat 1"]
        os.environ["XDG_DATA_HOME"] = folder
        run = subprocess.Popen([sys.executable, "-m", "doorcard", *command], stdout=subprocess.PIPE)
        usage = os.wait4(run.pid, 0)[2]
        rate = hands / (usage.ru_utime + usage.ru_stime)
        print(f"And stored: {hands:,.0f} hands, {rate:,.0f}/s, {usage.ru_maxrss / 1024:.0f} MB")
        with Server(database) as server:
            owner = Visitor(server.url).http
            owner.post("/api/owner", json={"token": server.launch_url.partition("=")[2]})
            start = time.perf_counter()
            counted = owner.get("/api/stats").json()["hands"]
            print(f"Statistics of {counted:,} hands: {time.perf_counter() - start:.2f} s")
    review_of(texts[0], 0)
    times = []
    for text in texts[:200]:
        start = time.process_time()
        review_of(text, 0)
        times.append(time.process_time() - start)
    print(f"Review with its chart: mean {statistics.mean(times):.2f} s, slowest {max(times):.2f} s")


if __name__ == "__main__":
    main()
