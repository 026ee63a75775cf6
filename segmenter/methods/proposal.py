"""The method `llm`: a language model proposes the chapters, window by window. Decoding has the last word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from segmenter.arrays import Bools, Floats, Ints, running_total
from segmenter.decoding.agenda import OFF
from segmenter.llm.conversation import Conversation, Steps
from segmenter.llm.prompts import Briefing
from segmenter.llm.replies import NO_SUMMARY, Note, ReplyReader, index_in, objects
from segmenter.llm.script import Script, write_script
from segmenter.llm.server import NoReplyError, Question
from segmenter.methods.outline import Choice, Scored, keeps_only_pins
from segmenter.schema import Live, Options
from segmenter.transcript.nearby import distance_to_nearest

_NO_CHAPTERS = "Stretches that have the built-in chapters"
_NO_BOUNDARY = "Boundaries left out"
# Neighbouring windows share a fifth of their words, or this many: about eight minutes.
_MOST_OVERLAP = 1200
# A first chapter that starts within this many words of the start, about 45 s, is taken to start there.
_LEAD_WORDS = 100


class Draft(NamedTuple):
    """A chapter or a subtopic as the model saw it, from unit `first` to `stop`. `reply` holds what it wrote."""

    first: int
    stop: int
    reply: Mapping[str, Any]


@dataclass
class Proposal:
    choice: Choice
    # The drafts of level 1 and of level 2. Where windows overlap, so do they.
    drafts: tuple[list[Draft], list[Draft]] = field(default_factory=lambda: ([], []))
    notes: list[Note] = field(default_factory=list)
    # Only if one call saw the whole meeting.
    overview: str | None = None


class _Window(NamedTuple):
    """A usable reply. Its chapters are keyed by their first lines, counted from the window's start."""

    lines: range
    chapters: dict[int, dict[str, Any]]


