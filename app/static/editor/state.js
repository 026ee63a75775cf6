// What is on screen, and its history. All of it is in memory alone.
//
// Two rules keep work from being lost:
//   1. Whatever a person does goes into the draft at once: each keystroke, and each request for a count or an agenda.
//      So there is unsaved work exactly when the draft is not the one that was saved.
//   2. The service only completes the present draft (see completing.js), and a language model only adds to it.
//
// Views listen for these events:
//   meeting   another transcript was opened
//   draft     the draft changed
//   place     the current line changed
//   saved     the draft was saved
//   jobs      a job began or ended

import { lastBegun } from "../meeting/meeting.js";
import { outline } from "../meeting/outline.js";

export const state = {
  meeting: null,
  // What there is to say about how the file was read.
  notes: [],
  draft: null,
  // The draft's outline.
  chapters: [],
  line: 0,
  past: [],
  future: [],
  // The draft as it was opened, or last saved.
  saved: null,
  // The field whose keystrokes make up the latest step of the history.
  typingIn: null,
  hasLanguageModel: false,
  recordingSeconds: 0,
};

const events = new EventTarget();

export function on(types, listener) {
  for (const type of types.split(" ")) events.addEventListener(type, ({ detail }) => listener(detail));
}

export const emit = (type, detail = {}) => events.dispatchEvent(new CustomEvent(type, { detail }));

export const chapterAt = (line) => state.chapters[lastBegun(state.chapters, "line", line)];

export const currentChapter = () => chapterAt(state.line);

export const labelOf = (line) => state.meeting.label(line, state.draft.origin);

export const isSaved = () => state.draft === state.saved;

export function markSaved() {
  Object.assign(state, { saved: state.draft, typingIn: null });
  emit("saved");
}

export function begin(meeting, draft, notes) {
  const chapters = outline(meeting, draft);
  Object.assign(state, { meeting, notes, draft, chapters, line: 0, past: [], future: [], saved: draft, typingIn: null });
  for (const type of ["meeting", "draft", "place"]) emit(type);
}

function show(draft) {
  Object.assign(state, { draft, chapters: outline(state.meeting, draft) });
  emit("draft");
}

/** A step that can be undone. Keystrokes in one `field` make one step. */
export function commit(draft, field = null) {
  if (!field || field !== state.typingIn) state.past.push(state.draft);
  Object.assign(state, { future: [], typingIn: field });
  show(draft);
}

export const endTyping = () => (state.typingIn = null);

/** Take back the step that is being typed in this field. */
export function cancelTyping(field) {
  if (state.typingIn !== field) return;
  endTyping();
  show(state.past.pop());
}

/** The draft with what it needed from the service. That is no step, and nothing new to save. */
export function complete(draft) {
  if (isSaved()) state.saved = draft;
  show(draft);
}

/** Undo is from the past to the future, and redo the other way. */
export function travel(from, to) {
  endTyping();
  to.push(state.draft);
  show(from.pop());
}

/** `scroll` is "start", "center", "nearest" or absent. With `seek`, a recording goes there too. */
export function goTo(line, { scroll, seek } = {}) {
  state.line = Math.min(Math.max(line, 0), state.meeting.lines.length - 1);
  emit("place", { scroll, seek });
}

export const choose = (line) => goTo(line, { scroll: "start", seek: true });
