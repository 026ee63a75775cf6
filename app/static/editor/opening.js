// From a file to a meeting on screen. Until that succeeds, the last one stays.

import { newDraft } from "../meeting/draft.js";
import { readLabelled } from "../meeting/labelled.js";
import { Meeting } from "../meeting/meeting.js";
import { describeService, segmentFile } from "../service/api.js";
import { Problem, TOO_LARGE, WHAT_IS_READ, warningTexts } from "../service/messages.js";
import { chaptersOf, fetchTitles, withTitles } from "../service/suggestions.js";
import { byId } from "../views/dom.js";
import { attempt, cancel } from "./jobs.js";
import { begin, hasUnsavedWork, state } from "./state.js";

const RESTORED = "These chapters come from the labelled file.";

async function bytesOf(file, { limits }) {
  if (file.type.startsWith("image/")) throw new Problem(`This is a picture, not a transcript. ${WHAT_IS_READ}`);
  if (file.size > limits.max_body_bytes) throw new Problem(TOO_LARGE);
  try {
    return await file.arrayBuffer();
  } catch {
    throw new Problem("It has been moved, or is a folder. Choose the file again.");
  }
}

async function restore(meeting, bytes, signal) {
  const draft = readLabelled(meeting, new TextDecoder().decode(bytes));
  return draft && withTitles(draft, (await fetchTitles(meeting, draft, "phrases", signal)).found);
}

const mayReplace = (name) =>
  !hasUnsavedWork() || confirm(`Open ${name}? Your corrections to ${state.meeting.name} have not been exported.`);

/** `fetchFile` gives the file. `onOpened` runs once it is on screen. */
export function openTranscript(name, fetchFile, { onOpened, options = {} } = {}) {
  // Kept, so that trying again does not depend on the file still being on the disk.
  let bytes;
  const work = async (signal) => {
    const service = await describeService(signal);
    bytes ??= await bytesOf(await fetchFile(signal), service);
    const answer = await segmentFile(bytes, options, signal);
    const meeting = new Meeting(name, answer);
    const restored = answer.format === "json" ? await restore(meeting, bytes, signal) : null;
    if (!mayReplace(name)) return;
    cancel("chapters", "titles");
    state.hasLanguageModel = service.titles.includes("llm");
    const notes = [...(restored ? [RESTORED] : []), ...warningTexts(answer.warnings)];
    begin(meeting, restored ?? newDraft(meeting, chaptersOf(meeting, answer)), notes);
    onOpened?.();
  };
  const remedies = {
    times_in_milliseconds: {
      label: "Read them as milliseconds",
      run: () => openTranscript(name, fetchFile, { onOpened, options: { time_unit: "ms" } }),
    },
    otherwise: { label: "Choose another file", run: () => byId("file").click() },
  };
  attempt({ kind: "opening", doing: `Reading ${name}…`, failure: `${name} could not be opened.`, work, remedies });
}
