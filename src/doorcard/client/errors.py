"""Says in one line why a server could not be reached."""

from __future__ import annotations

import os
import socket
import ssl

from websockets.exceptions import ConnectionClosed, InvalidStatus

from doorcard.client.address import Server


class LineError(Exception):
    """No server could be reached, or understood."""


def unreachable_message(server: Server, error: Exception) -> str:
    return f"Cannot reach {server}: {_cause(error).rstrip('.')}."


def _cause(error: Exception) -> str:
    match error:
        case TimeoutError():
            return "it does not answer"
        case ConnectionClosed():
            return (error.rcvd and error.rcvd.reason) or "the connection was lost"
        case InvalidStatus() if "Location" in error.response.headers:
            return "it redirects elsewhere; use the address that a browser ends up at"
        case InvalidStatus():
            return f"it answered {error.response.status_code}, and not with a table"
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted ({error.verify_message})"
        case ssl.SSLError():
            return "it does not speak HTTPS"
        case socket.gaierror():
            return "no computer has that name"
        case OSError():
            return os.strerror(error.errno).lower() if error.errno else "the connection failed"
    return "it did not answer as a card room"
