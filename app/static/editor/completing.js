// Fetching what the draft needs. Any change to the draft starts this again, so an answer is never for an older one.
// A need stays in the draft until it is met, so neither an edit nor a failure can cancel it.

import { counted } from "../meeting/clock.js";
import { warningTexts } from "../service/messages.js";
import { findChapters, withTitles } from "../service/suggestions.js";
import { announce, showRemark } from "../views/notice.js";
import { attempt, cancel } from "./jobs.js";
import { complete, on, state } from "./state.js";

// Edits often come in runs, and only the last needs an answer.
const SETTLING_MILLISECONDS = 150;

const TITLES = { doing: "Updating titles…", failure: "Your work is kept, but titles were not updated." };
const CHAPTERS = { doing: "Finding chapters…", failure: "Your work is kept, but the chapters have not changed yet." };

async function fetchNeeds(signal) {
  const { meeting, draft, chapters: before } = state;
  // "Try again" may come after an undo.
  if (!draft.needs) return;
  await new Promise((resolve) => setTimeout(resolve, SETTLING_MILLISECONDS));
  if (draft.needs === "titles") return complete(await withTitles(meeting, draft, signal));

  const count = draft.needs === "agenda" ? null : draft.count;
  const { chapters, mismatch } = await findChapters(meeting, draft, count, signal);
  const arranged = mismatch && draft.needs === "agenda" ? draft : { ...draft, chapters, count };
  complete(await withTitles(meeting, arranged, signal));

  announce(`${counted(state.chapters.length, "chapter")}.`);
  const isFiled = state.chapters.some(({ agendaItem }) => agendaItem !== null);
  const remarks = [...(count ? remarksOnCount(count, before) : []), ...warningTexts(mismatch && !isFiled ? [mismatch] : [])];
  if (remarks.length) showRemark(remarks.join(" "));
}

function* remarksOnCount(count, before) {
  const found = counted(state.chapters.length, "chapter");
  if (state.chapters.length > count) yield `Your corrections pin ${found}. Remove a boundary to have fewer.`;
  if (state.chapters.length < count) yield `There is room for only ${found}. You can add others by hand.`;
  const isShown = (written) => state.chapters.some((chapter) => chapter.written === written);
  const displaced = before.filter(({ written }) => written?.title && !isShown(written)).map(({ label }) => `“${label}”`);
  if (!displaced.length) return;
  const named = displaced.length > 2 ? counted(displaced.length, "chapter") : displaced.join(" and ");
  yield `This displaced ${named}. Undo goes back.`;
}

on("draft", () => {
  const { needs } = state.draft;
  if (needs) attempt({ kind: "completing", ...(needs === "titles" ? TITLES : CHAPTERS), work: fetchNeeds });
  else cancel("completing");
});
