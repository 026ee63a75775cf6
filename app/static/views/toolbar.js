// The meeting's name, and the controls that act on all its chapters.

import { discardCorrections, redo, setCount, undo } from "../editor/actions.js";
import { save } from "../editor/saving.js";
import { isSaved, on, state } from "../editor/state.js";
import { counted } from "../meeting/clock.js";
import { MOST_CHAPTERS, hasCorrections } from "../meeting/draft.js";
import { byId, isTyping, setAvailable } from "./dom.js";
import { showRemark } from "./notice.js";

const countField = byId("count");
let isTypingCount = false;

/** The count that was asked for, until the service has answered. */
const shownCount = () => (state.draft.needs === "chapters" && state.draft.count) || state.chapters.length;

function showCount() {
  if (!isTypingCount) countField.value = shownCount();
  countField.classList.toggle("awaited", shownCount() !== state.chapters.length);
}

function faultOf(count) {
  if (!Number.isInteger(count)) return "Give the number of chapters as a whole number, such as 6.";
  if (count < 1) return "A meeting has at least one chapter.";
  if (count > MOST_CHAPTERS) return `The page makes at most ${MOST_CHAPTERS} chapters.`;
  return null;
}

function requestCount(count) {
  isTypingCount = false;
  if (faultOf(count)) showRemark(faultOf(count));
  else setCount(count);
  showCount();
}

function showFacts() {
  const { speakers, start, end } = state.meeting;
  const facts = [state.meeting.lasting(end - start), speakers.length && counted(speakers.length, "speaker")];
  byId("meeting-facts").textContent = [!isSaved() && "Not saved", ...facts].filter(Boolean).join(" · ");
  byId("save").classList.toggle("flagged", !isSaved());
}

on("meeting", () => {
  document.title = `${state.meeting.name} · Segmenter`;
  byId("meeting-name").textContent = state.meeting.name;
});
on("draft", () => {
  showCount();
  setAvailable(byId("undo"), state.past.length > 0);
  setAvailable(byId("redo"), state.future.length > 0);
  setAvailable(byId("discard"), hasCorrections(state.draft));
});
on("draft saved", showFacts);

countField.addEventListener("input", () => (isTypingCount = true));
countField.addEventListener("change", () => requestCount(countField.valueAsNumber));
countField.addEventListener("blur", () => {
  isTypingCount = false;
  showCount();
});
byId("fewer").addEventListener("click", () => requestCount(shownCount() - 1));
byId("more").addEventListener("click", () => requestCount(shownCount() + 1));
byId("automatic").addEventListener("click", () => setCount(null));
byId("discard").addEventListener("click", () => hasCorrections(state.draft) && discardCorrections());
byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);
byId("save").addEventListener("click", save);

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || document.body.dataset.screen !== "editor") return;
  // A field has its own undo, and a dialog hides what undo would change.
  const mayUndo = !isTyping() && !document.querySelector("dialog[open]");
  const actions = { s: save, ...(mayUndo && { z: event.shiftKey ? redo : undo, y: redo }) };
  const action = actions[event.key?.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});
