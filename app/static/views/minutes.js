// The minutes: the meeting's summary above the transcript, and each chapter's summary, decisions and actions.

import { editOutcome, setOverview, setSummary } from "../editor/actions.js";
import { goTo, labelOf, on, state } from "../editor/state.js";
import { LONGEST_PARAGRAPH, LONGEST_TITLE } from "../meeting/draft.js";
import { byId, fromTemplate, setTexts } from "./dom.js";
import { bindField, showText } from "./fields.js";
import { focusLine } from "./lines.js";

const NAMES = { decisions: "Decision", actions: "Action" };

/** A row has editable text and a button that removes it. One with no text is hidden. */
function bindRow(row, setText) {
  bindField(row.querySelector(".text"), LONGEST_PARAGRAPH, setText);
  row.querySelector(".drop").addEventListener("click", () => {
    focusLine(state.line);
    setText("");
  });
}

function buildOutcome({ id, kind, line }) {
  const row = fromTemplate("outcome-row");
  row.dataset.id = id;
  row.classList.add(kind);
  setTexts(row, { kind: NAMES[kind] });
  row.querySelector(".text").ariaLabel = NAMES[kind];
  row.querySelector(".drop").ariaLabel = `Remove this ${NAMES[kind].toLowerCase()}`;
  bindRow(row, (text, field) => editOutcome(id, { text }, field));
  bindField(row.querySelector(".owner"), LONGEST_TITLE, (owner, field) => editOutcome(id, { owner: owner || undefined }, field));
  row.querySelector(".said").addEventListener("click", () => {
    goTo(line, { scroll: "center", seek: true });
    focusLine(line);
  });
  return row;
}

// A row stays with its decision or action, so that a late answer cannot put another under the caret.
function showOutcomes(list, outcomes) {
  const rows = new Map([...list.children].map((row) => [Number(row.dataset.id), row]));
  for (const [id, row] of rows) if (!outcomes.some((outcome) => outcome.id === id)) row.remove();
  outcomes.forEach((outcome, index) => {
    const row = rows.get(outcome.id) ?? buildOutcome(outcome);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    showText(row.querySelector(".text"), outcome.text);
    showText(row.querySelector(".owner"), outcome.owner ?? "");
    setTexts(row, { said: labelOf(outcome.line) });
  });
}

export const bindMinutes = (heading, line) =>
  bindRow(heading.querySelector(".summary"), (text, field) => setSummary(line, text, field));

export function showMinutes(heading, { summary, hasOutdatedSummary, outcomes }) {
  showText(heading.querySelector(".summary .text"), summary ?? "");
  heading.querySelector(".outdated").hidden = !hasOutdatedSummary;
  showOutcomes(heading.querySelector(".outcomes"), outcomes);
}

bindRow(byId("overview"), setOverview);
on("draft", () => showText(byId("overview").querySelector(".text"), state.draft.overview.text));
