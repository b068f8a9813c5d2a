"""Two servers on one database, and the ways to take them down. It signals only its own children."""

import asyncio
import signal
import time
from contextlib import contextmanager

from tests.drill.record import DATABASE, SERVERS, Outage
from tests.relay import Relay
from tests.serving import Server

TIMEOUT_SECONDS = 60


class Cluster:
    def __init__(self, postgres, url, folder, record):
        self._postgres, self.url, self._record = postgres, url, record
        self._relays = {name: Relay(postgres.port) for name in SERVERS}
        self.servers = {
            name: Server(
                url.replace(f":{postgres.port}/", f":{relay.port}/") + f"?application_name={name}",
                pace=record.pace,
                output=folder / f"server-{name}.log",
            )
            for name, relay in self._relays.items()
        }

    async def __aenter__(self):
        try:
            await asyncio.gather(*map(self._start, SERVERS))
        except BaseException:
            self._close()
            raise
        return self

    async def __aexit__(self, *_):
        self._close()

    def name_of(self, url):
        return next(name for name, server in self.servers.items() if server.url == str(url))

    def check_alive(self):
        for name, server in self.servers.items():
            code = server.process.poll()
            assert code is None, f"server {name} stopped unasked, with code {code}"

    async def kill(self, name, seconds):
        with self._outage(name):
            self.servers[name].kill()
            await asyncio.sleep(seconds)
            await self._start(name)

    async def terminate(self, name, seconds):
        server = self.servers[name]
        with self._outage(name):
            server.process.terminate()
            code = await self._bounded(server, server.process.wait)
            assert code == 0, f"server {name} ended with code {code} after SIGTERM"
            server.process.stdout.close()
            await asyncio.sleep(seconds)
            await self._start(name)

    async def freeze(self, name, seconds):
        process = self.servers[name].process
        with self._outage(name):
            process.send_signal(signal.SIGSTOP)
            try:
                await asyncio.sleep(seconds)
            finally:
                process.send_signal(signal.SIGCONT)

    async def cut_off(self, name, seconds):
        """The server keeps its players' sockets, and hears nothing from the database."""
        with self._outage(name):
            self._relays[name].cut()
            try:
                await asyncio.sleep(seconds)
            finally:
                self._relays[name].mend()

    async def restart_database(self, mode, seconds):
        def restart():
            self._postgres.stop(mode)
            time.sleep(seconds)
            self._postgres.start()

        # In one piece, so that an interrupted drill leaves the database running for the auditor.
        with self._outage(DATABASE):
            await asyncio.to_thread(restart)

    async def _start(self, name):
        server = self.servers[name].launch()
        await self._bounded(server, server.ready)

    async def _bounded(self, server, wait):
        """Killing the server is what ends a wait that would go on for ever."""
        alarm = asyncio.get_running_loop().call_later(TIMEOUT_SECONDS, server.process.kill)
        try:
            return await asyncio.to_thread(wait)
        finally:
            alarm.cancel()

    @contextmanager
    def _outage(self, of):
        began = time.time()
        try:
            yield
        finally:
            self._record.outages.append(Outage(of, began, time.time()))

    def _close(self):
        for name, server in self.servers.items():
            with self._relays[name]:
                server.kill()
            if server.logged_a_traceback:
                self._record.errors.append(f"server {name} logged a traceback")
