// Saving the work to a file, and asking before unsaved work is thrown away.

import { stemOf, writeLabelled } from "../meeting/labelled.js";
import { download } from "../views/dom.js";
import { announce, clearNotice, showRemark } from "../views/notice.js";
import { isRunning } from "./jobs.js";
import { isSaved, markSaved, on, state } from "./state.js";

let hasExplained = false;

// Minutes that are being written have cost time, and perhaps money.
const hasWorkToLose = () => !isSaved() || isRunning("minutes");

export function save() {
  const name = `${stemOf(state.meeting.name)}.labelled.json`;
  download(name, writeLabelled(state.meeting, state.draft));
  markSaved();
  if (hasExplained) announce("Saved.");
  else showRemark(`Saved as ${name}, among your downloads. Open that file here to go on later.`, "saving");
  hasExplained = true;
}

export const mayReplace = (name) =>
  !hasWorkToLose() || confirm(`Your work on ${state.meeting.name} is not saved. Throw it away, and open ${name}?`);

on("meeting", () => clearNotice("saving"));
on("draft", () => isSaved() || clearNotice("saving"));
addEventListener("beforeunload", (event) => hasWorkToLose() && event.preventDefault());
