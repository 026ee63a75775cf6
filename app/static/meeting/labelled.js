// The labelled file that `segmenter train` reads. Keys that training ignores carry the rest of the work.

import { LONGEST_TITLE, newDraft, outline } from "./draft.js";

export const stemOf = (name) => name.replace(/(\.labelled)?\.[^.]*$/, "") || "meeting";

export function writeLabelled(meeting, draft) {
  const topics = outline(meeting, draft).map(({ line, start, title, kind, summary, why, confidence, pinned, name }) => ({
    ...meeting.placeOf(line),
    start: meeting.timed ? start : null,
    level: 1,
    kind,
    title,
    editor: { pinned: !!pinned, renamed: !!name, summary, why, confidence },
  }));
  const editor = { removed: draft.removed.map((line) => meeting.placeOf(line)), agenda: draft.agenda, origin: draft.origin };
  return `${JSON.stringify({ id: stemOf(meeting.name), ...draft.identity, topics, editor, turns: meeting.turns })}\n`;
}

/** The draft that a file of our own JSON holds, or null if it has no labels. */
export function readLabelled(meeting, text) {
  const file = parsed(text);
  const chapters = new Map();
  for (const topic of listOf(file?.topics)) {
    const line = lineOf(meeting, topic);
    if (line !== undefined && (topic.level ?? 1) === 1) chapters.set(line, chapterOf(topic, line));
  }
  if (!chapters.size) return null;
  if (!chapters.has(0)) chapters.set(0, { line: 0 });
  const draft = newDraft(meeting, [...chapters.values()].sort((one, other) => one.line - other.line));
  return {
    ...draft,
    removed: listOf(file.editor?.removed).map((place) => lineOf(meeting, place)).filter(Boolean),
    agenda: textsOf(file.editor?.agenda),
    origin: Number.isFinite(file.editor?.origin) ? file.editor.origin : draft.origin,
    identity: Object.fromEntries(["id", "series"].filter((key) => textOf(file[key])).map((key) => [key, file[key]])),
    stale: true,
  };
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

const listOf = (value) => (Array.isArray(value) ? value.filter(Boolean) : []);
const textOf = (value) => (typeof value === "string" && value.slice(0, LONGEST_TITLE)) || undefined;
const textsOf = (value) => listOf(value).map(textOf).filter(Boolean);

// Labels from elsewhere may give a time alone, or a time that is finer than their turn.
function lineOf(meeting, place) {
  const line = Number.isInteger(place.turn) ? meeting.lineOf(place) : undefined;
  if (!meeting.timed || !Number.isFinite(place.start) || place.editor || place.word) return line;
  return meeting.lines[line]?.start === place.start ? line : meeting.lineNearest(place.start);
}

// Labels from elsewhere are all somebody's decision, so all are pinned.
function chapterOf({ title, editor }, line) {
  const { pinned, renamed, summary, why, confidence } = editor ?? { pinned: true, renamed: true };
  return {
    line,
    pinned: !!pinned,
    name: renamed ? textOf(title) : undefined,
    written: { title: renamed ? undefined : textOf(title), summary: textOf(summary) },
    why: editor ? why && textsOf(why) : ["The labelled file has a boundary here."],
    confidence: Number.isFinite(confidence) ? confidence : undefined,
  };
}
