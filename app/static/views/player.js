// A recording, played from the user's disk. It is never sent anywhere.

import { goTo, on, state } from "../editor/state.js";
import { byId, element, isTyping, show } from "./dom.js";
import { isInView, markLine } from "./lines.js";
import { clearNotice, showProblem, showRemark } from "./notice.js";

// Browsers give no type for some of these.
const SUFFIXES = /\.(aac|aiff?|avi|flac|m4[abv]|mkv|mov|mp[34]|og[agv]|opus|wav|webm|wm[av])$/i;
// Players round the time that they are given, which must not fall in the line before.
const SLACK_SECONDS = 0.01;

let media = null;
let heardLine = 0;
let isOwnSeek = false;

export const isRecording = ({ type, name }) => /^(audio|video)\//.test(type) || SUFFIXES.test(name);

function stop() {
  if (media) URL.revokeObjectURL(media.src);
  media?.pause();
  media = null;
  state.recordingSeconds = 0;
  show(byId("player"));
  markLine("heard");
}

function seek() {
  if (!media?.readyState || !state.meeting.timed) return;
  isOwnSeek = true;
  heardLine = state.line;
  media.currentTime = Math.max(state.meeting.lines[state.line].start - state.draft.origin, 0);
  markLine("heard", heardLine);
}

// Someone who has scrolled away or is typing is left in peace, unless they moved the player themselves.
function follow({ target, type }) {
  if (target !== media || !state.meeting.timed || isOwnSeek) return;
  const line = state.meeting.lineAt(media.currentTime + state.draft.origin + SLACK_SECONDS);
  if (type === "seeking") goTo(line, { scroll: "start" });
  else if (line !== heardLine && !isTyping() && isInView(heardLine)) goTo(line, { scroll: "nearest" });
  heardLine = line;
  markLine("heard", line);
}

export function play(file) {
  stop();
  clearNotice();
  const whileCurrent = (listener) => ({ target }) => target === media && listener();
  media = element(file.type.startsWith("audio/") ? "audio" : "video", {
    src: URL.createObjectURL(file),
    controls: "",
    playsinline: "",
    "aria-label": file.name,
    ontimeupdate: follow,
    onseeking: follow,
    onseeked: () => (isOwnSeek = false),
    onloadedmetadata: whileCurrent(() => {
      state.recordingSeconds = Number.isFinite(media.duration) ? media.duration : 0;
      isOwnSeek = false;
      heardLine = state.line;
      if (state.line > 0) seek();
    }),
    onerror: whileCurrent(() => {
      stop();
      const remedy = { label: "Choose another", run: () => byId("recording").click() };
      showProblem(`${file.name} cannot be played.`, "If it has not been moved, save it as MP4, WebM or MP3.", remedy);
    }),
  });
  show(byId("player"), media);
  if (!state.meeting.timed) showRemark("This transcript has no times, so the recording cannot follow its chapters.");
}

on("meeting", stop);
on("place", (move) => move.seek && seek());

byId("add-recording").addEventListener("click", () => byId("recording").click());
byId("recording").addEventListener("change", ({ target }) => {
  if (target.files[0]) play(target.files[0]);
  target.value = "";
});
