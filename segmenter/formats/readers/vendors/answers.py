"""A vendor's answers: inside a webhook's envelope, in a list for one long meeting, or from a job that is not done."""

from collections.abc import Callable, Iterator
from itertools import islice

from segmenter.errors import InputError
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.fields import MOST_KEYS, bare

_DEEPEST = 3
_MOST_ANSWERS = 1000
_FAILED = "The transcription job failed, so it will never have a transcript. See its error, and submit the audio anew."
_RUNNING = "The job has not completed. Fetch it again when it has."
_STATES = dict.fromkeys(("error", "failed", "failure", "rejected", "cancelled", "canceled"), _FAILED) | dict.fromkeys(
    ("queued", "processing", "pending", "running", "inprogress", "notstarted"), _RUNNING
)


def find_answers(source: Source, recognises: Callable[[Source], bool]) -> list[Source]:
    """The parts of the file that have a vendor's marks."""
    for part in islice(_inside(source, _DEEPEST), MOST_KEYS):
        if recognises(part):
            return [part]
        if isinstance(part.document, list) and 0 < len(part.document) <= _MOST_ANSWERS and recognises(part.part(0)):
            return [part.part(index) for index in range(len(part.document))]
    return []


def _inside(source: Source, depth: int) -> Iterator[Source]:
    yield source
    if depth and isinstance(source.document, dict):
        for key, value in islice(source.document.items(), MOST_KEYS):
            if isinstance(value, dict | list):
                yield from _inside(source.part(key), depth - 1)


def job_state(source: Source) -> str | None:
    """What to tell the caller, if the job has a state that is not success."""
    status = source.at("status") or source.at("TranscriptionJob", "TranscriptionJobStatus")
    return _STATES.get(bare(status)) if isinstance(status, str) else None


def refuse_unfinished(source: Source) -> None:
    if message := job_state(source):
        raise InputError("bad_file", message, [*source.location, "status"])
