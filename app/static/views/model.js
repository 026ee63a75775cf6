// Asking the language model for chapters and minutes. The service reports no progress, so the time so far is shown.

import { setContext, writeMinutes } from "../editor/actions.js";
import { cancel, isRunning } from "../editor/jobs.js";
import { endTyping, on, state } from "../editor/state.js";
import { clock } from "../meeting/clock.js";
import { LONGEST_CONTEXT } from "../meeting/draft.js";
import { byId } from "./dom.js";
import { announce } from "./notice.js";

const [dialog, context, keep] = ["model-dialog", "context", "keep-chapters"].map(byId);
let timer = null;

function showProgress() {
  const isWriting = isRunning("minutes");
  const hadFocus = [byId("ask-model"), byId("cancel-model")].includes(document.activeElement);
  byId("ask-model").hidden = isWriting || !state.hasLanguageModel;
  byId("cancel-model").hidden = byId("progress").hidden = !isWriting;
  if (hadFocus) byId(isWriting ? "cancel-model" : "ask-model").focus();
  if (isWriting === (timer !== null)) return;
  clearInterval(timer);
  const began = performance.now();
  const tick = () => (byId("elapsed").textContent = clock((performance.now() - began) / 1000));
  timer = isWriting ? setInterval(tick, 1000) : null;
  tick();
}

on("meeting jobs", showProgress);

context.maxLength = LONGEST_CONTEXT;
byId("ask-model").addEventListener("click", () => {
  context.value = state.draft.context;
  keep.checked = state.draft.count !== null;
  dialog.showModal();
});
context.addEventListener("input", () => setContext(context.value, context));
context.addEventListener("blur", endTyping);
context.form.addEventListener("submit", () => {
  dialog.close();
  writeMinutes(keep.checked);
  announce("The language model is writing. You can go on working.");
});
byId("cancel-model").addEventListener("click", () => {
  cancel("minutes");
  announce("Cancelled.");
});
