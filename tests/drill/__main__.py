"""Plays tables on two servers through a run of faults, then audits them: see docs/faults.md."""

import argparse
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg

from tests.drill.audit.verdict import Verdict
from tests.drill.evening import play_evening
from tests.drill.plan import plan
from tests.drill.record import Record
from tests.postgres import Postgres, programs

LOG, RECORD = "log.sqlite", "record.json.gz"
# So that a long wait can be traced to a lock or to the disk.
TELL_OF_SLOWNESS = ("log_lock_waits = on", "log_min_duration_statement = 500")


def main():
    parser = argparse.ArgumentParser("python -m tests.drill", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--tables", type=int, default=12, help="of three players each; 2 or more")
    parser.add_argument("--keep", action="store_true", help="keep the evidence of a clean run too")
    parser.add_argument("--audit", type=Path, metavar="FOLDER", help="only audit a kept run again")
    options = parser.parse_args()
    if options.audit:
        verdict = Verdict(options.audit / LOG, Record.load(options.audit / RECORD))
    elif options.tables < 2:
        parser.error("It takes two tables: a brisk one and a slow one.")
    elif not programs():
        parser.error("PostgreSQL's server is not installed.")
    else:
        verdict = drill(options)
    print(verdict)
    return 1 if verdict.findings else 0


def drill(options):
    # Unwind on SIGTERM as on Ctrl-C, so that no server or database is left running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder, began = Path(tempfile.mkdtemp(prefix="doorcard-drill-")), time.time()

    def on_fault(fault):
        print(f"{time.time() - began:4.0f} s  {fault.number:>3}  {fault.kind}", file=sys.stderr)

    with Postgres(*TELL_OF_SLOWNESS) as postgres:
        url, blows = postgres.new_database(), plan(options.seed, options.faults)
        size = {"seed": options.seed, "tables": options.tables, "margin": 0.8}
        record = play_evening(postgres, url, folder, blows, on_fault=on_fault, **size)
        record.save(folder / RECORD)
        copy_log(url, folder / LOG)
        shutil.copy(postgres.folder / "log", folder / "postgres.log")
        verdict = Verdict(url, record)
    print(f"Seed {options.seed} took {time.time() - began:.0f} s.")
    if verdict.findings or options.keep:
        print(f"The log, the record and the servers' output are in {folder}.")
    else:
        shutil.rmtree(folder)
    return verdict


def copy_log(url, path):
    columns = "table_id, sequence, command_id, at, kind, body"
    with psycopg.connect(url) as source, closing(sqlite3.connect(path)) as copy, copy:
        copy.execute(f"CREATE TABLE events ({columns})")
        rows = source.execute(f"SELECT {columns} FROM events")
        copy.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", rows)


if __name__ == "__main__":
    sys.exit(main())
