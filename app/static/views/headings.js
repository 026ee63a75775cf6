// A chapter's heading in the transcript: its title and minutes, why it starts there, and the buttons that correct it.

import { fileChapter, moveBoundary, removeBoundary, rename, withinReach } from "../editor/actions.js";
import { chapterAt, currentChapter, goTo, labelOf, state } from "../editor/state.js";
import { LONGEST_TITLE } from "../meeting/draft.js";
import { element, fromTemplate, isTyping, setAvailable, setTexts, show } from "./dom.js";
import { bindField, showText } from "./fields.js";
import { focusLine, lineNode, scroller } from "./lines.js";
import { bindMinutes, showMinutes } from "./minutes.js";

const KINDS = { opening: "Opening", closing: "Closing", chatter: "Small talk" };

const CONTROLS = "input, select, button, [contenteditable]";

const headings = new Map();

// The text slides past while the heading stays, so that its button can be pressed again.
function nudge(line, step, action) {
  const topOfHeading = (at) => headings.get(at).getBoundingClientRect().top;
  const top = topOfHeading(line);
  moveBoundary(chapterAt(line).index, line + step);
  scroller.scrollTop += topOfHeading(state.line) - top;
  headings.get(state.line).querySelector(action).focus({ preventScroll: true });
}

function build(line) {
  const heading = fromTemplate("chapter-heading");
  const title = heading.querySelector("input");
  const onClick = (action, listener) => heading.querySelector(action).addEventListener("click", listener);
  heading.dataset.line = line;
  title.maxLength = LONGEST_TITLE;
  bindField(title, LONGEST_TITLE, (name, field) => rename(line, name, field));
  bindMinutes(heading, line);
  heading.querySelector("select").addEventListener("change", ({ target }) =>
    fileChapter(line, target.selectedIndex ? target.selectedIndex - 1 : null));
  onClick(".accept", () => {
    rename(line, chapterAt(line).title);
    focusLine(state.line);
  });
  onClick(".why", ({ currentTarget }) => currentTarget.classList.toggle("unfolded"));
  onClick(".rename", () => editTitle(line));
  onClick(".earlier", () => nudge(line, -1, ".earlier"));
  onClick(".later", () => nudge(line, 1, ".later"));
  onClick(".remove", () => {
    removeBoundary(chapterAt(line).index);
    goTo(line);
    focusLine(line);
  });
  return heading;
}

function showItem(select, agendaItem) {
  const choices = ["Not on the agenda", ...state.draft.agenda];
  if (select.length !== choices.length || choices.some((choice, index) => select[index].textContent !== choice)) {
    show(select, choices.map((choice) => element("option", {}, choice)));
  }
  select.parentElement.hidden = choices.length === 1;
  select.selectedIndex = (agendaItem ?? -1) + 1;
}

function update(heading, chapter) {
  const { index, line, title, label, start, end, kind, why, confidence, pinned } = chapter;
  const field = heading.querySelector("input");
  showText(field, title ?? "");
  showItem(heading.querySelector("select"), chapter.agendaItem);
  showMinutes(heading, chapter);
  heading.querySelector(".review").hidden = !chapter.hasDoubtfulTitle;
  field.placeholder = label;
  field.ariaLabel = `Title of chapter ${index + 1}`;
  heading.ariaLabel = `Chapter ${index + 1}`;
  const facts = [labelOf(line), state.meeting.lasting(end - start), KINDS[kind]];
  setTexts(heading, {
    number: `${index + 1}`,
    facts: facts.filter(Boolean).join(" · "),
    confidence: confidence === undefined ? "" : `${Math.round(100 * confidence)}% confident`,
  });
  show(heading.querySelector(".sentences"), (why ?? []).map((sentence) => element("span", { dir: "auto" }, `${sentence} `)));
  heading.classList.toggle("pinned", pinned);
  heading.classList.toggle("first", index === 0);
  markCurrent(heading, index === currentChapter().index);
  if (index === 0) return;
  setAvailable(heading.querySelector(".earlier"), withinReach(index, line - 1) < line);
  setAvailable(heading.querySelector(".later"), withinReach(index, line + 1) > line);
}

export const forgetHeadings = () => headings.clear();

export function placeHeadings() {
  for (const [line, heading] of headings) {
    if (chapterAt(line).line === line) continue;
    // The rest of what was being typed must not reach the transcript, where keys move and remove boundaries.
    const passesFocus = heading.contains(document.activeElement) && !isTyping();
    headings.delete(line);
    heading.remove();
    if (passesFocus) focusLine(state.line);
  }
  for (const chapter of state.chapters) {
    if (!headings.has(chapter.line)) {
      headings.set(chapter.line, build(chapter.line));
      lineNode(chapter.line).before(headings.get(chapter.line));
    }
    update(headings.get(chapter.line), chapter);
  }
}

/** Tab stops only at the current chapter's controls, or it would take a hundred presses to leave the transcript. */
function markCurrent(heading, isCurrent) {
  heading.classList.toggle("current", isCurrent);
  for (const control of heading.querySelectorAll(CONTROLS)) control.tabIndex = isCurrent ? 0 : -1;
}

export function markCurrentHeading() {
  const current = currentChapter().line;
  for (const [line, heading] of headings) {
    if (heading.classList.contains("current") !== (line === current)) markCurrent(heading, line === current);
  }
}

export function editTitle(line) {
  goTo(line);
  const field = headings.get(line).querySelector("input");
  field.scrollIntoView({ block: "nearest" });
  field.focus({ preventScroll: true });
  field.select();
}
