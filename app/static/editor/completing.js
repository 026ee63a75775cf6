// Fetching what the draft needs. Any change to the draft starts this again, so an answer is never for an older one.
// A need stays in the draft until it is met, so neither an edit nor a failure can cancel it.

import { counted } from "../meeting/clock.js";
import { findChapters, withTitles } from "../service/suggestions.js";
import { announce, showRemark } from "../views/notice.js";
import { attempt, cancel } from "./jobs.js";
import { complete, labelOf, on, state } from "./state.js";

// Edits often come in runs, and only the last needs an answer.
const SETTLING_MILLISECONDS = 150;

const TITLES = { doing: "Updating titles…", failure: "Your work is kept, but titles were not updated." };
const CHAPTERS = { doing: "Finding chapters…", failure: "Your work is kept, but the chapters have not changed yet." };

async function fetchNeeds(signal) {
  const { meeting, draft, chapters: before } = state;
  // "Try again" may come when nothing is needed any more.
  if (!draft.needs) return;
  await new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
  if (draft.needs === "titles") return complete(await withTitles(meeting, draft, signal));

  const count = draft.needs === "agenda" ? null : draft.count;
  const { chapters, isMismatch } = await findChapters(meeting, draft, count, signal);
  const arranged = isMismatch && draft.needs === "agenda" ? draft : { ...draft, chapters, count };
  complete(await withTitles(meeting, arranged, signal));

  announce(`${counted(state.chapters.length, "chapter")}.`);
  const remarks = count ? [...remarksOnCount(count), ...remarksOnTitles(before)] : [...remarksOnLostCount(draft.count)];
  if (remarks.length) showRemark(remarks.join(" "));
}

function* remarksOnLostCount(earlier) {
  const { count, chapters } = state.draft;
  if (earlier === count || earlier === chapters.length) return;
  yield `The change of agenda gives ${counted(chapters.length, "chapter")} in place of ${earlier}. Undo goes back.`;
}

function* remarksOnCount(count) {
  const found = counted(state.chapters.length, "chapter");
  if (state.chapters.length > count) yield `Your corrections pin ${found}. Remove a boundary to have fewer.`;
  if (state.chapters.length < count) yield `There is room for only ${found}. You can add others by hand.`;
}

/** A title from a language model or a file goes with most of its lines, so a new count can move it or leave it no chapter. */
function* remarksOnTitles(before) {
  const lineNow = ({ written }) => state.chapters.find((chapter) => chapter.written === written)?.line;
  const displaced = before.filter((chapter) => chapter.written?.title === chapter.label && lineNow(chapter) !== chapter.line);
  if (!displaced.length) return;
  const nameOf = (chapter) => `“${chapter.label}”${lineNow(chapter) === undefined ? "" : ` (now at ${labelOf(lineNow(chapter))})`}`;
  const named = displaced.length > 2 ? counted(displaced.length, "chapter") : displaced.map(nameOf).join(" and ");
  yield `This displaced ${named}. Undo goes back.`;
}

on("draft", () => {
  const { needs } = state.draft;
  if (needs) attempt({ kind: "completing", ...(needs === "titles" ? TITLES : CHAPTERS), work: fetchNeeds });
  else cancel("completing");
});
