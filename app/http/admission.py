"""Letting requests in. Past its bounds a worker refuses, and does not queue."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from app.http.errors import RefusalError
from app.settings import Settings


class Admission:
    """A request is in flight from its first byte until its answer is ready. Only the event loop counts."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._requests = 0
        self._bytes = 0
        # Segmenting holds the interpreter's lock, so a second thread would add memory and no speed.
        self._thread = ThreadPoolExecutor(1, "segmenter")

    async def run(self, request: Request, work: Callable[[bytes], Response]) -> Response:
        """Read the body into memory, then do the work off the event loop."""
        declared = int(request.headers.get("content-length", 0))
        self._check_size(declared, "")
        if self._requests >= self._settings.max_requests_in_flight:
            raise _busy("SEGMENTER_MAX_REQUESTS_IN_FLIGHT")
        self._check_room(0, declared)
        self._requests += 1
        chunks: list[bytes] = []
        size = 0
        try:
            async with asyncio.timeout(self._settings.upload_seconds):
                async for chunk in request.stream():
                    self._check_size(size + len(chunk), "at least ")
                    self._check_room(size, len(chunk))
                    chunks.append(chunk)
                    size += len(chunk)
                    self._bytes += len(chunk)
            body = b"".join(chunks)
            chunks.clear()
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, body)
        except TimeoutError:
            message = f"The body did not arrive within {self._settings.upload_seconds:g} s (SEGMENTER_UPLOAD_SECONDS)."
            raise RefusalError(408, "upload_timeout", message, ["body"], {"Connection": "close"}) from None
        except ClientDisconnect:
            raise RefusalError(400, "upload_abandoned", "The body was cut short. Send it again.", ["body"]) from None
        finally:
            chunks.clear()
            self._requests -= 1
            self._bytes -= size

    def _check_size(self, size: int, qualifier: str) -> None:
        if size > self._settings.max_body_bytes:
            message = (
                f"The body has {qualifier}{size:,} bytes, and the limit is {self._settings.max_body_bytes:,}, "
                "which bounds memory. Send the meeting in parts, or raise SEGMENTER_MAX_BODY_BYTES."
            )
            raise RefusalError(413, "body_too_large", message, ["body"])

    def _check_room(self, held: int, more: int) -> None:
        """A body that is alone always fits, or it would be refused for ever."""
        if self._bytes > held and self._bytes + more > self._settings.max_bytes_in_flight:
            raise _busy("SEGMENTER_MAX_BYTES_IN_FLIGHT")


def _busy(setting: str) -> RefusalError:
    message = f"The service is busy. Try again shortly, add workers or replicas, or raise {setting}."
    return RefusalError(429, "overloaded", message, headers={"Retry-After": "1"})
