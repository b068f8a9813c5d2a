"""Plays tables on two servers through faults, then audits them: see docs/internals/faults.md."""

import argparse
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import psycopg

from tests.drill.audit.report import Report
from tests.drill.audit.summary import FINDINGS_SHOWN, Summary
from tests.drill.plan import in_parts, plan
from tests.drill.record import Record
from tests.drill.run import run_drill
from tests.drill.tournaments import settings
from tests.postgres import Postgres, programs

LOG, RECORD = "log.sqlite", "record.json.gz"
# So that a long wait can be traced to a lock or to the disk.
LOG_SLOW_QUERIES = ("log_lock_waits = on", "log_min_duration_statement = 500")


def main():
    parser = argparse.ArgumentParser("python -m tests.drill", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=1, help="how many clusters run at once")
    parser.add_argument("--tables", type=int, default=12, help="cash tables a cluster; 2 or more")
    parser.add_argument("--keep", action="store_true", help="keep the evidence of a clean run too")
    parser.add_argument("--audit", type=Path, nargs="+", metavar="FOLDER", help="of kept runs")
    options = parser.parse_args()
    if options.audit:
        summaries = map(audit, options.audit)
    elif options.tables < 2:
        parser.error("It takes two tables: a brisk one and a slow one.")
    elif min(options.faults, options.jobs) < 1:
        parser.error("It takes at least one fault and one job.")
    elif not programs():
        parser.error("PostgreSQL's server is not installed.")
    else:
        summaries = drill(options)
    print(summary := sum(summaries, Summary()))
    return 1 if summary.findings else 0


def audit(folder):
    return Report(folder / LOG, Record.load(folder / RECORD)).summary()


def drill(options):
    unwind_on_sigterm()
    began, jobs = time.time(), options.jobs
    parts = in_parts(plan(options.seed, options.faults), jobs)
    with get_context("spawn").Pool(jobs, unwind_on_sigterm) as pool:
        yield from pool.imap_unordered(partial(run_part, options), enumerate(parts, 1))
        pool.close()
        pool.join()
    print(f"Seed {options.seed} took {time.time() - began:.0f} s, on {len(parts)} clusters.")


def unwind_on_sigterm():
    """As on Ctrl-C, so that no server or database is left running."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def run_part(options, numbered):
    """A part has two servers and a database of its own, and is audited as soon as it ends."""
    part, planned_faults = numbered
    folder, began = Path(tempfile.mkdtemp(prefix="doorcard-drill-")), time.time()

    def say(text):
        print(f"cluster {part}, {time.time() - began:4.0f} s  {text}", file=sys.stderr)

    with Postgres(*LOG_SLOW_QUERIES) as postgres:
        url = postgres.new_database()
        size = {"seed": f"{options.seed}.{part}", "tables": options.tables, "margin": 0.8}
        size["on_fault"] = lambda fault: say(f"{fault.number:>3}  {fault.kind}")
        record = run_drill(postgres, url, folder, planned_faults, tournament=settings(), **size)
        record.save(folder / RECORD)
        copy_log(url, folder / LOG)
        shutil.copy(postgres.folder / "log", folder / "postgres.log")
    summary = Report(folder / LOG, record).summary()
    summary.findings = [f"cluster {part}: {finding}" for finding in summary.findings]
    say("\n".join([f"{len(summary.findings)} findings", *summary.findings[:FINDINGS_SHOWN]]))
    if summary.findings or options.keep:
        say(f"The log, the record and the servers' output are in {folder}.")
    else:
        shutil.rmtree(folder)
    return summary


def copy_log(url, path):
    columns = "table_id, sequence, command_id, at, kind, body"
    with psycopg.connect(url) as source, closing(sqlite3.connect(path)) as copy, copy:
        copy.execute(f"CREATE TABLE events ({columns})")
        rows = source.execute(f"SELECT {columns} FROM events")
        copy.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", rows)
