"""Answers that hold no transcript, because the job failed or is still running."""

from segmenter.errors import InputError
from segmenter.formats.readers.source import Source
from segmenter.formats.readers.vendors.fields import bare

_FAILED = "The transcription job failed, so it will never have a transcript. See its error, and submit the audio anew."
_RUNNING = "The job has not completed. Fetch it again when it has."
_STATES = dict.fromkeys(("error", "failed", "failure", "rejected", "cancelled", "canceled"), _FAILED) | dict.fromkeys(
    ("queued", "processing", "pending", "running", "inprogress", "notstarted"), _RUNNING
)


def job_state(source: Source) -> str | None:
    """What to tell the caller, if the job has a state that is not success."""
    status = source.at("status") or source.at("TranscriptionJob", "TranscriptionJobStatus")
    return _STATES.get(bare(status)) if isinstance(status, str) else None


def refuse_unfinished(source: Source) -> None:
    if message := job_state(source):
        raise InputError("bad_file", message, [*source.location, "status"])
