// Saved work is the labelled file that `segmenter train` reads. Its `editor` keys, which training ignores, hold the rest.

import { LONGEST_CONTEXT, LONGEST_PARAGRAPH, LONGEST_TITLE, MOST_CHAPTERS, MOST_ITEMS, byLine, newDraft } from "./draft.js";
import { OUTCOME_KINDS, newOutcome } from "./minutes.js";
import { outline, withEnds } from "./outline.js";

const FROM_FILE = "The labelled file has a boundary here.";

export const stemOf = (name) => name.replace(/(\.labelled)?\.[^.]*$/, "") || "meeting";

export function writeLabelled(meeting, draft) {
  // Lines are saved as turns and words, since a later release may cut turns into other lines.
  const placeOf = (line) => (line < meeting.lines.length ? meeting.placeOf(line) : null);
  const topics = outline(meeting, draft).map(({ index, line, start, title, kind, agendaItem }) => {
    const { placed, name, summary, item, why, confidence } = draft.chapters[index];
    return {
      ...placeOf(line),
      start: meeting.timed ? start : null,
      level: 1,
      kind,
      title,
      agenda_item: agendaItem ?? undefined,
      editor: { pinned: !!placed, renamed: !!name, ownSummary: summary, item, why, confidence },
    };
  });
  const { count, agenda, typedAgenda, origin, context, overview, needs } = draft;
  const editor = {
    ...{ count, typedAgenda, origin, context, overview, needs },
    removed: draft.removed.map(placeOf),
    written: draft.written.map(({ line, endLine, title, summary, kind, item, why }) =>
      ({ ...placeOf(line), until: placeOf(endLine), title, summary, kind, item, why })),
    outcomes: draft.outcomes.map(({ line, kind, text, owner, edited }) => ({ ...placeOf(line), kind, text, owner, edited })),
  };
  return `${JSON.stringify({ id: stemOf(meeting.name), ...draft.identity, agenda, topics, editor, turns: meeting.turns })}\n`;
}

/** The draft that a file of our own JSON holds, or null if it has no labels. Any part of it may be missing or wrong. */
export function readLabelled(meeting, text) {
  const file = parsed(text);
  const topLevel = listOf(file?.topics).filter(({ level }) => (level ?? 1) === 1);
  const topicAt = new Map(located(meeting, topLevel).map((topic) => [topic.line, topic]));
  if (!topicAt.size) return null;
  const topics = withEnds(meeting, [...new Map([[0, { line: 0 }], ...topicAt]).values()].sort(byLine));
  const editor = file.editor ?? {};
  const agenda = textsOf(editor.agenda ?? file.agenda).slice(0, MOST_ITEMS);
  const draft = newDraft(meeting, topics.map((topic) => chapterOf(topic, agenda)));
  const isCount = Number.isInteger(editor.count) && editor.count >= 1 && editor.count <= MOST_CHAPTERS;
  return {
    ...draft,
    removed: located(meeting, editor.removed).map(({ line }) => line),
    count: file.editor ? (isCount ? editor.count : null) : topics.length,
    agenda,
    typedAgenda: typeof editor.typedAgenda === "string" ? editor.typedAgenda : null,
    origin: Number.isFinite(editor.origin) ? editor.origin : draft.origin,
    context: textOf(editor.context, LONGEST_CONTEXT) ?? "",
    written: writtenIn(meeting, editor, topics).map((chapter) => writtenOf(chapter, agenda)),
    outcomes: located(meeting, editor.outcomes).filter(({ kind }) => OUTCOME_KINDS.includes(kind)).map(outcomeOf),
    overview: { text: textOf(editor.overview?.text, LONGEST_PARAGRAPH) ?? "", edited: !!editor.overview?.edited },
    needs: ["chapters", "agenda"].includes(editor.needs) ? editor.needs : "titles",
    identity: Object.fromEntries(["id", "series"].filter((key) => textOf(file[key])).map((key) => [key, file[key]])),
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
const textOf = (value, longest = LONGEST_TITLE) => (typeof value === "string" && value.slice(0, longest)) || undefined;
const textsOf = (value) => listOf(value).map((text) => textOf(text)).filter(Boolean);
const itemOf = (value, agenda) =>
  agenda.length && (value === null || (Number.isInteger(value) && value in agenda)) ? value : undefined;

/** Those of the entries that have a place in the meeting, each with its `line`. */
const located = (meeting, entries) =>
  listOf(entries).map((entry) => ({ ...entry, line: lineOf(meeting, entry) })).filter(({ line }) => line !== undefined);

// Labels from elsewhere may give a time alone, or a time that is finer than their turn.
function lineOf(meeting, place) {
  const line = Number.isInteger(place.turn) ? meeting.lineOf(place) : undefined;
  if (!meeting.timed || !Number.isFinite(place.start) || place.editor || place.word) return line;
  return meeting.lines[line]?.start === place.start ? line : meeting.lineNearest(place.start);
}

function chapterOf({ line, title, editor }, agenda) {
  if (!editor) return { line, why: [FROM_FILE] };
  return {
    line,
    why: editor.why && textsOf(editor.why),
    confidence: Number.isFinite(editor.confidence) ? editor.confidence : undefined,
    found: { title: textOf(title) },
    placed: line > 0 && !!editor.pinned,
    name: editor.renamed ? textOf(title) : undefined,
    summary: editor.ownSummary === "" ? "" : textOf(editor.ownSummary, LONGEST_PARAGRAPH),
    item: itemOf(editor.item, agenda),
  };
}

function writtenIn(meeting, editor, topics) {
  if (editor.written) {
    const endOf = ({ until }) => (until && lineOf(meeting, until)) ?? meeting.lines.length;
    return located(meeting, editor.written).map((chapter) => ({ ...chapter, endLine: endOf(chapter) }));
  }
  return topics.flatMap((topic) => {
    if (!topic.editor) return { ...topic, item: topic.agenda_item, why: FROM_FILE };
    // In the files of version 0.2, only a summary shows that a language model wrote the title.
    const { summary, renamed } = topic.editor;
    return summary ? { ...topic, summary, title: renamed ? undefined : topic.title } : [];
  });
}

const writtenOf = ({ line, endLine, title, summary, kind, item, why }, agenda) => ({
  line,
  endLine,
  title: textOf(title),
  summary: textOf(summary, LONGEST_PARAGRAPH),
  kind: textOf(kind),
  item: itemOf(item, agenda),
  why: textOf(why) ?? FROM_FILE,
});

const outcomeOf = ({ line, kind, text, owner, edited }) =>
  newOutcome({ line, kind, text: textOf(text, LONGEST_PARAGRAPH) ?? "", owner: textOf(owner), edited: !!edited });
