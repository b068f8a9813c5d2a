"""Uvicorn's WebSocket protocol, made cheaper for many small messages.

Only long messages are compressed. A whole state or a crowded showdown shrinks to a quarter, but for
an ordinary move compressing would cost more than all the rest of sending it. And a route may write
without awaiting, which saves waking a task for each seat on each move.
"""

from __future__ import annotations

import asyncio
import struct
from collections.abc import Sequence
from typing import Any, cast

from fastapi import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request
from websockets.protocol import OPEN

LONG_WRITE = 990
"""Bytes of messages sent together, above which they are compressed."""
# With no context kept between messages, an idle socket holds no zlib state.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    server_max_window_bits=12,
    compress_settings={"memLevel": 4},
)
_EXTENSION = "doorcard.protocol"
_TEXT = 0x81
"""The first byte of an uncompressed frame that holds a whole text message (RFC 6455, 5.2)."""


class WebSocketProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.conn.available_extensions = [_DEFLATE]
        self.has_room = asyncio.Event()
        """Clear while the reader is so far behind that nothing more should be written."""
        self.has_room.set()
        self._unwritten: list[bytes] = []

    @staticmethod
    def of(socket: WebSocket) -> WebSocketProtocol:
        return cast(WebSocketProtocol, socket.scope["extensions"][_EXTENSION]["protocol"])

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.transport.is_closing():
            self.scope["extensions"][_EXTENSION] = {"protocol": self}

    def pause_writing(self) -> None:
        super().pause_writing()
        self.has_room.clear()

    def resume_writing(self) -> None:
        super().resume_writing()
        self.has_room.set()

    def write(self, messages: Sequence[bytes]) -> None:
        """Send UTF-8 text messages, soon or at ``flush``. On a closed socket it does nothing."""
        if self.conn.state is not OPEN:
            return
        frames, is_long = self._unwritten, sum(map(len, messages)) > LONG_WRITE
        if not frames:
            # A system call between one seat's message and the next would evict the code that
            # builds them from the processor's caches. Writing afterwards saves a tenth of a move.
            self.loop.call_soon(self.flush)
        for text in messages:
            if (size := len(text)) < 126:
                frames.append(struct.pack("!BB", _TEXT, size) + text)
            elif not is_long:
                frames.append(struct.pack("!BBH", _TEXT, 126, size) + text)
            else:
                self.conn.send_text(text)
                frames += self.conn.data_to_send()

    def flush(self) -> None:
        frames, self._unwritten = self._unwritten, []
        if frames and self.conn.state is OPEN and not self.transport.is_closing():
            self.transport.write(b"".join(frames))
