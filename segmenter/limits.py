"""How much input is accepted."""

from dataclasses import dataclass

from segmenter.errors import LimitError


@dataclass(frozen=True)
class Limits:
    """The largest transcript to accept and answer to give, which bound the time and memory that one call can take."""

    max_turns: int = 100_000
    max_words: int = 500_000
    max_speakers: int = 1_000
    # Labels are repeated in an answer, so a small transcript can have a large one.
    max_answer_bytes: int = 64 * 2**20


def enforce(limits: Limits, what: str, count: int, *, at_least: bool = False) -> None:
    """Refuse `count` turns, words or speakers if that is over the limit."""
    limit = getattr(limits, f"max_{what}")
    if count > limit:
        raise LimitError(
            f"too_many_{what}",
            f"The transcript has {'at least ' if at_least else ''}{count:,} {what}, and the limit is "
            f"{limit:,}, which bounds time and memory. Send it in parts, or raise "
            f"SEGMENTER_MAX_{what.upper()}.",
            ["turns"],
        )
