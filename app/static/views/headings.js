// A chapter's heading in the transcript: its title, why it starts there, and the buttons that correct it.

import { moveBoundary, removeBoundary, rename, withinReach } from "../editor/actions.js";
import { chapterAt, currentChapter, goTo, labelOf, state } from "../editor/state.js";
import { LONGEST_TITLE } from "../meeting/draft.js";
import { element, fromTemplate, onKeys, setAvailable, setTexts, show } from "./dom.js";
import { focusLine, lineNode, scroller } from "./lines.js";

const KINDS = { opening: "Opening", closing: "Closing", chatter: "Small talk" };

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
  const leave = () => {
    goTo(line);
    focusLine(line);
  };
  heading.dataset.line = line;
  title.maxLength = LONGEST_TITLE;
  title.addEventListener("input", () => (title.dataset.typed = true));
  title.addEventListener("blur", () => {
    if (!title.dataset.typed) return;
    delete title.dataset.typed;
    rename(line, title.value);
    title.value = chapterAt(line).title ?? "";
  });
  onKeys(title, {
    Enter: leave,
    Escape: () => {
      title.value = chapterAt(line).title ?? "";
      leave();
    },
  });
  onClick(".why", ({ currentTarget }) => currentTarget.classList.toggle("unfolded"));
  onClick(".rename", () => editTitle(line));
  onClick(".earlier", () => nudge(line, -1, ".earlier"));
  onClick(".later", () => nudge(line, 1, ".later"));
  onClick(".remove", () => {
    removeBoundary(chapterAt(line).index);
    leave();
  });
  return heading;
}

function update(heading, { index, line, title, label, start, end, kind, summary, why, confidence, pinned, agendaItem }) {
  const field = heading.querySelector("input");
  if (!field.dataset.typed && field.value !== (title ?? "")) {
    const wasSelected = field === document.activeElement && field.selectionEnd - field.selectionStart === field.value.length;
    field.value = title ?? "";
    if (wasSelected) field.select();
  }
  field.placeholder = label;
  field.ariaLabel = `Title of chapter ${index + 1}`;
  heading.ariaLabel = `Chapter ${index + 1}`;
  const facts = [labelOf(line), state.meeting.lasting(end - start), KINDS[kind], agendaItem !== null && `Item ${agendaItem + 1}`];
  setTexts(heading, {
    number: `${index + 1}`,
    facts: facts.filter(Boolean).join(" · "),
    summary: summary ?? "",
    confidence: confidence === undefined ? "" : `${Math.round(100 * confidence)}% confident`,
  });
  show(heading.querySelector(".sentences"), (why ?? []).map((sentence) => element("span", { dir: "auto" }, `${sentence} `)));
  heading.classList.toggle("pinned", !!pinned);
  heading.classList.toggle("first", index === 0);
  if (index === 0) return;
  setAvailable(heading.querySelector(".earlier"), withinReach(index, line - 1) < line);
  setAvailable(heading.querySelector(".later"), withinReach(index, line + 1) > line);
}

export const forgetHeadings = () => headings.clear();

export function placeHeadings() {
  for (const [line, heading] of headings) {
    if (chapterAt(line).line === line) continue;
    const hadFocus = heading.contains(document.activeElement);
    headings.delete(line);
    heading.remove();
    if (hadFocus) focusLine(state.line);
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
export function markCurrentHeading() {
  const current = currentChapter().line;
  for (const [line, heading] of headings) {
    if (heading.classList.contains("current") === (line === current)) continue;
    heading.classList.toggle("current");
    for (const control of heading.querySelectorAll("input, .tools button")) control.tabIndex = line === current ? 0 : -1;
  }
}

export function editTitle(line) {
  goTo(line, { scroll: "nearest" });
  const field = headings.get(line).querySelector("input");
  field.focus({ preventScroll: true });
  field.select();
}
