// The transcript: keeping the current line in view, and starting a chapter at it.

import { addBoundary, moveBoundary, removeBoundary } from "../editor/actions.js";
import { currentChapter, goTo, labelOf, on, state } from "../editor/state.js";
import { byId, isTyping, onKeys, setAvailable } from "./dom.js";
import { editTitle, forgetHeadings, markCurrentHeading, placeHeadings } from "./headings.js";
import { buildLines, focusLine, isInView, lineNearTop, lineNode, markLine, retimeLines, scroller, topOf } from "./lines.js";

let shownOrigin;
let shownSize;

/** Of the boundaries on either side of the current line, the chapter of the nearer. None if one is at the line. */
function nearestChapter() {
  const [{ index, line, start, end }, here] = [currentChapter(), state.meeting.lines[state.line].start];
  if (line === state.line) return undefined;
  const [own, next] = [index > 0 ? state.chapters[index] : undefined, state.chapters[index + 1]];
  return own && (!next || here - start <= end - here) ? own : next;
}

function moveNearestHere() {
  if (nearestChapter()) moveBoundary(nearestChapter().index, state.line);
}

function markCurrent() {
  const [previous, current] = [scroller.querySelector(".line.current"), lineNode(state.line)];
  markLine("current", state.line);
  current.tabIndex = 0;
  if (previous !== current) {
    if (previous === document.activeElement) focusLine(state.line);
    previous?.removeAttribute("tabindex");
  }
  markCurrentHeading();
  const [nearest, isAtStart] = [nearestChapter(), currentChapter().line === state.line];
  byId("here").textContent = isAtStart ? "Choose a line to start a chapter there" : `At ${labelOf(state.line)}`;
  byId("moved-number").textContent = nearest ? `chapter ${nearest.index + 1}` : "a chapter";
  setAvailable(byId("add"), !isAtStart);
  setAvailable(byId("move"), !!nearest);
}

function reveal({ scroll }) {
  if (!scroll) return;
  if (scroll !== "start") lineNode(state.line).scrollIntoView({ block: scroll });
  if (scroll !== "center") topOf(state.line).scrollIntoView({ block: scroll });
}

// The current line is always one that can be seen, so the list and the timeline follow the reader.
// If the pane's size has changed, the reader did not move, so it is the line that is brought back.
function keepLineInView() {
  if (document.body.dataset.screen !== "editor") return;
  const size = `${scroller.offsetWidth} ${scroller.offsetHeight}`;
  const wasResized = size !== shownSize;
  shownSize = size;
  if (isInView(state.line)) return;
  if (wasResized && !isTyping()) reveal({ scroll: "start" });
  else goTo(lineNearTop());
}

on("meeting", () => {
  forgetHeadings();
  buildLines();
  shownOrigin = state.draft.origin;
  scroller.scrollTop = 0;
});
on("draft", () => {
  placeHeadings();
  if (shownOrigin !== state.draft.origin) retimeLines();
  shownOrigin = state.draft.origin;
});
on("draft place", markCurrent);
on("place", reveal);

scroller.addEventListener("scroll", keepLineInView);
// The lines change height as blocks are laid out, which can be after the last scroll.
const resizing = new ResizeObserver(() => requestAnimationFrame(keepLineInView));
resizing.observe(scroller);
resizing.observe(byId("lines"));

scroller.addEventListener("click", ({ target }) => {
  const line = target.closest("[data-line]")?.dataset.line;
  if (line === undefined || target.closest("button")) return;
  const isText = !!target.closest(".line");
  goTo(Number(line), { seek: isText });
  if (isText && getSelection().isCollapsed) focusLine(state.line);
});

const onLine = (action) => () => action(currentChapter());
const stepTo = (line) => goTo(line, { scroll: "nearest", seek: true });
const removeHere = onLine(({ index, line }) => line === state.line && removeBoundary(index));

onKeys(byId("lines"), {
  ArrowUp: () => stepTo(state.line - 1),
  ArrowDown: () => stepTo(state.line + 1),
  Enter: onLine(({ line }) => (line === state.line ? editTitle(line) : addBoundary(state.line))),
  F2: onLine(({ line }) => editTitle(line)),
  m: moveNearestHere,
  Delete: removeHere,
  Backspace: removeHere,
}, ".line");

byId("add").addEventListener("click", () => {
  addBoundary(state.line);
  reveal({ scroll: "nearest" });
});
byId("move").addEventListener("click", () => {
  moveNearestHere();
  reveal({ scroll: "nearest" });
});
