// What a person can do to the chapters. A correction shows at once, and its titles follow from the service.

import { counted } from "../meeting/clock.js";
import * as drafts from "../meeting/draft.js";
import { warningTexts } from "../service/messages.js";
import { fetchTitles, suggest, withTitles } from "../service/suggestions.js";
import { announce, showRemark } from "../views/notice.js";
import { attempt, cancel } from "./jobs.js";
import { amend, chapterAt, commit, goTo, labelOf, state, travel } from "./state.js";

// A boundary is often nudged several times over, and only the last place needs titles.
const SETTLING_MILLISECONDS = 150;

const remarkOn = (warnings, code) => warningTexts(warnings.filter((warning) => warning.code === code)).forEach(showRemark);

// Whatever was asked about the draft before this one no longer applies.
function refreshTitles() {
  cancel("chapters");
  if (!state.draft.stale) return;
  const work = async (signal) => {
    await new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
    const { found } = await fetchTitles(state.meeting, state.draft, "phrases", signal);
    amend(withTitles(state.draft, found));
  };
  attempt({ kind: "chapters", doing: "Updating titles…", failure: "Your change is kept, but titles were not updated.", work });
}

function correct(draft, announcement) {
  commit(draft);
  refreshTitles();
  announce(announcement);
}

export function rename(line, text) {
  const chapter = chapterAt(line);
  if (chapter.line !== line || text.trim() === (chapter.title ?? "") || (!text.trim() && !chapter.name)) return;
  correct(drafts.rename(state.draft, chapter.index, text), `Renamed chapter ${chapter.index + 1}.`);
}

export function addBoundary(line) {
  if (chapterAt(line).line !== line) correct(drafts.addBoundary(state.draft, line), `Added a chapter at ${labelOf(line)}.`);
}

export function removeBoundary(index) {
  if (index > 0) correct(drafts.removeBoundary(state.draft, index), `Joined chapter ${index + 1} to the one before.`);
}

/** The nearest line to this one at which the chapter can start without passing its neighbours. */
export const withinReach = (index, line) =>
  Math.min(Math.max(line, state.chapters[index - 1].line + 1), state.chapters[index].endLine - 1);

export function moveBoundary(index, wanted) {
  const line = withinReach(index, wanted);
  if (line !== state.chapters[index].line) {
    correct(drafts.moveBoundary(state.draft, index, line), `Chapter ${index + 1} now starts at ${labelOf(line)}.`);
  }
  goTo(line);
}

export function setOrigin(origin) {
  if (origin !== state.draft.origin) correct({ ...state.draft, origin }, "Changed when the recording starts.");
}

function step(from, to, announcement) {
  if (!from.length) return;
  const before = state.draft;
  travel(from, to);
  refreshTitles();
  const line = drafts.firstDifference(state.draft, before);
  if (line !== undefined) goTo(line, { scroll: "nearest" });
  announce(announcement);
}

export const undo = () => step(state.past, state.future, "Undone.");

export const redo = () => step(state.future, state.past, "Redone.");

function findChapters(prepare, wanted = null) {
  const work = async (signal) => {
    const fewest = drafts.pinsOf(state.draft).length + 1;
    const count = wanted && Math.max(wanted, fewest);
    const { draft, warnings } = await suggest(state.meeting, prepare(state.draft), count, signal);
    commit(draft);
    const found = counted(draft.chapters.length, "chapter");
    announce(`${found}.`);
    if (count > wanted) showRemark(`Your corrections pin ${found}. Remove a boundary to have fewer.`);
    else if (draft.chapters.length < count) showRemark(`There is room for only ${found}. You can add others by hand.`);
    else remarkOn(warnings, "agenda_mismatch");
  };
  return attempt({ kind: "chapters", doing: "Finding chapters…", failure: "The chapters were not changed.", work });
}

/** Null leaves the count to the service. */
export const setCount = (count) => findChapters((draft) => draft, count);

export const discardCorrections = () => findChapters(drafts.withoutCorrections);

// The items' own words are to title the chapters, so earlier suggestions give way.
export const setAgenda = (agenda) =>
  findChapters((draft) => ({ ...draft, agenda, chapters: draft.chapters.map((one) => ({ ...one, written: undefined })) }));

// This can take a minute, so editing goes on, and only chapters that are still the same take the answer.
export function writeTitles() {
  const work = async (signal) => {
    const asked = state.draft;
    const { found, warnings } = await fetchTitles(state.meeting, asked, "llm", signal);
    const chapters = state.draft.chapters.map((chapter, index, all) =>
      drafts.sameSpan(all, index, asked.chapters) < 0 ? chapter : { ...chapter, written: found.get(chapter.line) });
    correct({ ...state.draft, chapters }, "The language model's titles are in.");
    remarkOn(warnings, "llm_fallback");
  };
  return attempt({ kind: "titles", doing: "Writing titles…", failure: "No titles were written.", work });
}
