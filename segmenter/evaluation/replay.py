"""Replaying meetings a minute at a time, as a caller with `live` would."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from segmenter.arrays import grouped
from segmenter.datasets.labelled import Labelled
from segmenter.decoding.live import record_final
from segmenter.evaluation.markdown import table_of
from segmenter.features.meeting import Meeting
from segmenter.methods.base import Method
from segmenter.methods.outline import outline
from segmenter.metrics import Tally, summarise
from segmenter.schema import Live, Options

_STEP_SECONDS = 60


class _Replayed(NamedTuple):
    changed: int
    # For each chapter but the last, the seconds from its end until it was final.
    waits: list[float]
    live: Tally
    afterwards: Tally


def _replay(labelled: Labelled, method: Method) -> _Replayed:
    shown = replace(labelled, splitting=method.recipe.splitting)
    whole, changed, waits = shown.transcript, 0, list[float]()
    live: Live | bool = True
    for now in [*range(_STEP_SECONDS, int(whole.duration), _STEP_SECONDS), whole.duration]:
        # A turn arrives once it and all before it are over.
        is_heard = np.maximum.accumulate(whole.end - whole.start[0]) <= now
        heard = np.flatnonzero(whole.turn_place < whole.turn_place[~is_heard].min(initial=len(whole)))
        if len(heard):
            transcript = replace(whole.select(heard), ids=whole.ids[: whole.turn[heard].max() + 1])
            plan = outline(Meeting(transcript, method.recipe), method, Options(live=live, ended=now == whole.duration))
            transcript, breaks = plan.meeting.transcript, plan.levels[0].breaks
            earlier = live.chapters if isinstance(live, Live) else []
            live = record_final(transcript, breaks, plan.final)
            changed += len(earlier) - sum(
                old.time == new.time and old.turn == new.turn for old, new in zip(earlier, live.chapters, strict=False)
            )
            waits += (now - transcript.clock[breaks[len(earlier) : plan.final] + 1]).tolist()
    found = whole.locate(transcript.turn[breaks + 1], transcript.first_word[breaks + 1])
    afterwards = outline(Meeting(whole, method.recipe), method, Options()).levels[0].breaks + 1
    return _Replayed(changed, waits, shown.reference().tally(found), shown.reference().tally(afterwards))


def live_table(pairs: Iterable[tuple[Labelled, Method]]) -> str:
    groups = grouped((labelled.corpus, _replay(labelled, method)) for labelled, method in pairs)
    everything = [one for group in groups.values() for one in group]
    return table_of([_row(name, group) for name, group in (*sorted(groups.items()), ("all", everything))])


def _row(name: str, group: Sequence[_Replayed]) -> dict[str, object]:
    live, afterwards = summarise([one.live for one in group]), summarise([one.afterwards for one in group])
    waits = [wait for one in group for wait in one.waits]
    return {
        "Corpus": name,
        "Meetings": len(group),
        "Final chapters changed": sum(one.changed for one in group),
        "Median wait, s": f"{np.median(waits):.0f}" if waits else "-",
        "F1 live": f"{live.f1:.3f}",
        "F1 afterwards": f"{afterwards.f1:.3f}",
        "Count ratio live": f"{live.count_ratio:.2f}",
    }
