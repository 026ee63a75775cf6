// The meeting's name, and the controls that act on all its chapters.

import { discardCorrections, redo, setCount, undo, writeTitles } from "../editor/actions.js";
import { hasUnsavedWork, on, state } from "../editor/state.js";
import { counted } from "../meeting/clock.js";
import { hasCorrections } from "../meeting/draft.js";
import { byId, isTyping, setAvailable } from "./dom.js";

const count = byId("count");
let requests = 0;

const showCount = () => (count.value = state.chapters.length);

async function requestCount() {
  if (count.checkValidity()) {
    requests++;
    await setCount(count.valueAsNumber);
    requests--;
  }
  if (!requests) showCount();
}

function stepCount(step) {
  count.stepUp(step);
  requestCount();
}

on("meeting", () => {
  const { name, speakers, start, end } = state.meeting;
  const facts = [state.meeting.lasting(end - start), speakers.length && counted(speakers.length, "speaker")];
  document.title = `${name} · Segmenter`;
  byId("meeting-name").textContent = name;
  byId("meeting-facts").textContent = facts.filter(Boolean).join(" · ");
  byId("write-titles").hidden = !state.hasLanguageModel;
});
on("draft", () => {
  showCount();
  setAvailable(byId("undo"), state.past.length > 0);
  setAvailable(byId("redo"), state.future.length > 0);
  setAvailable(byId("discard"), hasCorrections(state.draft));
});

count.addEventListener("change", requestCount);
byId("fewer").addEventListener("click", () => stepCount(-1));
byId("more").addEventListener("click", () => stepCount(1));
byId("automatic").addEventListener("click", () => setCount(null));
byId("discard").addEventListener("click", () => hasCorrections(state.draft) && discardCorrections());
byId("write-titles").addEventListener("click", writeTitles);
byId("undo").addEventListener("click", undo);
byId("redo").addEventListener("click", redo);

document.addEventListener("keydown", (event) => {
  const action = { z: event.shiftKey ? redo : undo, y: redo }[event.key?.toLowerCase()];
  if (!action || !(event.ctrlKey || event.metaKey) || isTyping() || document.body.dataset.screen !== "editor") return;
  event.preventDefault();
  action();
});
addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
