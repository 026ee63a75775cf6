// The list of chapters. Its rows are of one height, so a new title moves none of them.

import { removeBoundary } from "../editor/actions.js";
import { choose, currentChapter, labelOf, on, state } from "../editor/state.js";
import { byId, indexIn, onKeys, setTexts, showEach } from "./dom.js";
import { editTitle } from "./headings.js";

const list = byId("chapters");
const rowOf = (index) => list.children[index].firstElementChild;

function update(item, { index, line, label, start, end, keywords, summary, kind, pinned, hasDoubtfulTitle }) {
  setTexts(item, {
    number: `${index + 1}`,
    title: label,
    when: state.meeting.timed ? labelOf(line) : "",
    length: state.meeting.lasting(end - start),
    gist: summary ?? keywords.join(", "),
  });
  item.title = label;
  item.classList.toggle("aside", kind !== "topic");
  item.classList.toggle("pinned", pinned);
  item.querySelector(".doubt").hidden = !hasDoubtfulTitle;
}

function markCurrent() {
  const current = currentChapter().index;
  for (const { index } of state.chapters) {
    rowOf(index).setAttribute("aria-current", index === current);
    rowOf(index).tabIndex = index === current ? 0 : -1;
  }
}

function chooseByKey(index) {
  if (!state.chapters[index]) return;
  choose(state.chapters[index].line);
  rowOf(index).focus();
}

on("meeting", () => (list.scrollTop = list.parentElement.scrollTop = 0));
on("draft", () => showEach(list, state.chapters, "chapter-row", update));
on("draft place", markCurrent);

// A row that was clicked stays where it is, even if it is half hidden.
let isClicking = false;
on("place", () => isClicking || rowOf(currentChapter().index).scrollIntoView({ block: "nearest" }));

list.addEventListener("click", ({ target }) => {
  const chapter = state.chapters[indexIn(list, target)];
  isClicking = true;
  if (chapter) choose(chapter.line);
  isClicking = false;
});

function removeByKey() {
  removeBoundary(currentChapter().index);
  rowOf(currentChapter().index).focus();
}

onKeys(list, {
  ArrowUp: () => chooseByKey(currentChapter().index - 1),
  ArrowDown: () => chooseByKey(currentChapter().index + 1),
  Home: () => chooseByKey(0),
  End: () => chooseByKey(state.chapters.length - 1),
  F2: () => editTitle(currentChapter().line),
  Delete: removeByKey,
  Backspace: removeByKey,
});
