"""A language model's titles, summaries and minutes, put into an answer. Where it fails, the built-in titles remain."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from segmenter.chapters.answer import Placed
from segmenter.llm.conversation import Conversation, Reply, Steps
from segmenter.llm.prompts import Briefing
from segmenter.llm.replies import NO_SUMMARY, NO_TITLE, Note, ReplyReader, kind_in
from segmenter.llm.script import Script, write_script
from segmenter.llm.server import NoReplyError
from segmenter.method_names import LLM_METHOD
from segmenter.methods.proposal import Draft, Proposal
from segmenter.schema import Decision, Options, Result, Segment
from segmenter.transcript.units import Transcript

_NO_MINUTES = "Stretches with no decisions or actions listed"
# A proposed chapter's text is reused for a decoded one if their intersection over union, in words, is this high.
_LEAST_OVERLAP = 2 / 3


class WriteUp:
    """Asks the language model about the chapters, and changes their segments in place."""

    def __init__(self, conversation: Conversation, briefing: Briefing, transcript: Transcript, options: Options):
        self._conversation, self._briefing, self._transcript = conversation, briefing, transcript
        self._reader = ReplyReader(conversation, briefing.language)
        self._writes_titles = options.titles == "llm" or (options.titles is None and options.method == LLM_METHOD)

    def chapters(self, levels: Sequence[Sequence[Placed]], proposal: Proposal | None) -> Steps[None]:
        """`levels` are the chapters that are not final, and their subtopics."""
        replies: list[tuple[Placed, Mapping[str, Any]]] = []
        unseen: list[Placed] = []
        for level, placed in enumerate(levels if self._writes_titles else levels[:1]):
            drafts = self._matching(placed, proposal.drafts[level]) if proposal else {}
            for index, chapter in enumerate(placed):
                if index in drafts:
                    replies.append((chapter, drafts[index].reply))
                elif not proposal or proposal.choice.decided[chapter.first : chapter.stop].any():
                    unseen.append(chapter)
        if not (self._writes_titles or self._briefing.minutes):
            return
        # A proposal brings its own decisions and actions, wherever its chapters end up.
        with_minutes = levels[0] if self._briefing.minutes and not proposal else ()
        answered, notes = yield from self._ask(unseen, with_minutes)
        self._write(levels, replies + answered)
        if self._briefing.minutes:
            self._file_notes(levels[0], proposal.notes if proposal else notes)

    def overview(self, result: Result, proposal: Proposal | None) -> Steps[None]:
        """The meeting's summary: the proposal's if it has one, and otherwise written from the chapters'."""
        result["summary"] = proposal.overview if proposal else None
        summed_up = [segment for segment in result["segments"] if segment["summary"]]
        if result["summary"] or not summed_up:
            return
        share = max(self._conversation.server.words // len(summed_up), 1)
        chapters = [" ".join(f"{s['title'] or ''}: {s['summary']}".split()[:share]) for s in summed_up]
        (reply,) = yield from self._conversation.ask([self._briefing.overview(chapters)])
        if isinstance(reply, NoReplyError):
            self._conversation.report(NO_SUMMARY, reply)
        else:
            result["summary"] = self._reader.text(reply, "overview", NO_SUMMARY)

    def _matching(self, chapters: Sequence[Placed], drafts: Sequence[Draft]) -> dict[int, Draft]:
        """By a chapter's index, the draft that overlaps it most, if one overlaps it enough."""
        words, best = self._transcript.word_offsets, dict[int, tuple[float, Draft]]()
        starts = words[[chapter.first for chapter in chapters]]
        for draft in drafts if chapters else ():
            first, stop = words[draft.first], words[draft.stop]
            index = max(int(starts.searchsorted((first + stop) / 2, "right")) - 1, 0)
            start, end = starts[index], words[chapters[index].stop]
            overlap = (min(stop, end) - max(first, start)) / max(max(stop, end) - min(first, start), 1)
            if draft.reply and overlap >= best.get(index, (_LEAST_OVERLAP,))[0]:
                best[index] = overlap, draft
        return {index: draft for index, (_, draft) in best.items()}

    def _ask(
        self, chapters: Sequence[Placed], with_minutes: Sequence[Placed]
    ) -> Steps[tuple[list[tuple[Placed, Mapping[str, Any]]], list[Note]]]:
        """A call for each chapter. One that does not fit is titled from extracts, and minuted part by part."""
        if not chapters:
            return [], []
        most, minuted = self._conversation.server.words, {id(chapter) for chapter in with_minutes}
        edges = np.array([edge for chapter in chapters for edge in (chapter.first, chapter.stop)])
        script = write_script(self._transcript, edges[edges < len(self._transcript)], most)
        calls: list[tuple[Placed | None, Script, bool]] = []
        for chapter in chapters:
            talk, minutes = script.between(chapter.first, chapter.stop), id(chapter) in minuted
            windows = talk.windows(most)
            if len(windows) == 1:
                calls.append((chapter, talk, minutes))
            elif windows:
                calls.append((chapter, talk.extracts(most), False))
                calls += [(None, talk.part(*window), True) for window in windows if minutes]
        replies: list[Reply] = yield from self._conversation.ask([self._briefing.chapter(*call[1:]) for call in calls])
        answered, notes = list[tuple[Placed, Mapping[str, Any]]](), list[Note]()
        for (subject, talk, minutes), reply in zip(calls, replies, strict=True):
            if isinstance(reply, NoReplyError):
                self._conversation.report(_NO_MINUTES if minutes else NO_TITLE, reply)
                continue
            if subject:
                answered.append((subject, reply))
            if minutes:
                notes += self._reader.notes(reply, talk, range(len(talk)))
        return answered, notes

    def _write(self, levels: Sequence[Sequence[Placed]], replies: Sequence[tuple[Placed, Mapping[str, Any]]]) -> None:
        reply_of = {id(chapter): reply for chapter, reply in replies}
        for level, placed in enumerate(levels):
            previous = None
            for chapter in placed:
                segment, reply = chapter.segment, reply_of.get(id(chapter))
                if reply is not None and self._writes_titles:
                    self._write_title(segment, reply, previous)
                # A proposal's subtopics have titles alone.
                if reply is not None and (level == 0 or "summary" in reply):
                    segment["summary"] = self._reader.text(reply, "summary", NO_SUMMARY)
                previous = (segment["title"] or "").casefold()

    def _write_title(self, segment: Segment, reply: Mapping[str, Any], previous: str | None) -> None:
        title = self._reader.text(reply, "title", NO_TITLE)
        if title and title.casefold() == previous:
            self._conversation.report(NO_TITLE, "the model repeated the title before")
        elif title:
            segment.update({"title": title, "title_source": "llm", "title_confidence": None})
            for part in (segment, *segment["subtopics"]):
                part["kind"] = kind_in(reply) or segment["kind"]

    def _file_notes(self, chapters: Sequence[Placed], notes: Sequence[Note]) -> None:
        transcript, firsts = self._transcript, np.array([chapter.first for chapter in chapters])
        for chapter in chapters:
            chapter.segment.update({"decisions": [], "actions": []})
        for note in sorted(dict.fromkeys(notes), key=lambda note: note.unit):
            segment = chapters[int(firsts.searchsorted(note.unit, "right")) - 1].segment
            time = float(transcript.start[note.unit]) if transcript.timed else None
            entry: Decision = {"text": note.text, "turn": int(transcript.turn[note.unit]), "time": time}
            if note.kind == "decisions":
                segment["decisions"].append(entry)
            else:
                segment["actions"].append({**entry, "owner": note.owner})
