// What a person can do. Each action is a step of the history, and shows at once. `field` is where it is being typed.

import * as drafts from "../meeting/draft.js";
import { changeOutcome, withMinutes } from "../meeting/minutes.js";
import { warningText } from "../service/messages.js";
import { fetchMinutes } from "../service/suggestions.js";
import { announce, clearNotice, showRemark } from "../views/notice.js";
import { attempt } from "./jobs.js";
import { chapterAt, commit, goTo, labelOf, state, travel } from "./state.js";

const changeChapter = (line, changes) => drafts.changeChapter(state.draft, chapterAt(line).index, changes);

/** An empty name gives the suggested title back. */
export const rename = (line, name, field) => commit(changeChapter(line, { name: name || undefined }), field);

export const setSummary = (line, summary, field) => commit(changeChapter(line, { summary }), field);

export const fileChapter = (line, item) => commit(drafts.needingTitles(changeChapter(line, { item })));

export const editOutcome = (id, changes, field) => commit(changeOutcome(state.draft, id, changes), field);

export const setOverview = (text, field) => commit({ ...state.draft, overview: { text, edited: true } }, field);

export const setOrigin = (origin, field) => commit({ ...state.draft, origin }, field);

export const setContext = (context, field) => commit({ ...state.draft, context }, field);

export const typeAgenda = (typedAgenda, field) => commit({ ...state.draft, typedAgenda }, field);

export const setAgenda = (agenda, field) => commit(drafts.withAgenda(state.draft, agenda), field);

/** Null leaves the count to the service. */
export const setCount = (count) => commit(drafts.withCount(state.draft, count));

export const discardCorrections = () => commit(drafts.withoutCorrections(state.draft));

export function addBoundary(line) {
  if (chapterAt(line).line === line) return;
  commit(drafts.addBoundary(state.draft, line));
  announce(`Added a chapter at ${labelOf(line)}.`);
}

export function removeBoundary(index) {
  if (index === 0) return;
  commit(drafts.removeBoundary(state.draft, index));
  announce(`Joined chapter ${index + 1} to the one before.`);
}

/** The nearest line to this one at which the chapter can start without passing its neighbours. */
export const withinReach = (index, line) =>
  Math.min(Math.max(line, state.chapters[index - 1].line + 1), state.chapters[index].endLine - 1);

export function moveBoundary(index, wanted) {
  const line = withinReach(index, wanted);
  if (line !== state.chapters[index].line) {
    commit(drafts.moveBoundary(state.draft, index, line));
    announce(`Chapter ${index + 1} now starts at ${labelOf(line)}.`);
  }
  goTo(line);
}

function step(from, to, announcement) {
  if (!from.length) return;
  const before = state.draft;
  clearNotice();
  travel(from, to);
  const line = drafts.firstDifference(state.draft, before);
  if (line !== undefined) goTo(line, { scroll: "nearest" });
  announce(announcement);
}

export const undo = () => step(state.past, state.future, "Undone.");

export const redo = () => step(state.future, state.past, "Redone.");

/** This can take minutes, so editing goes on, and the answer is added to the draft as it is by then. */
export function writeMinutes(keepsChapters) {
  const work = async (signal) => {
    const asked = state.draft;
    const minutes = await fetchMinutes(state.meeting, asked, keepsChapters, signal);
    if (!drafts.isSameAgenda(state.draft.agenda, asked.agenda)) minutes.written = minutes.written.map(drafts.unfiled);
    const draft = withMinutes(state.draft, minutes);
    const hasNewCount = draft.count !== null && draft.count !== asked.count;
    commit(keepsChapters || hasNewCount ? drafts.needingTitles(draft) : drafts.withCount(draft, null));
    announce("The language model's chapters and minutes are in.");
    if (minutes.fallback) showRemark(warningText(minutes.fallback), "minutes");
  };
  attempt({ kind: "minutes", topic: "minutes", failure: "No minutes were written, and nothing was changed.", work });
}
