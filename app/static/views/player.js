// A recording, played from the user's disk. It is never sent anywhere.

import { goTo, on, state } from "../editor/state.js";
import { clock } from "../meeting/clock.js";
import { byId, element, isTyping, percent, show } from "./dom.js";
import { isInView, markLine, scroller } from "./lines.js";
import { clearNotice, showProblem, showRemark } from "./notice.js";
import { shareOf } from "./plots.js";

// Browsers give no type for some of these.
const SUFFIXES = /\.(aac|aiff?|avi|flac|m4[abv]|mkv|mov|mp[34]|og[agv]|opus|wav|webm|wm[av])$/i;
// Players round the time that they are given, which must not fall in the line before.
const SLACK_SECONDS = 0.01;

let media = null;
let heardLine = 0;
// Where the page last sent the player. A seek to any other time is a person's.
let soughtTime = null;

export const isRecording = ({ type, name }) => /^(audio|video)\//.test(type) || SUFFIXES.test(name);

const canFollow = () => !!media?.readyState && state.meeting.timed;
const timeOf = (line) => state.meeting.lines[line].start - state.draft.origin;
const isPastEnd = (line) => state.recordingSeconds > 0 && timeOf(line) >= state.recordingSeconds;

function showPlayer() {
  const { meeting, draft, recordingSeconds } = state;
  const endsEarly = canFollow() && isPastEnd(meeting.lines.length - 1);
  byId("player").hidden = !media;
  byId("add-recording").hidden = !!media;
  byId("recording-name").textContent = endsEarly ? `The recording ends at ${clock(recordingSeconds)}` : (media?.ariaLabel ?? "");
  byId("recording-name").classList.toggle("caution", endsEarly && isPastEnd(state.line));
  byId("unrecorded").hidden = !endsEarly;
  byId("unrecorded").style.left = percent(Math.max(shareOf(meeting, recordingSeconds + draft.origin), 0));
  byId("follow").hidden = !canFollow() || isInView(heardLine);
}

function stop() {
  media?.pause();
  if (media) URL.revokeObjectURL(media.src);
  media = null;
  state.recordingSeconds = 0;
  show(byId("media"));
  markLine("heard");
  showPlayer();
}

function markHeard() {
  heardLine = state.meeting.lineAt(media.currentTime + state.draft.origin + SLACK_SECONDS);
  markLine("heard", heardLine);
}

function seek() {
  if (!canFollow()) return;
  if (isPastEnd(state.line)) return media.pause();
  media.currentTime = soughtTime = Math.max(timeOf(state.line), 0);
  markHeard();
}

// Someone who has scrolled away or is typing is left in peace, unless they moved the player themselves.
function follow({ type }) {
  if (!canFollow()) return;
  const before = heardLine;
  markHeard();
  const isOwnSeek = soughtTime !== null && Math.abs(media.currentTime - soughtTime) < SLACK_SECONDS;
  if (type === "seeking" && !isOwnSeek) goTo(heardLine, { scroll: "start" });
  else if (heardLine !== before && !media.paused && !isTyping() && isInView(before)) goTo(heardLine, { scroll: "nearest" });
  showPlayer();
}

function measure() {
  state.recordingSeconds = Number.isFinite(media.duration) ? media.duration : 0;
  showPlayer();
}

export function play(file) {
  stop();
  clearNotice();
  [heardLine, soughtTime] = [0, null];
  const whileCurrent = (listener) => (event) => event.target === media && listener(event);
  media = element(file.type.startsWith("audio/") ? "audio" : "video", {
    src: URL.createObjectURL(file),
    controls: "",
    playsinline: "",
    "aria-label": file.name,
    ontimeupdate: whileCurrent(follow),
    onseeking: whileCurrent(follow),
    ondurationchange: whileCurrent(measure),
    onloadedmetadata: whileCurrent(() => {
      measure();
      if (state.line > 0) seek();
    }),
    onerror: whileCurrent(() => {
      stop();
      const remedy = { label: "Choose another", run: () => byId("recording").click() };
      showProblem(`${file.name} cannot be played.`, "If it has not been moved, save it as MP4, WebM or MP3.", remedy);
    }),
  });
  show(byId("media"), media);
  showPlayer();
  if (!state.meeting.timed) showRemark("This transcript has no times, so the recording cannot follow its chapters.");
}

on("meeting", stop);
on("place", (move) => move.seek && seek());
on("draft place", () => media && showPlayer());
scroller.addEventListener("scroll", () => media && showPlayer());

byId("follow").addEventListener("click", () => goTo(heardLine, { scroll: "center" }));
byId("remove-recording").addEventListener("click", stop);
byId("add-recording").addEventListener("click", () => byId("recording").click());
byId("recording").addEventListener("change", ({ target }) => {
  if (target.files[0]) play(target.files[0]);
  target.value = "";
});
