// What there is to know about how a file was read. It heads the transcript, which is where a new file opens.

import { setOrigin } from "../editor/actions.js";
import { on, state } from "../editor/state.js";
import { clock } from "../meeting/clock.js";
import { byId, element, show } from "./dom.js";

// Few recordings begin with this much silence.
const LATE_SECONDS = 600;

export const note = (...content) => element("li", { class: "note" }, content);

/** An offer to count from the first words, if the times look like times of day. */
export function lateStartNotes() {
  const { meeting, draft } = state;
  if (draft.origin !== 0 || meeting.start < LATE_SECONDS) return [];
  const text = `The first words come at ${clock(meeting.start)}. If that is a time of day, the chapters will not match a recording.`;
  const offer = element("button", { type: "button", onclick: () => setOrigin(meeting.start) }, "Count from the first words");
  return [note(element("span", {}, text), offer)];
}

on("draft", () => show(byId("notes"), state.notes.map((text) => note(text)), lateStartNotes()));
