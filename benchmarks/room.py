"""The room's start, memory, first page and move latency: python -m benchmarks.room"""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.server.visiting import Visitor
from tests.serving import Server
from tests.web.browsing import launch, open_page, sit, stay_in

MOVES, STARTS, PAGES = 100, 5, 2
# Notes when each state has been drawn, and when each click came, on the machine's one clock.
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
window.drawn = {};
addEventListener("click", () => { window.clicked = now(); }, true);
const handler = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", { set(listener) {
    handler.set.call(this, listener && ((event) => {
        listener(event);
        document.body.offsetHeight;
        const turn = JSON.parse(event.data).set?.turn;
        if (turn) drawn[turn] ??= now();
    }));
}});
"""
WEIGHT = """() => ["transferSize", "decodedBodySize"].map(
    size => performance.getEntries().reduce((sum, entry) => sum + (entry[size] ?? 0), 0))"""


def spread(milliseconds: list[float]) -> str:
    cuts = statistics.quantiles(milliseconds, n=20)
    return f"median {cuts[9]:.1f} ms, 95th percentile {cuts[18]:.1f} ms"


def browser_latency(browser: Browser, server: Server) -> list[float]:
    """From a click to the last of the pages having laid out the new state."""
    host = Visitor(server.url)
    table = host.new_table(seats=PAGES, chips=100_000)
    pages: list[Page] = []
    for number in range(PAGES):
        url = f"{server.url}/t/{table}"
        pages.append(open_page(browser, url, prepare=lambda page: page.add_init_script(STOPWATCH)))
        sit(pages[-1], f"Player {number}")
    host.join(table).send("run", step="start")
    times = []
    while len(times) < MOVES:
        for page in pages:
            if stay_in(page).count():
                # A person's pace: the last move's animation is over before the next click.
                page.wait_for_timeout(700)
                stay_in(page).click()
                page.wait_for_timeout(150)
                clicked = page.evaluate("clicked")
                first_after = "at => Math.min(...Object.values(drawn).filter(time => time > at))"
                times.append(max(each.evaluate(first_after, clicked) for each in pages) - clicked)
    return times


def socket_latency(server: Server) -> list[float]:
    """From a move being sent to the last of eight seats having received it."""
    seats = [Visitor(server.url) for _ in range(8)]
    table = seats[0].new_table(seats=8, chips=100_000)
    for number, seat in enumerate(seats):
        seat.join(table).send("sit", name=f"Player {number}")
    seats[0].send("run", step="start")
    times = []
    for _ in range(4 * MOVES):
        now = seats[0].until(lambda s: s["hand"] and s["hand"]["to_act"] is not None).state
        actor = seats[now["hand"]["to_act"]].until(lambda s, now=now: s["turn"] == now["turn"])
        choice = next(c for c in actor.state["hand"]["choices"] if c["kind"] != "fold")
        time.sleep(0.02)
        start = time.perf_counter()
        actor.send("act", action=choice["action"], turn=now["turn"])
        for seat in seats:
            seat.until(lambda state, now=now: state["sequence"] > now["sequence"])
        times.append(1000 * (time.perf_counter() - start))
    return times


def megabytes(pid: int) -> float:
    """Resident memory of a process and its children, on Linux."""
    process = Path(f"/proc/{pid}")
    children = " ".join(path.read_text() for path in process.glob("task/*/children")).split()
    own = int(process.joinpath("status").read_text().split("VmRSS:")[1].split()[0]) / 1024
    return own + sum(megabytes(int(child)) for child in children)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        starts = []
        for number in range(STARTS):
            start = time.perf_counter()
            with Server(Path(folder, f"{number}.sqlite")) as server:
                Visitor(server.url).http.get("/healthz").raise_for_status()
                starts.append(time.perf_counter() - start)
        print(f"Ready, on a new database: {statistics.median(starts):.2f} s")
        with Server(Path(folder, "room.sqlite"), pace=0.1) as server, sync_playwright() as driver:
            browser = launch(driver)
            table = Visitor(server.url).new_table()
            for name, path in (("Front page", "/"), ("Table page", f"/t/{table}")):
                page = open_page(browser, server.url + path)
                page.wait_for_timeout(1000)
                sent, unpacked = page.evaluate(WEIGHT)
                print(f"{name}: {sent / 1000:.0f} KB sent, {unpacked / 1000:.0f} KB unpacked")
                page.close()
            print(f"Move to eight sockets: {spread(socket_latency(server))}")
            print(f"Click to {PAGES} pages: {spread(browser_latency(browser, server))}")
            print(f"Memory: {megabytes(server.process.pid):.0f} MB")
            question = {"hands": ["As Ad 7c", "Kh Qh Jh"]}
            Visitor(server.url).http.post("/api/odds", json=question).raise_for_status()
            player = Visitor(server.url)
            player.join(player.http.post("/api/play-now", json={"bots": "expert"}).json()["id"])
            state = player.until(lambda state: state["hand"] and state["hand"]["choices"]).state
            player.send("act", action=state["hand"]["choices"][-1]["action"], turn=state["turn"])
            time.sleep(30)  # long enough for a first run to compile
            print(f"Memory with odds and the expert loaded: {megabytes(server.process.pid):.0f} MB")


if __name__ == "__main__":
    main()
