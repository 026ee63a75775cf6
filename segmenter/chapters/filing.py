"""What pins and an agenda add to an answer. Their titles outrank ours and a language model's."""

from collections.abc import Sequence, Set

import numpy as np

from segmenter.chapters.final import final_chapters
from segmenter.decoding.agenda import OFF
from segmenter.methods.outline import Outline
from segmenter.schema import LONGEST_LABEL, Options, Result, Segment, TitleOrigin
from segmenter.text.agenda_items import item_wordings

_MISMATCH = "The talk does not bear this agenda out, so it was not used. Check that it is this meeting's."
_BY_ORDER = "Few of this agenda's words were said, so its items were matched mostly by their order. Check them."
_NOT_YET = "The talk so far does not bear this agenda out, so it was not used."


def file_chapters(result: Result, plan: Outline, options: Options) -> None:
    """Changes the result in place. A final chapter keeps its item, and its title unless a pin renames it."""
    segments, firsts = result["segments"], np.append(0, plan.levels[0].breaks + 1)
    if options.agenda is not None:
        _file_under_items(result, plan, options.agenda, len(final_chapters(options)))
    for segment, first in zip(segments, firsts.tolist(), strict=True):
        if first in plan.titles:
            _rename(segment, plan.titles[first], "pin")


def _file_under_items(result: Result, plan: Outline, agenda: Sequence[str], settled: int) -> None:
    transcript, filed = plan.meeting.transcript, plan.filed
    wordings, previous = item_wordings(agenda, transcript.speaker_names), OFF
    # The titles so far in a run of chapters on one item.
    taken: set[str] = set()
    for number, (segment, item) in enumerate(zip(result["segments"], filed.items.tolist(), strict=True)):
        segment["agenda_item"] = None if item == OFF else item
        taken, previous = taken if item == previous else set(), item
        if item != OFF and wordings[item] and (number >= settled or number in filed.refiled):
            _rename(segment, _title_apart(wordings[item], segment["title"], taken), "agenda")
        taken.add(segment["title"] or "")
    result["agenda"] = [
        {"item": item, "seconds": round(seconds, 3), "confidence": round(confidence, 3)}
        for item, seconds, confidence in zip(agenda, filed.seconds.tolist(), filed.confidence.tolist(), strict=True)
    ]
    if agenda and not filed.is_used:
        message = _NOT_YET if transcript.unfinished else _MISMATCH
        result["warnings"].append({"code": "agenda_mismatch", "message": message})
    elif filed.is_by_order:
        result["warnings"].append({"code": "agenda_by_order", "message": _BY_ORDER})


def _title_apart(wording: str, own: str | None, taken: Set[str]) -> str:
    """An item's first chapter has its wording. The next ones add their own title, or else their number.

    >>> [_title_apart("Brakes", own, {"Brakes"}) for own in ("Metal pads", "Brakes and rotors", "brakes", None)]
    ['Brakes: Metal pads', 'Brakes and rotors', 'Brakes (2)', 'Brakes (2)']
    """
    if not taken:
        return wording
    if own and own.casefold() not in wording.casefold():
        title = own if f" {wording} ".casefold() in f" {own} ".casefold() else f"{wording}: {own}"
        if title not in taken and len(title) <= LONGEST_LABEL:
            return title
    number = f" ({len(taken) + 1})"
    return wording[: LONGEST_LABEL - len(number)] + number


def _rename(segment: Segment, title: str, source: TitleOrigin) -> None:
    segment.update({"title": title, "title_source": source, "title_confidence": None})
