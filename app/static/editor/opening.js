// From a file to a meeting on screen. Until that succeeds, the last one stays.

import { newDraft } from "../meeting/draft.js";
import { readLabelled } from "../meeting/labelled.js";
import { Meeting } from "../meeting/meeting.js";
import { describeService, segmentFile } from "../service/api.js";
import { Problem, TOO_LARGE, WHAT_IS_READ, warningTexts } from "../service/messages.js";
import { chaptersOf } from "../service/suggestions.js";
import { byId } from "../views/dom.js";
import { clearNotice } from "../views/notice.js";
import { attempt, cancel } from "./jobs.js";
import { mayReplace } from "./saving.js";
import { begin, state } from "./state.js";

async function bytesOf(file, { limits }) {
  if (file.type.startsWith("image/")) throw new Problem(`This is a picture, not a transcript. ${WHAT_IS_READ}`);
  if (file.size > limits.max_body_bytes) throw new Problem(TOO_LARGE);
  try {
    return await file.arrayBuffer();
  } catch {
    throw new Problem("It has been moved, or is a folder. Choose the file again.");
  }
}

/** `fetchFile` gives the file. `onOpened` runs once it is on screen. */
export function openTranscript(name, fetchFile, { onOpened, options = {} } = {}) {
  // Kept, so that trying again does not depend on the file still being on the disk.
  let bytes;
  const work = async (signal) => {
    const service = await describeService(signal);
    bytes ??= await bytesOf(await fetchFile(signal), service);
    const answer = await segmentFile(bytes, options, signal);
    const meeting = new Meeting(name, answer);
    const restored = answer.format === "json" ? readLabelled(meeting, new TextDecoder().decode(bytes)) : null;
    if (!mayReplace(name)) return;
    cancel("minutes");
    clearNotice("minutes");
    state.hasLanguageModel = "llm" in service.methods;
    const notes = [...(restored ? ["These chapters come from the file."] : []), ...warningTexts(answer.warnings)];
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
