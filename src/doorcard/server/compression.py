"""WebSocket compression, for long messages only.

A whole state or a crowded showdown shrinks to a quarter. For an ordinary move, compressing would
cost more than all the rest of sending it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame
from websockets.typing import ExtensionParameter

LONG_MESSAGE = 900


class CompressingProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # With no context kept between messages, an idle socket holds no zlib state.
        self.conn.available_extensions = [
            _Factory(server_no_context_takeover=True, client_no_context_takeover=True)
        ]


class _Factory(ServerPerMessageDeflateFactory):
    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        windows = agreed.remote_max_window_bits, min(13, agreed.local_max_window_bits)
        return answer, _DeflateIfLong(True, True, *windows, {"memLevel": 5})


class _DeflateIfLong(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        """Uvicorn sends each message as one frame, so a frame's length is its message's."""
        return super().encode(frame) if len(frame.data) > LONG_MESSAGE else frame
