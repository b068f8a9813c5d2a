"""A path to a port on loopback that can be cut, as a network is: in silence."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, to_port):
        self._listening, self._to_port = socket.create_server(("127.0.0.1", 0)), to_port
        self.port, self._is_open = self._listening.getsockname()[1], threading.Event()
        self.mend()
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.mend()
        self._listening.shutdown(socket.SHUT_RDWR)
        self._listening.close()

    def cut(self):
        self._is_open.clear()

    def mend(self):
        self._is_open.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listening.accept()[0]
                threading.Thread(target=self._join, args=[near], daemon=True).start()

    def _join(self, near):
        with suppress(OSError), near, socket.create_connection(("127.0.0.1", self._to_port)) as far:
            back = threading.Thread(target=self._carry, args=[far, near], daemon=True)
            back.start()
            self._carry(near, far)
            back.join()

    def _carry(self, source, sink):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while (data := source.recv(65536)) and self._is_open.wait():
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
