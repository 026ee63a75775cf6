"""One meeting's calls to the model, and work that can pause for them.

Such work is a generator, which yields `Calls` whenever it needs replies. `finish` runs it on the caller's thread. The
service instead waits for each `Calls` with no thread held.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock, Thread
from typing import Any, TypeVar

from segmenter.errors import Notice
from segmenter.llm.server import ModelServer, NoReplyError, Question

Value = TypeVar("Value")
Steps = Generator["Calls", None, Value]
Reply = dict[str, Any] | NoReplyError
# Told how many calls are done, and how many have been needed so far.
Progress = Callable[[int, int], None]

# After this many failures in a row, the rest of a meeting's questions are not sent.
_MOST_FAILURES = 8
_LOOPS: list[asyncio.AbstractEventLoop] = []
_LOOP_LOCK = Lock()


def finish(steps: Steps[Value]) -> Value:
    while True:
        try:
            future = next(steps).start()
        except StopIteration as end:
            return end.value
        try:
            future.result()
        finally:
            future.cancel()


class Conversation:
    """Tracks the time that a meeting has left, and counts the replies that could not be used."""

    def __init__(self, server: ModelServer, progress: Progress | None = None) -> None:
        self.server, self.progress = server, progress
        self.seconds_left = server.seconds
        self.asked = self.done = self.failures = 0
        self.last_failure = ""
        self._losses: dict[str, Counter[str]] = defaultdict(Counter)

    def ask(self, questions: Sequence[Question]) -> Steps[list[Reply]]:
        calls = Calls(self, questions)
        if questions:
            self.asked += len(questions)
            yield calls
        return calls.replies

    def report(self, loss: str, reason: object) -> None:
        """`loss` is what the caller does not get, such as "Titles that are built in"."""
        self._losses[loss][str(reason)] += 1

    def warnings(self) -> list[Notice]:
        sentences = [
            f"{loss}: " + "; ".join(f"{count}, since {reason}" for reason, count in reasons.items()) + "."
            for loss, reasons in self._losses.items()
        ]
        return [{"code": "llm_fallback", "message": " ".join(sentences)}] if sentences else []


class Calls:
    """Questions that can be put at the same time."""

    def __init__(self, conversation: Conversation, questions: Sequence[Question]) -> None:
        self._conversation, self._questions = conversation, questions
        self.skip(f"there was no reply within {conversation.server.seconds:g} s (SEGMENTER_LLM_SECONDS)")

    def skip(self, reason: str) -> None:
        """Leave every question unanswered, for this reason."""
        self.replies: list[Reply] = [NoReplyError(reason)] * len(self._questions)

    def start(self) -> Future[None]:
        """Cancelling the future ends the calls."""
        return asyncio.run_coroutine_threadsafe(self._run(), _calling_loop())

    async def _run(self) -> None:
        conversation, clock = self._conversation, asyncio.get_running_loop().time
        if conversation.seconds_left <= 0:
            return
        deadline, waiting = clock() + conversation.seconds_left, iter(range(len(self._questions)))
        # A meeting queues for no more calls than can be in flight, so meetings take turns.
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline), asyncio.TaskGroup() as callers:
                for _ in range(min(conversation.server.calls, len(self._questions))):
                    callers.create_task(self._call(waiting))
        conversation.seconds_left = deadline - clock()

    async def _call(self, waiting: Iterator[int]) -> None:
        conversation = self._conversation
        for index in waiting:
            try:
                if conversation.failures >= _MOST_FAILURES:
                    raise NoReplyError(conversation.last_failure)
                self.replies[index] = await conversation.server.ask(self._questions[index])
                conversation.failures = 0
            except NoReplyError as error:
                # A new one, since the traceback of this one would keep the request in memory.
                self.replies[index] = NoReplyError(str(error))
                conversation.failures += 1
                conversation.last_failure = str(error)
            conversation.done += 1
            if conversation.progress:
                conversation.progress(conversation.done, conversation.asked)


def _calling_loop() -> asyncio.AbstractEventLoop:
    """One loop makes every call, so that one bound holds for threads and coroutines alike."""
    with _LOOP_LOCK:
        if not _LOOPS:
            _LOOPS.append(asyncio.new_event_loop())
            Thread(target=_LOOPS[0].run_forever, name="segmenter-llm", daemon=True).start()
        return _LOOPS[0]
