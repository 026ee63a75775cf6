// The chapters being worked on. An edit makes a new draft, so undoing it is going back to the old one.
//
// A draft's chapter has:
//   line      where it starts
//   pinned    whether a person placed or named it, so that it stays whatever the count
//   why       sentences on why it starts there, and `confidence` if that was the service's choice
//   found     the segment that the service last gave for it
//   written   a title and summary from a language model or a labelled file, which outrank `found`
//   name      a person's title, which outranks all

import { DAY_SECONDS } from "./clock.js";

export const LONGEST_TITLE = 500;

export const newDraft = (meeting, chapters) => ({
  chapters,
  // Lines from which a person took a boundary away.
  removed: [],
  agenda: [],
  // Where the recording starts on the transcript's clock. Dates are of no use as they are.
  origin: meeting.start > DAY_SECONDS ? meeting.start : 0,
  // Whether boundaries have changed since the service titled the chapters.
  stale: false,
});

export const pinsOf = ({ chapters }) => chapters.filter(({ line, pinned }) => pinned && line > 0);

export const hasCorrections = ({ chapters, removed }) => removed.length > 0 || chapters.some(({ pinned }) => pinned);

/** As text, so that two drafts' can be compared. */
export const correctionsOf = ({ chapters, removed }) =>
  JSON.stringify([removed, chapters.filter(({ pinned }) => pinned).map(({ line, name }) => [line, name])]);

export const withoutCorrections = (draft) => ({ ...draft, chapters: [{ line: 0 }], removed: [] });

/** The chapters as they are shown and exported. */
export const outline = (meeting, { chapters }) =>
  chapters.map((chapter, index) => {
    const next = chapters[index + 1];
    const title = chapter.name ?? chapter.written?.title ?? chapter.found?.title ?? null;
    return {
      ...chapter,
      index,
      title,
      label: title ?? `Part ${index + 1}`,
      summary: chapter.written?.summary ?? null,
      kind: chapter.found?.kind ?? "topic",
      keywords: chapter.found?.keywords ?? [],
      agendaItem: chapter.found?.agenda_item ?? null,
      endLine: next?.line ?? meeting.lines.length,
      start: meeting.lines[chapter.line].start,
      end: next ? meeting.lines[next.line].start : meeting.end,
    };
  });

export const secondsOnItem = (chapters, item) =>
  chapters.reduce((sum, { agendaItem, start, end }) => sum + (agendaItem === item ? end - start : 0), 0);

/** The index in `others` of the chapter that covers the same lines, or -1. */
export function sameSpan(chapters, index, others) {
  const match = others.findIndex(({ line }) => line === chapters[index].line);
  return match >= 0 && others[match + 1]?.line === chapters[index + 1]?.line ? match : -1;
}

/** What was written about a chapter no longer holds once it is split or joined. */
export function withChapters(draft, chapters) {
  const keep = (chapter, index) =>
    sameSpan(chapters, index, draft.chapters) < 0 ? { ...chapter, written: undefined } : chapter;
  return { ...draft, chapters: chapters.map(keep), stale: true };
}

/** An empty name gives the suggested title back. */
export function rename(draft, index, text) {
  const [chapter, name] = [draft.chapters[index], text.trim() || undefined];
  return { ...draft, chapters: draft.chapters.with(index, { ...chapter, name, pinned: chapter.pinned || !!name }) };
}

export function addBoundary(draft, line) {
  const added = { line, pinned: true, why: ["You added this boundary."] };
  return withChapters(draft, [...draft.chapters, added].sort((one, other) => one.line - other.line));
}

export function moveBoundary(draft, index, line) {
  const chapter = draft.chapters[index];
  const moved = { ...chapter, line, pinned: true, confidence: undefined, why: ["You moved this boundary here."] };
  return { ...draft, chapters: draft.chapters.with(index, moved), removed: alsoRemoved(draft, index), stale: true };
}

export const removeBoundary = (draft, index) => ({
  ...withChapters(draft, draft.chapters.toSpliced(index, 1)),
  removed: alsoRemoved(draft, index),
});

const alsoRemoved = ({ removed, chapters }, index) => [...new Set([...removed, chapters[index].line])];

/** The first line at which two drafts' chapters differ, if they do. */
export function firstDifference(one, other) {
  const onlyIn = ({ chapters }, rest) =>
    chapters.find(({ line, name }) => !rest.chapters.some((match) => match.line === line && match.name === name));
  return (onlyIn(one, other) ?? onlyIn(other, one))?.line;
}
