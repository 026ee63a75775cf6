// Pasting an agenda, and the time that was spent on each of its items.

import { setAgenda } from "../editor/actions.js";
import { choose, on, state } from "../editor/state.js";
import { LONGEST_TITLE, secondsOnItem } from "../meeting/draft.js";
import { byId, indexIn, percent, setTexts, showEach } from "./dom.js";

const MOST_ITEMS = 200;

const [list, field] = [byId("agenda-items"), byId("agenda-text")];
// An index into the agenda for each row, and null for talk that is on no item.
let items = [];

const typedItems = () => field.value.split("\n").map((item) => item.trim()).filter(Boolean);

function showPane(name) {
  for (const pane of ["chapters", "agenda"]) {
    byId(`${pane}-tab`).ariaPressed = pane === name;
    byId(`${pane}-pane`).hidden = pane !== name;
  }
}

function update(row, item) {
  const [seconds, { start, end }] = [secondsOnItem(state.chapters, item), state.meeting];
  const isUsed = state.chapters.some(({ agendaItem }) => agendaItem !== null);
  const nothing = isUsed ? "Not discussed" : "Not found";
  setTexts(row, { title: state.draft.agenda[item] ?? "Not on the agenda", length: seconds ? state.meeting.lasting(seconds) : nothing });
  row.querySelector(".share").style.width = percent(seconds / (end - start || 1));
  row.classList.toggle("aside", item === null);
  row.firstElementChild.disabled = !seconds;
}

function checkTyped() {
  const typed = typedItems();
  const isTooLong = typed.length > MOST_ITEMS || typed.some((item) => item.length > LONGEST_TITLE);
  field.setCustomValidity(isTooLong ? `Give up to ${MOST_ITEMS} items, each on a line of up to ${LONGEST_TITLE} characters.` : "");
}

on("meeting", () => {
  field.value = "";
  showPane("chapters");
});
on("draft", () => {
  const { agenda } = state.draft;
  items = [...agenda.keys(), ...(agenda.length && secondsOnItem(state.chapters, null) ? [null] : [])];
  showEach(list, items, "agenda-row", update);
  byId("agenda-hint").hidden = agenda.length > 0;
  byId("edit-agenda").textContent = agenda.length ? "Edit the agenda" : "Paste an agenda";
});

byId("chapters-tab").addEventListener("click", () => showPane("chapters"));
byId("agenda-tab").addEventListener("click", () => showPane("agenda"));
byId("edit-agenda").addEventListener("click", () => {
  if (state.draft.agenda.length) field.value = state.draft.agenda.join("\n");
  checkTyped();
  byId("agenda-dialog").showModal();
});
field.addEventListener("input", checkTyped);
field.form.addEventListener("submit", () => setAgenda(typedItems()));
list.addEventListener("click", ({ target }) => {
  const item = items[indexIn(list, target)];
  const chapter = state.chapters.find(({ agendaItem }) => agendaItem === item);
  if (chapter) choose(chapter.line);
});
