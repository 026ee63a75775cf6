// Saving the work to a file, and asking before unsaved work is thrown away.

import { stemOf, writeLabelled } from "../meeting/labelled.js";
import { download } from "../views/dom.js";
import { announce } from "../views/notice.js";
import { isRunning } from "./jobs.js";
import { isSaved, markSaved, state } from "./state.js";

// Minutes that are being written have cost time, and perhaps money.
const hasWorkToLose = () => !isSaved() || isRunning("minutes");

export function save() {
  const name = `${stemOf(state.meeting.name)}.labelled.json`;
  download(name, writeLabelled(state.meeting, state.draft));
  markSaved();
  announce(`Saved as ${name}. Open that file to go on later.`);
}

export const mayReplace = (name) =>
  !hasWorkToLose() || confirm(`Your work on ${state.meeting.name} is not saved. Throw it away, and open ${name}?`);

addEventListener("beforeunload", (event) => hasWorkToLose() && event.preventDefault());
