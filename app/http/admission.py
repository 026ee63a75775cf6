"""Letting requests in. Past its bounds a worker refuses, and does not queue."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from app.http.delivery import Delivery
from app.http.errors import RefusalError
from app.settings import Settings
from segmenter.llm.conversation import Calls, Steps

Outcome = TypeVar("Outcome")

# Requests that wait on a language model may take this share of each bound, so that they never crowd out the others.
_WAITING_SHARE = 0.25


class Admission:
    """A request is in flight from its first byte until its answer is sent. Only the event loop counts."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._requests = 0
        self._body_bytes = 0
        self._answer_bytes = 0
        # The size of each body whose answer waits on a language model.
        self._waiting: list[int] = []
        # Segmenting holds the interpreter's lock, so a second thread would add memory and no speed.
        self._thread = ThreadPoolExecutor(1, "segmenter")

    async def run(self, request: Request, work: Callable[[bytes], Response | Steps[Response]]) -> Response:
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
                    self._body_bytes += len(chunk)
            body = b"".join(chunks)
            chunks.clear()
            return Delivery(await self._answer(request, partial(work, body), size), self._sending)
        except TimeoutError:
            message = f"The body did not arrive within {self._settings.upload_seconds:g} s (SEGMENTER_UPLOAD_SECONDS)."
            raise RefusalError(408, "upload_timeout", message, ["body"], {"Connection": "close"}) from None
        except ClientDisconnect:
            raise RefusalError(400, "upload_abandoned", "The request was cut short. Send it again.", ["body"]) from None
        finally:
            chunks.clear()
            self._requests -= 1
            self._body_bytes -= size

    @contextmanager
    def _sending(self, size: int) -> Iterator[None]:
        self._requests += 1
        self._answer_bytes += size
        try:
            yield
        finally:
            self._requests -= 1
            self._answer_bytes -= size

    async def _answer(self, request: Request, work: Callable[[], Response | Steps[Response]], size: int) -> Response:
        # Once the body is read, the only news of a request is that its caller has gone.
        gone = asyncio.ensure_future(request.receive())
        try:
            steps = _as_steps(work)
            while isinstance(outcome := await self._in_turn(partial(_advance, steps), gone), Calls):
                await self._wait_for(outcome, size, gone)
            return outcome
        finally:
            gone.cancel()

    async def _in_turn(self, work: Callable[[], Outcome], gone: asyncio.Future[Any]) -> Outcome:
        """Work that has begun cannot be stopped, so it keeps its place even if its caller goes."""
        # A cancelled job stays in the queue, and must not keep its body there.
        held = [work]
        job = self._thread.submit(lambda: self._if_room_to_answer(held.pop()))
        done = asyncio.wrap_future(job)
        await asyncio.wait((done, gone), return_when=asyncio.FIRST_COMPLETED)
        if job.cancel():
            held.clear()
            raise ClientDisconnect
        return await done

    def _if_room_to_answer(self, work: Callable[[], Outcome]) -> Outcome:
        """Small requests that were admitted together can each have a large answer."""
        if self._answer_bytes > self._settings.max_bytes_in_flight:
            raise _busy("SEGMENTER_MAX_BYTES_IN_FLIGHT")
        return work()

    async def _wait_for(self, calls: Calls, size: int, gone: asyncio.Future[Any]) -> None:
        """Wait off the segmenting thread, and only for as long as the caller does."""
        if self._waiting and (
            len(self._waiting) + 1 > _WAITING_SHARE * self._settings.max_requests_in_flight
            or sum(self._waiting) + size > _WAITING_SHARE * self._settings.max_bytes_in_flight
        ):
            calls.skip("too many requests were waiting for the model")
            return
        if gone.done():
            raise ClientDisconnect
        self._waiting.append(size)
        answered = asyncio.wrap_future(calls.start())
        try:
            await asyncio.wait((answered, gone), return_when=asyncio.FIRST_COMPLETED)
            if not answered.done():
                raise ClientDisconnect
            answered.result()
        finally:
            answered.cancel()
            self._waiting.remove(size)

    def _check_size(self, size: int, qualifier: str) -> None:
        if size > self._settings.max_body_bytes:
            message = (
                f"The body has {qualifier}{size:,} bytes, and the limit is {self._settings.max_body_bytes:,}, "
                "which bounds memory. Send the meeting in parts, or raise SEGMENTER_MAX_BODY_BYTES."
            )
            raise RefusalError(413, "body_too_large", message, ["body"])

    def _check_room(self, held: int, more: int) -> None:
        """A body that is alone always fits, or it would be refused for ever."""
        in_flight = self._body_bytes + self._answer_bytes
        if in_flight > held and in_flight + more > self._settings.max_bytes_in_flight:
            raise _busy("SEGMENTER_MAX_BYTES_IN_FLIGHT")


def _as_steps(work: Callable[[], Response | Steps[Response]]) -> Steps[Response]:
    answer = work()
    return answer if isinstance(answer, Response) else (yield from answer)


def _advance(steps: Steps[Response]) -> Calls | Response:
    """Work until a language model is needed, or the answer is ready."""
    try:
        return next(steps)
    except StopIteration as end:
        return end.value


def _busy(setting: str) -> RefusalError:
    message = f"The service is busy. Try again shortly, add workers or replicas, or raise {setting}."
    return RefusalError(429, "overloaded", message, headers={"Retry-After": "1"})
