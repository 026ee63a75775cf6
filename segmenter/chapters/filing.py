"""What pins, an agenda and `live` add to an answer. Their titles outrank ours and a language model's."""

from collections.abc import Sequence

import numpy as np

from segmenter.arrays import Floats
from segmenter.decoding.agenda import OFF
from segmenter.decoding.live import record_final
from segmenter.methods.outline import Outline
from segmenter.schema import Live, Options, Result
from segmenter.text.agenda_items import item_wordings

_MISMATCH = "The talk does not bear this agenda out, so it was not used. Check that it is this meeting's."
_NOT_YET = "The talk so far does not bear this agenda out, so it was not used."


class Filing:
    """It changes the result in place."""

    def __init__(self, result: Result, plan: Outline, options: Options) -> None:
        self._result, self._plan = result, plan
        transcript, segments = plan.meeting.transcript, result["segments"]
        firsts, agenda = np.append(0, plan.levels[0].breaks + 1), options.agenda or []
        settled = options.live.chapters if isinstance(options.live, Live) else []
        items: list[int | None] = [None] * len(segments)
        if plan.items is not None:
            items = [None if item == OFF else item for item in plan.items.tolist()]
        items[: len(settled)] = [c.agenda_item if c.agenda_item in range(len(agenda)) else None for c in settled]
        wordings = item_wordings(agenda, transcript.speaker_names)
        self._items = items
        self._titles: dict[int, str | None] = {
            n: wordings[i] for n, i in enumerate(items) if i is not None and wordings[i]
        }
        self._titles |= {number: chapter.title for number, chapter in enumerate(settled)}
        self._titles |= {n: plan.titles[unit] for n, unit in enumerate(firsts.tolist()) if unit in plan.titles}
        if options.agenda is not None:
            self._file(agenda, np.diff(transcript.clock[firsts], append=transcript.duration))
        if options.live:
            result["live"] = {}
            for number, segment in enumerate(segments):
                segment["final"] = number < plan.final
        self.settle()

    def _file(self, agenda: Sequence[str], lengths: Floats) -> None:
        seconds = [0.0] * len(agenda)
        for segment, item, length in zip(self._result["segments"], self._items, lengths.tolist(), strict=True):
            segment["agenda_item"] = item
            if item is not None:
                seconds[item] += length
        self._result["agenda"] = [
            {"item": item, "seconds": round(s, 3)} for item, s in zip(agenda, seconds, strict=True)
        ]
        if agenda and self._plan.items is None:
            message = _NOT_YET if self._plan.meeting.transcript.unfinished else _MISMATCH
            self._result["warnings"].append({"code": "agenda_mismatch", "message": message})

    def settle(self) -> None:
        """Put the titles in, and record the final ones. Called again once a language model has written its own."""
        segments, plan = self._result["segments"], self._plan
        for number, title in self._titles.items():
            segments[number]["title"] = title
        if "live" in self._result:
            labels = [(segments[number]["title"], self._items[number]) for number in range(plan.final)]
            self._result["live"].update(
                record_final(plan.meeting.transcript, plan.levels[0].breaks, labels).model_dump()
            )
