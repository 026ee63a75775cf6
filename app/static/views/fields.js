// Text that is edited where it stands. Each keystroke goes into the draft, Enter ends the edit, and Esc takes it back.

import { cancelTyping, endTyping, state } from "../editor/state.js";
import { onKeys } from "./dom.js";
import { focusLine } from "./lines.js";

// The draft's text for each field, which is shown once the typing ends.
const texts = new WeakMap();
let typedField = null;

const isInput = (field) => field.matches("input");

/** `field` is an input or an editable element. `onText` is given its text as one line, and the field. */
export function bindField(field, longest, onText) {
  field.addEventListener("input", () => {
    // The browser's own undo reaches fields that are behind a dialog.
    if (document.activeElement !== field) return showText(field, texts.get(field));
    typedField = field;
    const text = isInput(field) ? field.value : field.innerText;
    onText(text.replace(/\s+/g, " ").trim().slice(0, longest).toWellFormed(), field);
  });
  field.addEventListener("blur", () => {
    // Going to another window and back does not end an edit.
    if (document.activeElement === field) return;
    typedField = null;
    endTyping();
    showText(field, texts.get(field));
  });
  onKeys(field, {
    Enter: () => focusLine(state.line),
    Escape: () => {
      cancelTyping(field);
      focusLine(state.line);
    },
  });
}

export function showText(field, text) {
  texts.set(field, text);
  field.classList.toggle("empty", !text);
  const property = isInput(field) ? "value" : "textContent";
  if (field === typedField || field[property] === text) return;
  const wasSelected = field === document.activeElement && field.selectionEnd - field.selectionStart === field.value?.length;
  field[property] = text;
  if (wasSelected) field.select();
}
