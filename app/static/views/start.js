// The ways in: a chosen or dropped file, pasted text, and the example.

import { openTranscript } from "../editor/opening.js";
import { goTo, on, state } from "../editor/state.js";
import { Problem } from "../service/messages.js";
import { byId } from "./dom.js";
import { showProblem } from "./notice.js";
import { isRecording, play } from "./player.js";

// A recording that came before its transcript.
let waiting;

function showScreen(name) {
  document.body.dataset.screen = name;
  byId("back").hidden = !state.meeting;
}

function open(name, fetchFile, recording) {
  const onOpened = () => {
    if (recording ?? waiting) play(recording ?? waiting);
    waiting = undefined;
  };
  openTranscript(name, fetchFile, { onOpened });
}

function receive(files) {
  const [recording, transcript] = [files.find(isRecording), files.find((file) => !isRecording(file))];
  if (transcript) open(transcript.name, () => transcript, recording);
  else if (recording && document.body.dataset.screen === "editor") play(recording);
  else if (recording) {
    waiting = recording;
    const remedy = { label: "Choose its transcript", run: () => byId("file").click() };
    const advice = "A transcript is needed: export one from your meeting tool. The recording will play beside it.";
    showProblem(`${recording.name} is a recording.`, advice, remedy);
  }
}

async function fetchExample(signal) {
  const response = await fetch("static/example.json", { signal }).catch(() => null);
  if (!response?.ok) throw new Problem("The server could not be reached.", { passing: true });
  return response.blob();
}

byId("choose").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  receive([...target.files]);
  target.value = "";
});
byId("example").addEventListener("click", () => open("Example meeting", fetchExample));
byId("paste-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = new Blob([byId("paste").value]);
  open("Pasted text", () => text);
});

// Text that is dragged into a field is left to the browser.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    document.querySelector("dialog[open]")?.close();
    receive([...event.dataTransfer.files]);
  });
}

byId("new").addEventListener("click", () => {
  showScreen("start");
  byId("choose").focus();
});
byId("back").addEventListener("click", () => {
  showScreen("editor");
  goTo(state.line, { scroll: "nearest" });
  byId("new").focus();
});
on("meeting", () => {
  showScreen("editor");
  byId("meeting-name").focus();
});
