// What is on screen, and its history. All of it is in memory alone. Views listen for these events:
//   meeting   another transcript was opened
//   draft     the chapters changed
//   place     the current line changed

import { correctionsOf, hasCorrections, outline } from "../meeting/draft.js";
import { lastBegun } from "../meeting/meeting.js";

export const state = {
  meeting: null,
  // What there is to say about how the file was read.
  notes: [],
  draft: null,
  chapters: [],
  line: 0,
  past: [],
  future: [],
  // The draft as it was opened, or last taken away.
  exported: null,
  hasLanguageModel: false,
  recordingSeconds: 0,
};

const events = new EventTarget();

export function on(types, listener) {
  for (const type of types.split(" ")) events.addEventListener(type, ({ detail }) => listener(detail));
}

const emit = (type, detail = {}) => events.dispatchEvent(new CustomEvent(type, { detail }));

export const chapterAt = (line) => state.chapters[lastBegun(state.chapters, "line", line)];

export const currentChapter = () => chapterAt(state.line);

export const labelOf = (line) => state.meeting.label(line, state.draft.origin);

export const hasUnsavedWork = () =>
  !!state.draft && hasCorrections(state.draft) && correctionsOf(state.draft) !== correctionsOf(state.exported);

export function begin(meeting, draft, notes) {
  const chapters = outline(meeting, draft);
  Object.assign(state, { meeting, notes, draft, chapters, line: 0, past: [], future: [], exported: draft });
  for (const type of ["meeting", "draft", "place"]) emit(type);
}

/** Change the draft without making a step to undo. */
export function amend(draft) {
  Object.assign(state, { draft, chapters: outline(state.meeting, draft) });
  emit("draft");
}

export function commit(draft) {
  Object.assign(state, { past: [...state.past, state.draft], future: [] });
  amend(draft);
}

/** Undo is from the past to the future, and redo the other way. */
export function travel(from, to) {
  to.push(state.draft);
  amend(from.pop());
}

/** `scroll` is "start", "nearest" or absent. With `seek`, a recording goes there too. */
export function goTo(line, { scroll, seek } = {}) {
  state.line = Math.min(Math.max(line, 0), state.meeting.lines.length - 1);
  emit("place", { scroll, seek });
}

export const choose = (line) => goTo(line, { scroll: "start", seek: true });
