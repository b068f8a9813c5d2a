"""Plays tables on two servers through faults, then audits them: see docs/internals/faults.md."""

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

from tests.drill.audit.report import Report
from tests.drill.plan import plan
from tests.drill.record import Record
from tests.drill.run import run_drill
from tests.postgres import Postgres, programs

LOG, RECORD = "log.sqlite", "record.json.gz"
# So that a long wait can be traced to a lock or to the disk.
LOG_SLOW_QUERIES = ("log_lock_waits = on", "log_min_duration_statement = 500")


def main():
    parser = argparse.ArgumentParser("python -m tests.drill", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--tables", type=int, default=12, help="of three players each; 2 or more")
    parser.add_argument("--keep", action="store_true", help="keep the evidence of a clean run too")
    parser.add_argument("--audit", type=Path, metavar="FOLDER", help="only audit a kept run again")
    options = parser.parse_args()
    if options.audit:
        report = Report(options.audit / LOG, Record.load(options.audit / RECORD))
    elif options.tables < 2:
        parser.error("It takes two tables: a brisk one and a slow one.")
    elif not programs():
        parser.error("PostgreSQL's server is not installed.")
    else:
        report = drill(options)
    print(report)
    return 1 if report.findings else 0


def drill(options):
    # Unwind on SIGTERM as on Ctrl-C, so that no server or database is left running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder, began = Path(tempfile.mkdtemp(prefix="doorcard-drill-")), time.time()

    def on_fault(fault):
        print(f"{time.time() - began:4.0f} s  {fault.number:>3}  {fault.kind}", file=sys.stderr)

    with Postgres(*LOG_SLOW_QUERIES) as postgres:
        url, planned_faults = postgres.new_database(), plan(options.seed, options.faults)
        size = {"seed": options.seed, "tables": options.tables, "margin": 0.8}
        record = run_drill(postgres, url, folder, planned_faults, on_fault=on_fault, **size)
        record.save(folder / RECORD)
        copy_log(url, folder / LOG)
        shutil.copy(postgres.folder / "log", folder / "postgres.log")
        report = Report(url, record)
    print(f"Seed {options.seed} took {time.time() - began:.0f} s.")
    if report.findings or options.keep:
        print(f"The log, the record and the servers' output are in {folder}.")
    else:
        shutil.rmtree(folder)
    return report


def copy_log(url, path):
    columns = "table_id, sequence, command_id, at, kind, body"
    with psycopg.connect(url) as source, closing(sqlite3.connect(path)) as copy, copy:
        copy.execute(f"CREATE TABLE events ({columns})")
        rows = source.execute(f"SELECT {columns} FROM events")
        copy.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", rows)


if __name__ == "__main__":
    sys.exit(main())
