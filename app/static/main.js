// The page's state, and its calls to the service. URLs are relative, so a path prefix works.

import { chapterList, reasons, transcript } from "./chapters.js";
import { byId, element, show } from "./dom.js";
import { timeline } from "./timeline.js";

// The key and the file stay in memory alone.
const state = { file: null, segments: null, key: "", latest: 0, result: null };

async function post(parameters) {
  const query = new URLSearchParams({ split_turns: byId("split").checked, ...parameters });
  if (state.segments) query.set("segments", state.segments);
  const headers = state.key ? { Authorization: `Bearer ${state.key}` } : {};
  const response = await fetch(`segment/file?${query}`, { method: "POST", body: state.file, headers });
  byId("key-form").hidden = response.status !== 401;
  if (response.ok) return response;
  if (response.status === 401) {
    byId("key").focus();
    throw new Error(state.key ? "That key was not accepted." : "Enter the API key to go on.");
  }
  const problem = (await response.json().catch(() => null))?.detail?.[0];
  const place = problem?.loc.slice(1).join(".");
  throw new Error(problem ? `${place ? `${place}: ` : ""}${problem.msg}` : `The server answered ${response.status}.`);
}

function report(error) {
  byId("error").hidden = !error;
  show("error", error?.message ?? "");
}

function goToChapter(index) {
  const section = byId("transcript").children[index];
  byId("transcript").scrollTop = section.offsetTop;
  return section;
}

function explain(index) {
  document.querySelectorAll(".boundary").forEach((marker, i) => marker.setAttribute("aria-pressed", i === index));
  show("reasons", reasons(state.result.boundaries[index], index));
  if (index >= 0) goToChapter(index + 1);
}

function render(result) {
  state.result = result;
  const timed = result.segments[0].start !== null;
  const counts = `${result.turns.length.toLocaleString("en")} turns, ${result.segments.length} chapters`;
  show("status", `${state.file.name}: ${counts}, read as ${result.format}.`);
  show("warnings", result.warnings.map(({ message }) => element("li", {}, message)));
  show("timeline", timeline(result, explain));
  show("transcript", transcript(result));
  show("chapters", chapterList(result, (index) => {
    explain(index - 1);
    goToChapter(index).firstChild.focus({ preventScroll: true });
  }));
  explain(-1);
  byId("count").value = result.segments.length;
  for (const button of byId("downloads").querySelectorAll("button")) {
    button.disabled = !timed && button.dataset.output !== "json";
  }
  byId("result").hidden = false;
}

async function segment() {
  const call = ++state.latest;
  show("status", `Reading ${state.file.name}…`);
  try {
    const result = await (await post({ explain: true })).json();
    if (call !== state.latest) return;
    report(null);
    render(result);
  } catch (error) {
    if (call !== state.latest) return;
    show("status");
    show("warnings");
    byId("result").hidden = true;
    report(error);
  }
}

function open(file) {
  if (!file) return;
  Object.assign(state, { file, segments: null });
  segment();
}

async function download({ output, suffix }) {
  const response = await post({ output });
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: state.file.name.replace(/\.[^.]*$/, "") + suffix }).click();
  URL.revokeObjectURL(href);
  if (response.headers.get("Segmenter-Warnings")?.includes("too_few_chapters")) {
    throw new Error("YouTube shows chapters only if there are at least three.");
  }
}

byId("file").addEventListener("change", ({ target }) => {
  open(target.files[0]);
  target.value = "";
});
byId("example").addEventListener("click", () =>
  fetch("static/example.json").then(async (answer) => open(new File([await answer.blob()], "example.json"))).catch(report));
byId("count").addEventListener("change", ({ target }) => {
  if (!target.reportValidity()) return;
  state.segments = target.valueAsNumber;
  segment();
});
byId("automatic").addEventListener("click", () => open(state.file));
byId("split").addEventListener("change", segment);
byId("downloads").addEventListener("click", ({ target }) => {
  if (target.dataset.output) download(target.dataset).then(() => report(null), report);
});
byId("key-form").addEventListener("submit", (event) => {
  event.preventDefault();
  state.key = byId("key").value.trim();
  segment();
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") open(event.dataTransfer.files[0]);
  });
}
