"""Replacing built-in titles with a model's, within a time limit. Whatever goes wrong, the built-in ones remain."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock, Thread

from segmenter.chapters.llm.prompts import Question
from segmenter.chapters.llm.replies import Reply, Said, read_reply
from segmenter.chapters.llm.server import ModelServer, NoReplyError
from segmenter.errors import Notice

# Told how many chapters are done, and how many there are.
TitleProgress = Callable[[int, int], None]

# After this many failures in a row, a server is left in peace.
_MOST_FAILURES = 8
_LOOPS: list[asyncio.AbstractEventLoop] = []
_LOOP_LOCK = Lock()


def _calling_loop() -> asyncio.AbstractEventLoop:
    """One loop makes every call, so that one bound holds for threads and coroutines alike."""
    with _LOOP_LOCK:
        if not _LOOPS:
            _LOOPS.append(asyncio.new_event_loop())
            Thread(target=_LOOPS[0].run_forever, name="segmenter-llm", daemon=True).start()
        return _LOOPS[0]


@dataclass
class Rewriting:
    """The questions of one meeting. It changes their segments, and adds to `warnings`."""

    server: ModelServer
    questions: Sequence[Question]
    said: Said
    warnings: list[Notice]
    afterwards: Callable[[], None]
    progress: TitleProgress | None = None

    def start(self) -> Future[None]:
        """Cancelling the future ends the calls."""
        return asyncio.run_coroutine_threadsafe(self._run(), _calling_loop())

    def wait(self) -> None:
        future = self.start()
        try:
            future.result()
        finally:
            future.cancel()

    def skip(self, reason: str) -> None:
        self._warn([reason] * len(self.questions))

    async def _run(self) -> None:
        # For each question that has had its turn, the reply or why there is none.
        outcomes: dict[int, Reply | str] = {}
        waiting = iter(range(len(self.questions)))
        # A meeting queues for no more calls than can be in flight, so meetings take turns.
        with suppress(TimeoutError):
            async with asyncio.timeout(self.server.seconds), asyncio.TaskGroup() as callers:
                for _ in range(min(self.server.calls, len(self.questions))):
                    callers.create_task(self._ask(waiting, outcomes))
        late = f"there was no reply within {self.server.seconds:g} s (SEGMENTER_LLM_SECONDS)"
        self._apply([outcomes.get(index, late) for index in range(len(self.questions))])

    async def _ask(self, waiting: Iterator[int], outcomes: dict[int, Reply | str]) -> None:
        failures, reason = 0, ""
        for index in waiting:
            try:
                if failures >= _MOST_FAILURES:
                    raise NoReplyError(reason)
                outcomes[index], failures = read_reply(await self.server.ask(self.questions[index].messages)), 0
            except NoReplyError as error:
                outcomes[index] = reason = str(error)
                failures += 1
            if self.progress:
                self.progress(len(outcomes), len(self.questions))

    def _apply(self, outcomes: Sequence[Reply | str]) -> None:
        reasons, previous = [], None
        for (segment, _), outcome in zip(self.questions, outcomes, strict=True):
            if isinstance(outcome, str) or not outcome.title:
                reasons.append(outcome if isinstance(outcome, str) else "the reply held no usable title")
            elif not self.said.supports(outcome.title):
                reasons.append("the title held swearing, or a name or number that nobody said")
            else:
                # Two neighbours with one title would be no help, and the built-in ones differ.
                if outcome.title.casefold() != previous:
                    segment["title"] = outcome.title
                else:
                    reasons.append("the title repeated the one before")
                if outcome.summary and self.said.supports(outcome.summary):
                    segment["summary"] = outcome.summary
            previous = (segment["title"] or "").casefold()
        self._warn(reasons)
        self.afterwards()

    def _warn(self, reasons: Sequence[str]) -> None:
        if reasons:
            counted = "; ".join(f"for {count}, {reason}" for reason, count in Counter(reasons).items())
            message = f"{len(reasons)} of {len(self.questions)} chapters keep their built-in titles: {counted}."
            self.warnings.append({"code": "llm_fallback", "message": message})