def propose(conversation: Conversation, briefing: Briefing, scored: Scored, options: Options) -> Steps[Proposal]:
    """Only the talk after the last final chapter is sent."""
    transcript, most = scored.meeting.transcript, conversation.server.words
    marked = np.union1d(scored.anchors.pinned, scored.anchors.final) + 1
    script = write_script(transcript, marked, most).between(scored.first_open, len(transcript))
    spans = [range(*span) for span in script.windows(most, min(most // 5, _MOST_OVERLAP))]
    is_whole = len(spans) == 1 and not scored.first_open
    replies = yield from conversation.ask(
        [_question(briefing, script, span, scored, options, is_whole and briefing.minutes) for span in spans]
    )
    windows = []
    for span, reply in zip(spans, replies, strict=True):
        if isinstance(reply, NoReplyError):
            conversation.report(_NO_CHAPTERS, reply)
        elif chapters := _by_line(conversation, objects(reply, "chapters"), range(len(span))):
            windows.append(_Window(span, _from_the_start(chapters, script.sizes[span.start : span.stop])))
        else:
            conversation.report(_NO_CHAPTERS, "the reply pointed at no line of the transcript")
    proposal, reader = Proposal(_settled(scored, options)), ReplyReader(conversation, briefing.language)
    for window, owned in zip(windows, _divide(windows, script), strict=True):
        _take(proposal, conversation, reader, script, window, owned, options)
    if is_whole and briefing.minutes and windows and isinstance(replies[0], dict):
        proposal.overview = reader.text(replies[0], "overview", NO_SUMMARY)
    return proposal


def _question(
    briefing: Briefing, script: Script, span: range, scored: Scored, options: Options, overview: bool
) -> Question:
    window, demands = script.part(span.start, span.stop), []
    if span.start or scored.first_open:
        demands.append("The meeting began before this extract. Start your first chapter at line 1 all the same.")
    if span.stop < len(script) or scored.meeting.transcript.unfinished:
        demands.append("The meeting goes on after this extract.")
    pins = window.units.searchsorted(scored.anchors.pinned + 1)
    numbers = ", ".join(map(str, np.unique([0, *pins[pins < len(window)]]) + 1))
    # The time on each item must not depend on how many chapters are wanted, so with an agenda only decoding merges.
    if keeps_only_pins(options) and not options.agenda:
        demands.append(f"Start chapters at these lines and no others: {numbers}.")
    elif numbers != "1":
        demands.append(f"Chapters must start at these lines, among any others: {numbers}.")
    if options.segments and not options.agenda and not scored.meeting.transcript.unfinished:
        count = max(1, round((options.segments - len(scored.anchors.final)) * len(span) / len(script)))
        demands.append(f"Give {'exactly' if len(span) == len(script) else 'about'} {count} chapters.")
    for limit, seconds in (("least", options.min_seconds), ("most", options.max_seconds)):
        if seconds:
            demands.append(f"Each chapter must last at {limit} {seconds / 60:.3g} minutes.")
    return briefing.outline(window, demands, options.agenda or (), overview)


def _by_line(conversation: Conversation, parts: Sequence[dict[str, Any]], lines: range) -> dict[int, dict[str, Any]]:
    """In order. Of two that start at one line, the first is kept."""
    found: dict[int, dict[str, Any]] = {}
    for part in parts:
        if (line := index_in(part.get("line"), lines)) is None:
            conversation.report(_NO_BOUNDARY, "the model pointed at no line, or outside the chapter")
        else:
            found.setdefault(line, part)
    return dict(sorted(found.items()))


def _from_the_start(chapters: dict[int, dict[str, Any]], sizes: Ints) -> dict[int, dict[str, Any]]:
    """Talk before the model's first chapter joins that chapter or, if it is long, becomes an untitled one."""
    first = min(chapters)
    lead = chapters.pop(first) if sizes[:first].sum() < _LEAD_WORDS else {}
    return {0: lead, **chapters}


def _divide(windows: Sequence[_Window], script: Script) -> list[range]:
    """The lines for which each window decides."""
    before = running_total(script.sizes)
    starts, stops = [window.lines.start for window in windows], [window.lines.stop for window in windows]
    for index, (earlier, later) in enumerate(pairwise(windows)):
        if later.lines.start < earlier.lines.stop:
            stops[index] = starts[index + 1] = _seam(earlier, later, before)
    return [range(start, stop) for start, stop in zip(starts, stops, strict=True)]


def _seam(earlier: _Window, later: _Window, before: Floats) -> int:
    """The shared line that is farthest from the boundaries of both windows, and from their ends.

    The two may place one boundary a few lines apart, and a seam between those would double it or lose it.
    """
    marks = [earlier.lines.stop, *(window.lines[line] for window in (earlier, later) for line in window.chapters)]
    shared = np.arange(later.lines.start, earlier.lines.stop + 1)
    return int(shared[distance_to_nearest(before[shared], before[marks]).argmax()])


def _take(
    proposal: Proposal,
    conversation: Conversation,
    reader: ReplyReader,
    script: Script,
    window: _Window,
    owned: range,
    options: Options,
) -> None:
    """Add one window's chapters to the proposal."""
    part, choice = script.part(window.lines.start, window.lines.stop), proposal.choice
    units = [*part.units.tolist(), part.stop]
    mine = range(*(units[line - window.lines.start] for line in (owned.start, owned.stop)))
    choice.decided[mine.start if owned.start else 0 : mine.stop] = True
    for (first, stop), chapter in zip(pairwise([*window.chapters, len(part)]), window.chapters.values(), strict=True):
        subtopics = _by_line(conversation, objects(chapter, "subtopics"), range(first, stop))
        for level, parts in enumerate(({first: chapter}, subtopics)):
            for (start, end), reply in zip(pairwise([*parts, stop]), parts.values(), strict=True):
                proposal.drafts[level].append(Draft(units[start], units[end], reply))
                # A window's first line is only where it happens to be cut.
                if start and units[start] in mine:
                    choice.starts[level, units[start]] = True
        item = index_in(chapter.get("agenda_item"), range(len(options.agenda or ())))
        choice.item[max(units[first], mine.start) : min(units[stop], mine.stop)] = OFF if item is None else item
        if options.minutes:
            proposal.notes += [note for note in reader.notes(chapter, part, range(first, stop)) if note.unit in mine]


def _settled(scored: Scored, options: Options) -> Choice:
    """A choice that holds only what is final."""
    transcript = scored.meeting.transcript
    decided: Bools = np.arange(len(transcript)) < scored.first_open
    choice = Choice(decided, np.zeros((2, len(transcript)), bool), np.full(len(transcript), OFF))
    chapters = options.live.chapters if isinstance(options.live, Live) else ()
    for first, stop in pairwise([0, *(scored.anchors.final + 1).tolist(), len(transcript)]):
        if first < scored.first_open:
            choice.item[first:stop] = scored.anchors.final_items.get(first, scored.followed.item[first:stop])
    if places := [(part.turn, part.word) for chapter in chapters for part in chapter.subtopics]:
        units = transcript.locate(*np.array(places, np.int64).T)
        choice.starts[1, units] = decided[units]
    return choice
