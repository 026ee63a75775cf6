"""What pins and an agenda add to an answer. Their titles outrank ours and a language model's."""

from collections.abc import Sequence

import numpy as np

from segmenter.chapters.final import final_chapters
from segmenter.decoding.agenda import OFF
from segmenter.methods.outline import Outline
from segmenter.schema import Options, Result, Segment, TitleOrigin
from segmenter.text.agenda_items import item_wordings

_MISMATCH = "The talk does not bear this agenda out, so it was not used. Check that it is this meeting's."
_NOT_YET = "The talk so far does not bear this agenda out, so it was not used."


def file_chapters(result: Result, plan: Outline, options: Options) -> None:
    """It changes the result in place. A final chapter keeps its item, and its title unless a pin renames it."""
    segments, firsts = result["segments"], np.append(0, plan.levels[0].breaks + 1)
    if options.agenda is not None:
        _file_under_items(result, plan, options.agenda, options)
    for segment, first in zip(segments, firsts.tolist(), strict=True):
        if first in plan.titles:
            _rename(segment, plan.titles[first], "pin")


def _file_under_items(result: Result, plan: Outline, agenda: Sequence[str], options: Options) -> None:
    transcript, segments, settled = plan.meeting.transcript, result["segments"], final_chapters(options)
    items = [OFF] * len(segments) if plan.items is None else plan.items.tolist()
    items[: len(settled)] = [c.agenda_item if c.agenda_item in range(len(agenda)) else OFF for c in settled]
    lengths = np.diff(transcript.clock[np.append(0, plan.levels[0].breaks + 1)], append=transcript.duration)
    wordings, seconds = item_wordings(agenda, transcript.speaker_names), [0.0] * len(agenda)
    for number, (segment, item, length) in enumerate(zip(segments, items, lengths.tolist(), strict=True)):
        segment["agenda_item"] = None if item == OFF else item
        if item != OFF:
            seconds[item] += length
            if wordings[item] and number >= len(settled):
                _rename(segment, wordings[item], "agenda")
    result["agenda"] = [{"item": item, "seconds": round(s, 3)} for item, s in zip(agenda, seconds, strict=True)]
    if agenda and plan.items is None:
        message = _NOT_YET if transcript.unfinished else _MISMATCH
        result["warnings"].append({"code": "agenda_mismatch", "message": message})


def _rename(segment: Segment, title: str, source: TitleOrigin) -> None:
    segment.update({"title": title, "title_source": source, "title_confidence": None})
