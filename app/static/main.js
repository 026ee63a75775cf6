// Each view binds itself to its part of index.html, and listens to editor/state.js.
// The first screen comes first: it shows the editor, which must be visible before the others can scroll it.

import "./views/start.js";
import "./views/toolbar.js";
import "./views/notes.js";
import "./views/timeline.js";
import "./views/chapters.js";
import "./views/agenda.js";
import "./views/transcript.js";
import "./views/export.js";
import "./views/model.js";
import "./editor/completing.js";

for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
