// Taking the chapters away. Copy and Download wait for the file that is being written, so they never give an older one.

import { setOrigin } from "../editor/actions.js";
import { cancelTyping, endTyping, on, state } from "../editor/state.js";
import { DAY_SECONDS, clock, parseClock } from "../meeting/clock.js";
import { stemOf } from "../meeting/labelled.js";
import { DOWNLOADS } from "../service/downloads.js";
import { Problem, explain } from "../service/messages.js";
import { byId, download, element, indexIn, setTexts, show, showEach } from "./dom.js";
import { lateStartNotes, note } from "./notes.js";

const [dialog, formats, preview, origin] = ["export-dialog", "formats", "preview", "origin"].map(byId);
let chosen = DOWNLOADS[0];
// A promise of the latest file: `{name, text, notes}`. Its text is empty if it could not be made.
let latest;
let shownOrigin;

const isPossible = ({ needsTimes }) => state.meeting.timed || !needsTimes;
const typedOrigin = () => parseClock(origin.value.trim() || "0");
const showStatus = (text) => (byId("export-status").textContent = text);

async function makeFile() {
  const name = stemOf(state.meeting.name) + chosen.suffix;
  try {
    if (typedOrigin() === null) throw new Problem("Write the recording's start as a time, such as 14:00:30, or in seconds.");
    const { text, warnings } = await chosen.write(state);
    return { name, text, notes: warnings.map((warning) => note(warning)) };
  } catch (error) {
    const { message, passing } = explain(error);
    const retry = passing ? element("button", { type: "button", onclick: refresh }, "Try again") : "";
    return { name, text: "", notes: [note(element("span", {}, `${name} could not be made. ${message}`), retry)] };
  }
}

async function refresh() {
  const file = (latest = makeFile());
  origin.ariaInvalid = typedOrigin() === null;
  preview.ariaBusy = true;
  byId("copy").disabled = byId("download").disabled = false;
  const { name, text, notes } = await file;
  if (file !== latest) return;
  Object.assign(preview, { value: text, ariaBusy: false });
  byId("copy").disabled = byId("download").disabled = !text;
  showStatus(name);
  show(byId("export-notes"), lateStartNotes(), notes);
}

function updateFormat(label, format) {
  setTexts(label, { title: format.name, gist: isPossible(format) ? format.use : "Needs times" });
  Object.assign(label.querySelector("input"), { checked: format === chosen, disabled: !isPossible(format) });
}

function showOrigin() {
  shownOrigin = state.draft.origin;
  origin.value = Math.abs(shownOrigin) > DAY_SECONDS ? shownOrigin : clock(shownOrigin);
}

async function copy() {
  const { text } = await latest;
  if (!text) return;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // There is no clipboard API over plain HTTP, which private networks often use.
    preview.select();
    if (!document.execCommand("copy")) return showStatus("The text is selected: copy it by hand.");
  }
  showStatus("Copied.");
}

byId("export").addEventListener("click", () => {
  if (!isPossible(chosen)) chosen = DOWNLOADS[0];
  showEach(formats, DOWNLOADS, "format-choice", updateFormat);
  byId("origin-field").hidden = !state.meeting.timed;
  preview.value = "";
  showOrigin();
  dialog.showModal();
  formats.querySelector(":checked").focus();
  refresh();
});
on("draft", () => {
  if (!dialog.open) return;
  if (state.draft.origin !== shownOrigin && document.activeElement !== origin) showOrigin();
  shownOrigin = state.draft.origin;
  refresh();
});
formats.addEventListener("change", ({ target }) => {
  chosen = DOWNLOADS[indexIn(formats, target)];
  refresh();
});
origin.addEventListener("input", () => {
  if (typedOrigin() !== null) return setOrigin(typedOrigin(), origin);
  // What was typed on the way to a bad time was never meant as one.
  cancelTyping(origin);
  refresh();
});
origin.addEventListener("blur", endTyping);
byId("copy").addEventListener("click", copy);
byId("download").addEventListener("click", async () => {
  const { name, text } = await latest;
  if (!text) return;
  download(name, text);
  showStatus(`Downloaded ${name}.`);
});
