// A draft is all the work on a meeting. It is never changed: an edit makes a new one, and undo goes back to the old.
//
// What a person did, what a language model wrote and what the service found are kept apart, so none can overwrite
// another. `outline.js` puts them together for the screen.
//
// A chapter has:
//   line      where it starts
//   why       sentences on why it starts there, and `confidence` if that was the service's choice
//   found     the segment that the service last gave for it
// and, where a person has given them:
//   placed    true if they added or moved its boundary
//   name      its title
//   summary   its summary; empty if they removed it
//   item      its index in the agenda, or null for none

import { DAY_SECONDS } from "./clock.js";

// The service's limits.
export const LONGEST_TITLE = 500;
export const LONGEST_PARAGRAPH = 5000;
export const LONGEST_CONTEXT = 2000;
export const MOST_ITEMS = 200;

export const MOST_CHAPTERS = 999;

export const newDraft = (meeting, chapters) => ({
  chapters,
  // Lines from which a person took a boundary away.
  removed: [],
  // The number of chapters that was last asked for. Null leaves it to the service.
  count: null,
  agenda: [],
  // Text in the agenda's field that has not been used yet.
  typedAgenda: null,
  // The service's `{item, seconds, confidence}` for each item.
  itemTimes: [],
  // The service's warning, if it did not use the agenda or had little to go by.
  agendaWarning: undefined,
  // Where the recording starts on the transcript's clock. Dates are of no use as they are.
  origin: meeting.start > DAY_SECONDS ? meeting.start : 0,
  // What a person tells the language model about the meeting.
  context: "",
  // Chapters as a language model or a labelled file gave them: `{line, endLine, title, summary, kind, item, why}`.
  written: [],
  // Decisions and actions: `{id, kind, line, text, owner, edited}`. One that was removed has no text.
  outcomes: [],
  // The summary of the whole meeting.
  overview: { text: "", edited: false },
  // What the service has yet to give: "titles", "chapters" or "agenda", which is chapters if the agenda fits the talk.
  needs: null,
});

export const byLine = (one, other) => one.line - other.line;

/** A chapter that a person has touched stays, whatever else is asked for. */
export const isPinned = ({ placed, name, summary, item }) =>
  !!placed || [name, summary, item].some((given) => given !== undefined);

export const hasCorrections = ({ chapters, removed }) => removed.length > 0 || chapters.some(isPinned);

export const needingTitles = (draft) => ({ ...draft, needs: draft.needs ?? "titles" });

export const withCount = (draft, count) => ({ ...draft, count, needs: "chapters" });

export function withoutCorrections(draft) {
  const suggested = draft.chapters.filter(({ placed }) => !placed);
  const chapters = suggested.map(({ line, why, confidence, found }) => ({ line, why, confidence, found }));
  return withCount({ ...draft, chapters, removed: [] }, null);
}

export function withAgenda(draft, agenda) {
  if (isSameAgenda(agenda, draft.agenda)) return { ...draft, typedAgenda: null };
  // A person's filing follows its item to its new place. All other filing was for the old agenda.
  const refile = ({ item, found, ...chapter }) => {
    const index = agenda.indexOf(draft.agenda[item]);
    const kept = item === null && agenda.length ? null : undefined;
    return { ...chapter, found: { ...found, agenda_item: null }, item: index >= 0 ? index : kept };
  };
  return {
    ...draft,
    agenda,
    typedAgenda: null,
    itemTimes: [],
    agendaWarning: undefined,
    chapters: draft.chapters.map(refile),
    written: draft.written.map(unfiled),
    needs: draft.needs === "chapters" ? "chapters" : "agenda",
  };
}

export const isSameAgenda = (one, other) => one.join("\n") === other.join("\n");

export const unfiled = (chapter) => ({ ...chapter, item: undefined });

export const changeChapter = (draft, index, changes) => ({
  ...draft,
  chapters: draft.chapters.with(index, { ...draft.chapters[index], ...changes }),
});

export function addBoundary(draft, line) {
  const added = { line, placed: true, why: ["You added this boundary."] };
  return needingTitles({ ...draft, chapters: [...draft.chapters, added].sort(byLine) });
}

export function moveBoundary(draft, index, line) {
  const moved = { line, placed: true, confidence: undefined, why: ["You moved this boundary here."] };
  return needingTitles({ ...changeChapter(draft, index, moved), removed: alsoRemoved(draft, index) });
}

export const removeBoundary = (draft, index) =>
  needingTitles({ ...draft, chapters: draft.chapters.toSpliced(index, 1), removed: alsoRemoved(draft, index) });

const alsoRemoved = ({ removed, chapters }, index) => [...new Set([...removed, chapters[index].line])];

/** The first line at which two drafts' chapters differ, if they do. */
export function firstDifference(one, other) {
  const onlyIn = ({ chapters }, rest) =>
    chapters.find(({ line, name }) => !rest.chapters.some((match) => match.line === line && match.name === name));
  return (onlyIn(one, other) ?? onlyIn(other, one))?.line;
}
