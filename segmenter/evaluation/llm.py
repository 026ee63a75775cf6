"""Measuring the method `llm` on the operator's server: its accuracy, and the tokens and time that it takes."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from segmenter.datasets.labelled import Labelled
from segmenter.engine import Segmenter, llm_usage
from segmenter.evaluation.markdown import accuracy_cells, table_of
from segmenter.method_names import LLM_METHOD
from segmenter.metrics import Tally
from segmenter.training.progress import Progress
from segmenter.transcript.splitting import SPLITTING

_TOTALS = ("Warned", "Words", "Prompt tokens", "Reply tokens", "Seconds")
_HEADER = ("Corpus", "Meetings", "Pk", "F1", "F1@5", "Count ratio", "Pk of none", *_TOTALS)


class _Run(NamedTuple):
    found: Tally
    baseline: Tally
    # One for each of `_TOTALS`.
    counts: tuple[float, ...]


def llm_table(
    segmenter: Segmenter,
    meetings: Sequence[Labelled],
    split_turns: bool,
    pools: Mapping[str, Collection[str]],
    progress: Progress,
) -> str:
    """The last five columns are totals. Where the model fails, the rules' chapters are what is scored."""
    groups: dict[str, list[_Run]] = defaultdict(list)
    for number, meeting in enumerate(meetings, 1):
        progress(f"Meeting {number} of {len(meetings)}")
        run = _run(segmenter, replace(meeting, splitting=SPLITTING) if split_turns else meeting, progress)
        for name in (meeting.corpus, *(pool for pool, corpora in pools.items() if meeting.corpus in corpora)):
            groups[name].append(run)
    return table_of([_row(name, runs) for name, runs in groups.items()], _HEADER)


def _run(segmenter: Segmenter, meeting: Labelled, progress: Progress) -> _Run:
    before, began, language = llm_usage(segmenter), time.monotonic(), meeting.transcript.language
    result = segmenter.segment(
        meeting.turns,
        method=LLM_METHOD,
        split_turns=bool(meeting.splitting),
        time_unit="s",
        language=language.code if language else None,
    )
    seconds, used = time.monotonic() - began, llm_usage(segmenter) - before
    failures = [warning["message"] for warning in result["warnings"] if warning["code"] == "llm_fallback"]
    for message in failures:
        progress(f"warning: {meeting.id}: {message}")
    places = np.array([(boundary["turn"], boundary["word"]) for boundary in result["boundaries"]], np.int64)
    found, reference = meeting.transcript.locate(*places.reshape(-1, 2).T), meeting.reference()
    counts = (len(failures), len(meeting.transcript.words), used["prompt_tokens"], used["reply_tokens"], seconds)
    return _Run(reference.tally(found), reference.tally(found[:0]), counts)


def _row(name: str, runs: Sequence[_Run]) -> dict[str, object]:
    found, baseline, counts = zip(*runs, strict=True)
    totals = (f"{total:,.0f}" for total in np.sum(counts, axis=0))
    return {"Corpus": name, **accuracy_cells(found, baseline), **dict(zip(_TOTALS, totals, strict=True))}
