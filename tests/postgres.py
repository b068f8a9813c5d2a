"""A PostgreSQL of the tests' own, on loopback, in a folder that goes when it does."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

PASSWORD = "aces-up-in-the-hole"


def programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return found and Path(found).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, *settings):
        self.settings = settings

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="doorcard-pg-")), free_port()
        self.data = self.folder / "data"
        # PostgreSQL will not run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        (self.folder / "password").write_text(PASSWORD)
        login = ["-U", "doorcard", "-A", "scram-sha-256", "--pwfile", self.folder / "password"]
        self._run("initdb", *login, "-E", "UTF8", "--no-locale", "--no-sync")
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            settings.write("\n".join(["unix_socket_directories = ''", *self.settings, ""]))
        self.start()
        return self

    def __exit__(self, *_):
        if (self.data / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "-l", self.folder / "log")

    def stop(self, mode="fast"):
        """In the mode "immediate" it is a crash, and the next start recovers from the WAL."""
        self._run("pg_ctl", "stop", "-m", mode)

    def url(self, name):
        return f"postgresql://doorcard:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"room_{secrets.token_hex(6)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_databases(self):
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            ours = db.execute("SELECT datname FROM pg_database WHERE datname LIKE 'room%'")
            for (name,) in ours.fetchall():
                db.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self.data, *arguments]
        done = subprocess.run(
            command, user=self.user, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
