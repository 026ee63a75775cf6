// The transcript's lines. They are built once for a meeting, and edits only move the headings between them.

import { labelOf, state } from "../editor/state.js";
import { byId, element, show } from "./dom.js";
import { voiceOf } from "./plots.js";

// The browser lays out only the blocks that are in view, which keeps a long meeting quick.
const LINES_PER_BLOCK = 40;

export const scroller = byId("transcript");

let nodes = [];

export const lineNode = (line) => nodes[line];

const gutterText = (line) => (state.meeting.timed ? labelOf(line) : `${line + 1}`);

export function buildLines() {
  const { lines, language, speakers } = state.meeting;
  nodes = lines.map(({ index, speaker, text }) =>
    element("p", { class: speaker === lines[index - 1]?.speaker ? "line continues" : "line", "data-line": index },
      element("span", { class: "when" }, gutterText(index)),
      element("b", { class: `speaker ${voiceOf(state.meeting, speaker)}`, dir: "auto" }, speaker),
      element("span", { class: "words", dir: "auto" }, text)));
  const blocks = [];
  for (let first = 0; first < nodes.length; first += LINES_PER_BLOCK) {
    blocks.push(element("div", { class: "block" }, nodes.slice(first, first + LINES_PER_BLOCK)));
  }
  byId("lines").lang = language ?? "";
  byId("lines").style.setProperty("--longest-name", `${Math.max(0, ...speakers.map(({ length }) => length))}em`);
  show(byId("lines"), blocks);
}

export const retimeLines = () => nodes.forEach((node, line) => (node.firstChild.textContent = gutterText(line)));

/** A line's heading, if a chapter starts there; otherwise the line. */
export function topOf(line) {
  const before = nodes[line].previousElementSibling;
  return before?.matches(".heading") ? before : nodes[line];
}

export function isInView(line) {
  const view = scroller.getBoundingClientRect();
  const meets = (first, last) => last.getBoundingClientRect().bottom > view.top && first.getBoundingClientRect().top < view.bottom;
  // A block that is out of view has only a guessed height, and its lines may seem to lie outside it.
  const block = nodes[line].parentElement;
  return meets(block, block) && meets(topOf(line), nodes[line]);
}

/** The line, or the line of the heading, that is a tenth of the way down the view. */
export function lineNearTop() {
  const { top, height } = scroller.getBoundingClientRect();
  const reaching = ({ children }) =>
    [...children].find((node) => node.getBoundingClientRect().bottom > top + height / 10) ?? children[children.length - 1];
  return Number(reaching(reaching(byId("lines"))).dataset.line);
}

/** Give a class to one line alone. */
export function markLine(name, line) {
  scroller.querySelector(`.line.${name}`)?.classList.remove(name);
  nodes[line]?.classList.add(name);
}

export function focusLine(line) {
  nodes[line].tabIndex = 0;
  nodes[line].focus({ preventScroll: true });
}
