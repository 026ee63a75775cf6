// The meeting on one axis. Only the current chapter's start has a handle, so handles never overlap.

import { moveBoundary, removeBoundary, withinReach } from "../editor/actions.js";
import { choose, currentChapter, goTo, labelOf, on, state } from "../editor/state.js";
import { byId, indexIn, onKeys, percent, setTexts, showEach } from "./dom.js";
import { drawSignals, drawSpeakers, drawTicks, shareOf } from "./plots.js";

// A press that strays less than this is a click, and moves nothing.
const LEAST_DRAG_PIXELS = 4;

const [axis, bands, handle] = [byId("axis"), byId("bands"), byId("handle")];
let drag = null;

const leftOf = (line) => percent(shareOf(state.meeting, state.meeting.lines[line].start));

function timeAt(clientX) {
  const [{ left, width }, { start, end }] = [axis.getBoundingClientRect(), state.meeting];
  return start + ((clientX - left) / width) * (end - start);
}

function updateBand(band, { index, line, label, start, end, kind }) {
  setTexts(band, { number: `${index + 1}`, title: label });
  band.title = `${index + 1}. ${label}`;
  band.classList.toggle("aside", kind !== "topic");
  band.style.left = leftOf(line);
  band.style.width = percent(shareOf(state.meeting, end) - shareOf(state.meeting, start));
}

function markCurrent() {
  const { index, line, endLine } = drag ? state.chapters[drag.index] : currentChapter();
  [...bands.children].forEach((band, place) => band.classList.toggle("current", place === index));
  byId("cursor").style.left = leftOf(state.line);
  handle.hidden = index === 0;
  if (index === 0) return;
  Object.assign(handle, {
    ariaLabel: `Start of chapter ${index + 1}`,
    ariaValueMin: withinReach(index, 0),
    ariaValueMax: endLine - 1,
    ariaValueNow: line,
    ariaValueText: labelOf(line),
  });
  handle.style.left = leftOf(drag?.line ?? line);
}

function moveAndShow(index, line) {
  moveBoundary(index, line);
  goTo(state.line, { scroll: "start", seek: true });
}

function endDrag() {
  const ended = drag;
  drag = null;
  markCurrent();
  return ended;
}

on("meeting", () => {
  drawSignals(state.meeting);
  drawSpeakers(state.meeting);
});
on("draft", () => {
  drag = null;
  showEach(bands, state.chapters, "chapter-band", updateBand);
  drawTicks(state.meeting, state.draft.origin);
});
on("draft place", markCurrent);

axis.addEventListener("click", ({ target, clientX }) => {
  if (target === handle) return;
  choose(state.chapters[indexIn(bands, target)]?.line ?? state.meeting.lineAt(timeAt(clientX)));
});

handle.addEventListener("pointerdown", ({ pointerId, clientX }) => {
  const { index, line, start } = currentChapter();
  drag = { index, line, from: clientX, slip: start - timeAt(clientX), hasMoved: false };
  handle.setPointerCapture(pointerId);
});
handle.addEventListener("pointermove", ({ clientX }) => {
  if (!drag || !(drag.hasMoved ||= Math.abs(clientX - drag.from) >= LEAST_DRAG_PIXELS)) return;
  drag.line = withinReach(drag.index, state.meeting.lineNearest(timeAt(clientX) + drag.slip));
  goTo(drag.line, { scroll: "start" });
});
handle.addEventListener("pointerup", () => {
  const ended = endDrag();
  if (ended) moveAndShow(ended.index, ended.line);
});
handle.addEventListener("pointercancel", endDrag);

const nudge = (step) => ({ shiftKey }) => {
  const { index, line } = currentChapter();
  moveAndShow(index, line + step * (shiftKey ? 10 : 1));
};
onKeys(handle, { ArrowLeft: nudge(-1), ArrowRight: nudge(1), Delete: () => removeBoundary(currentChapter().index) });
