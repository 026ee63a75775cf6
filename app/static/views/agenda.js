// Pasting an agenda, and the time that was spent on each of its items.

import { setAgenda, typeAgenda } from "../editor/actions.js";
import { choose, endTyping, on, state } from "../editor/state.js";
import { LONGEST_TITLE, MOST_ITEMS } from "../meeting/draft.js";
import { warningText } from "../service/messages.js";
import { byId, indexIn, percent, setTexts, showEach } from "./dom.js";

// An item with no time is called "Not discussed" only if the chance that it came up is under this.
const DOUBTFUL_CONFIDENCE = 0.25;
// An item that has time is doubted if that chance is under this.
const LIKELY_CONFIDENCE = 0.5;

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

const chapterOn = (item) => state.chapters.find(({ agendaItem }) => agendaItem === item);

function secondsOn(item) {
  const { meeting, draft } = state;
  if (item !== null) return draft.itemTimes[item]?.seconds ?? 0;
  return draft.itemTimes.reduce((rest, { seconds }) => rest - seconds, meeting.end - meeting.start);
}

/** What to say of an item that has no time. */
function absenceOf(item) {
  const confidence = state.draft.itemTimes[item]?.confidence;
  if (confidence === undefined) return "";
  // The service says 0 of a pasted heading, and of an item whose talk was filed elsewhere.
  if (confidence === 0) return "No chapter";
  if (state.chapters.every(({ agendaItem }) => agendaItem === null)) return "Not found";
  return confidence < DOUBTFUL_CONFIDENCE ? "Not discussed" : "Perhaps not discussed";
}

function update(row, item) {
  const [seconds, { start, end }] = [secondsOn(item), state.meeting];
  const doubt = state.draft.itemTimes[item]?.confidence < LIKELY_CONFIDENCE ? "Perhaps " : "";
  const length = seconds ? doubt + state.meeting.lasting(seconds) : absenceOf(item);
  setTexts(row, { title: state.draft.agenda[item] ?? "Not on the agenda", length });
  row.querySelector(".share").style.width = percent(seconds / (end - start || 1));
  row.classList.toggle("aside", item === null);
  row.firstElementChild.disabled = !chapterOn(item);
}

function checkTyped() {
  const typed = typedItems();
  const isTooLong = typed.length > MOST_ITEMS || typed.some((item) => item.length > LONGEST_TITLE);
  field.setCustomValidity(isTooLong ? `Give up to ${MOST_ITEMS} items, each on a line of up to ${LONGEST_TITLE} characters.` : "");
}

on("meeting", () => showPane("chapters"));
on("draft", () => {
  const { agenda, itemTimes, agendaWarning } = state.draft;
  items = [...agenda.keys(), ...(itemTimes.length && secondsOn(null) >= 1 ? [null] : [])];
  showEach(list, items, "agenda-row", update);
  byId("agenda-tab").classList.toggle("flagged", !!agendaWarning);
  byId("agenda-warning").textContent = agendaWarning ? warningText(agendaWarning) : "";
  byId("agenda-hint").hidden = agenda.length > 0;
  byId("filing-hint").hidden = agenda.length === 0;
  byId("edit-agenda").textContent = agenda.length ? "Edit the agenda" : "Paste an agenda";
});

byId("chapters-tab").addEventListener("click", () => showPane("chapters"));
byId("agenda-tab").addEventListener("click", () => showPane("agenda"));
byId("edit-agenda").addEventListener("click", () => {
  field.value = state.draft.typedAgenda ?? state.draft.agenda.join("\n");
  checkTyped();
  endTyping();
  byId("agenda-dialog").showModal();
});
field.addEventListener("input", () => {
  checkTyped();
  typeAgenda(field.value, field);
});
field.form.addEventListener("submit", () => {
  setAgenda(typedItems(), field);
  // On a small screen the pane was scrolled to its button, away from any warning.
  list.parentElement.scrollTop = 0;
});
list.addEventListener("click", ({ target }) => {
  const chapter = chapterOn(items[indexIn(list, target)]);
  if (chapter) choose(chapter.line);
});
