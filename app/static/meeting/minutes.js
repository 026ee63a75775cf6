// What a language model wrote, in a draft. Decisions and actions belong to lines, so no change of chapters loses one.

import { byLine } from "./draft.js";
import { holds } from "./outline.js";

export const OUTCOME_KINDS = ["decisions", "actions"];

let lastId = 0;

export const newOutcome = (outcome) => ({ ...outcome, id: ++lastId });

export const changeOutcome = (draft, id, changes) => ({
  ...draft,
  outcomes: draft.outcomes.map((outcome) => (outcome.id === id ? { ...outcome, ...changes, edited: true } : outcome)),
});

/** The model's new answer replaces its earlier one, but not where it failed, nor what a person has edited or removed. */
export const withMinutes = (draft, minutes) => ({
  ...draft,
  written: mergeChapters(draft.written, minutes.written),
  outcomes: mergeOutcomes(draft.outcomes, minutes),
  overview: draft.overview.edited || !minutes.overview ? draft.overview : { text: minutes.overview, edited: false },
});

function mergeChapters(earlier, written) {
  const isReplaced = ({ line, endLine }) => written.some((chapter) => holds(chapter, (line + endLine) / 2));
  // The model may have failed at a chapter's title alone, or its summary.
  const filled = written.map((chapter) => {
    const same = earlier.find(({ line, endLine }) => line === chapter.line && endLine === chapter.endLine);
    return { ...chapter, title: chapter.title ?? same?.title, summary: chapter.summary ?? same?.summary };
  });
  return [...earlier.filter((chapter) => !isReplaced(chapter)), ...filled].sort(byLine);
}

function mergeOutcomes(earlier, { written, outcomes, fallback }) {
  // If the model failed anywhere, a chapter with no decisions or actions may only have lost them.
  const minuted = written.filter((chapter) => !fallback || outcomes.some(({ line }) => holds(chapter, line)));
  const kept = earlier.filter(({ line, edited }) => edited || !minuted.some((chapter) => holds(chapter, line)));
  const isNew = ({ line, kind }) => !kept.some((outcome) => outcome.line === line && outcome.kind === kind);
  return [...kept, ...outcomes.filter(isNew)].sort(byLine);
}
