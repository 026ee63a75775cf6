// A draft's chapters as they are shown and exported. A person's words come first, then a model's, then built-in ones.

import { isPinned } from "./draft.js";

// What was written about some lines goes with the chapter that overlaps them this much, so it outlasts most edits.
const LEAST_OVERLAP = 0.5;
// With less than this, a summary may speak of talk that is now in another chapter.
const CLOSE_OVERLAP = 0.8;
const LEAST_TITLE_CONFIDENCE = 0.5;

/** The lines that both hold, as a share of those that either holds. */
const overlap = (one, other) =>
  (Math.min(one.endLine, other.endLine) - Math.max(one.line, other.line)) /
  (Math.max(one.endLine, other.endLine) - Math.min(one.line, other.line));

export const holds = ({ line, endLine }, other) => line <= other && other < endLine;

export const withEnds = (meeting, chapters) =>
  chapters.map((chapter, index) => ({ ...chapter, endLine: chapters[index + 1]?.line ?? meeting.lines.length }));

export function outline(meeting, draft) {
  const chapters = withEnds(meeting, draft.chapters);
  const chapterFor = (written) => chapters.find((chapter) => overlap(chapter, written) >= LEAST_OVERLAP);
  const writtenFor = new Map(draft.written.map((written) => [chapterFor(written), written]));
  return chapters.map((chapter, index) => {
    const { line, endLine, found, name } = chapter;
    const written = writtenFor.get(chapter);
    const title = name ?? written?.title ?? found?.title ?? null;
    // Null is a choice too: no item.
    const chosenItem = chapter.item === undefined ? written?.item : chapter.item;
    return {
      index,
      line,
      endLine,
      start: meeting.lines[line].start,
      end: meeting.lines[endLine]?.start ?? meeting.end,
      why: chapter.why,
      confidence: chapter.confidence,
      pinned: isPinned(chapter),
      written,
      title,
      label: title ?? `Part ${index + 1}`,
      hasDoubtfulTitle: !name && !written?.title && !!title && (found.title_confidence ?? 1) < LEAST_TITLE_CONFIDENCE,
      summary: (chapter.summary ?? written?.summary) || null,
      hasOutdatedSummary: chapter.summary === undefined && !!written?.summary && overlap(chapter, written) < CLOSE_OVERLAP,
      kind: written?.kind ?? found?.kind ?? "topic",
      keywords: found?.keywords ?? [],
      chosenItem,
      agendaItem: chosenItem === undefined ? (found?.agenda_item ?? null) : chosenItem,
      outcomes: draft.outcomes.filter((outcome) => holds(chapter, outcome.line)),
    };
  });
}
