// Taking the chapters away. What is previewed is what is copied or downloaded.

import { setOrigin } from "../editor/actions.js";
import { on, state } from "../editor/state.js";
import { DAY_SECONDS, clock, parseClock } from "../meeting/clock.js";
import { stemOf } from "../meeting/labelled.js";
import { DOWNLOADS } from "../service/downloads.js";
import { explain } from "../service/messages.js";
import { byId, element, indexIn, setTexts, show, showEach } from "./dom.js";
import { lateStartNotes, note } from "./notes.js";

const [dialog, formats, preview, origin] = ["export-dialog", "formats", "preview", "origin"].map(byId);
let chosen = DOWNLOADS[0];
let writing;

const isPossible = ({ needsTimes }) => state.meeting.timed || !needsTimes;
const fileName = () => stemOf(state.meeting.name) + chosen.suffix;

function showFile(text, notes) {
  preview.value = text;
  byId("copy").disabled = byId("download").disabled = !text;
  byId("export-status").textContent = fileName();
  show(byId("export-notes"), lateStartNotes(), notes);
}

async function write() {
  writing?.abort();
  const { signal } = (writing = new AbortController());
  showFile("", []);
  try {
    const { text, warnings } = await chosen.write(state, signal);
    if (!signal.aborted) showFile(text, warnings.map((warning) => note(warning)));
  } catch (error) {
    if (signal.aborted) return;
    const { message, passing } = explain(error);
    const retry = passing ? element("button", { type: "button", onclick: write }, "Try again") : "";
    showFile("", [note(element("span", {}, `${fileName()} could not be made. ${message}`), retry)]);
  }
}

function updateFormat(label, download) {
  setTexts(label, { title: download.name, gist: isPossible(download) ? download.use : "Needs times" });
  Object.assign(label.querySelector("input"), { checked: download === chosen, disabled: !isPossible(download) });
}

function showOrigin() {
  const seconds = state.draft.origin;
  origin.value = seconds > DAY_SECONDS ? seconds : clock(seconds);
  origin.setCustomValidity("");
}

function finish(message) {
  byId("export-status").textContent = message;
  state.exported = state.draft;
}

async function copy() {
  try {
    await navigator.clipboard.writeText(preview.value);
  } catch {
    // There is no clipboard API over plain HTTP, which private networks often use.
    preview.select();
    if (!document.execCommand("copy")) return show(byId("export-status"), "The text is selected: copy it by hand.");
  }
  finish("Copied.");
}

function download() {
  const href = URL.createObjectURL(new Blob([preview.value]));
  element("a", { href, download: fileName() }).click();
  URL.revokeObjectURL(href);
  finish(`Downloaded ${fileName()}.`);
}

byId("export").addEventListener("click", () => {
  if (!isPossible(chosen)) chosen = DOWNLOADS[0];
  showEach(formats, DOWNLOADS, "format-choice", updateFormat);
  byId("origin-field").hidden = !state.meeting.timed;
  showOrigin();
  dialog.showModal();
  formats.querySelector(":checked").focus();
  write();
});
on("draft", () => {
  if (!dialog.open) return;
  showOrigin();
  write();
});
formats.addEventListener("change", ({ target }) => {
  chosen = DOWNLOADS[indexIn(formats, target)];
  write();
});
origin.addEventListener("change", () => {
  const seconds = parseClock(origin.value || "0");
  origin.setCustomValidity(seconds === null ? "Write a time such as 14:00:30, or a number of seconds." : "");
  if (origin.reportValidity()) setOrigin(seconds);
});
byId("copy").addEventListener("click", copy);
byId("download").addEventListener("click", download);
