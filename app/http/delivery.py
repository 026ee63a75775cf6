"""Sending answers. One that its caller does not take stays in memory, so it is counted, and dropped in time."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.settings import load_settings

# A smaller answer goes straight into the system's buffers. A larger one, if gzipped, is sent with no length.
_LARGEST_UNWATCHED = 256 * 1024


class Delivery(Response):
    """An answer that is sent inside `counted(its size)`."""

    def __init__(self, answer: Response, counted: Callable[[int], AbstractContextManager[None]]) -> None:
        super().__init__(answer.body, answer.status_code, answer.headers)
        self._counted = counted

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_large = len(self.body) > _LARGEST_UNWATCHED
        with self._counted(len(self.body)):
            await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
            await send({"type": "http.response.body", "body": self.body, "more_body": is_large})
            if is_large:
                # The server buffers any message at once, but takes the next only when that one has left.
                await send({"type": "http.response.body", "body": b""})


@cache
def _download_seconds() -> float:
    """uvicorn makes the protocol, so it can be handed nothing."""
    return load_settings().download_seconds


class TimedDownloads(HttpToolsProtocol):
    """uvicorn would wait for ever on a caller who stops reading, and an application cannot drop a connection."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        # Writing is then paused for exactly as long as anything is unsent.
        transport.set_write_buffer_limits(0)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._timer = self.loop.call_later(_download_seconds(), self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_timer()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
