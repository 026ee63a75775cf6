// What the service makes of a draft: where else chapters start, what to call them, and a language model's minutes.

import { byLine, isPinned } from "../meeting/draft.js";
import { OUTCOME_KINDS, newOutcome } from "../meeting/minutes.js";
import { holds, outline, withEnds } from "../meeting/outline.js";
import { segmentTurns } from "./api.js";
import { modelFailure } from "./messages.js";

// A suggestion this near to a boundary that a person pinned or took away is that boundary again.
const SAME_BOUNDARY_SECONDS = 30;
const MOST_ROUNDS = 8;

const warningOf = ({ warnings }, code) => warnings.find((warning) => warning.code === code);

export function chaptersOf(meeting, { boundaries, segments }) {
  const chapters = [{}, ...boundaries].map(({ why, confidence, ...place }, index) => ({
    line: index && meeting.lineOf(place),
    why,
    confidence,
    found: segments[index],
  }));
  return chapters.filter(({ line }, index) => line !== chapters[index - 1]?.line);
}

/** The service's answer under the draft's agenda, with these chapters pinned. */
function segment(meeting, { agenda }, chapters, options, signal) {
  const pins = chapters.filter(({ line, item }) => line > 0 || item !== undefined);
  const pinned = pins.map(({ line, item }) => ({ ...meeting.placeOf(line), agenda_item: item }));
  return segmentTurns(meeting.turns, { pinned, agenda: agenda.length ? agenda : null, ...options }, signal);
}

/** The draft with the service's titles and agenda items for exactly its chapters. */
export async function withTitles(meeting, draft, signal) {
  const pins = outline(meeting, draft).map(({ line, chosenItem }) => ({ line, item: chosenItem }));
  const answer = await segment(meeting, draft, pins, { threshold: 1 }, signal);
  const foundAt = new Map(chaptersOf(meeting, answer).map(({ line, found }) => [line, found]));
  const isFiledByService = pins.some(({ item }) => item === undefined);
  return {
    ...draft,
    chapters: draft.chapters.map((chapter) => ({ ...chapter, found: foundAt.get(chapter.line) })),
    itemTimes: answer.agenda ?? [],
    agendaWarning: isFiledByService ? (warningOf(answer, "agenda_mismatch") ?? warningOf(answer, "agenda_by_order")) : undefined,
    needs: null,
  };
}

function isNear({ lines }, line, others) {
  return others.some((other) => Math.abs(lines[line].start - lines[other].start) <= SAME_BOUNDARY_SECONDS);
}

/** The chapters to have before the service adds any: a person's, those on screen if more are wanted, and the model's. */
function chaptersToKeep(meeting, draft, count) {
  const own = draft.chapters.filter((chapter) => chapter.line === 0 || isPinned(chapter));
  const kept = count !== null && count >= draft.chapters.length ? draft.chapters : own;
  const taken = [...draft.removed, ...own.slice(1).map(({ line }) => line)];
  const onScreen = new Map(draft.chapters.map((chapter) => [chapter.line, chapter]));
  const written = draft.written
    .filter(({ line }) => onScreen.has(line) || !isNear(meeting, line, taken))
    .map(({ line, why }) => onScreen.get(line) ?? { line, why: [why] })
    .filter((chapter) => !kept.includes(chapter))
    .sort((one, other) => meeting.lines[other.line].confidence - meeting.lines[one.line].confidence);
  return [...kept, ...written].slice(0, Math.max(count ?? Infinity, kept.length));
}

/**
 * `count` chapters, or as many as the service thinks best if that is null.
 * The API cannot forbid a place, so this drops what a person has removed, and asks for that many more.
 */
export async function findChapters(meeting, draft, count, signal) {
  const kept = chaptersToKeep(meeting, draft, count);
  const room = count === null ? Infinity : Math.max(count - kept.length, 0);
  const isIn = (chapters, line) => chapters.some((chapter) => chapter.line === line);
  const isWelcome = ({ line }) => {
    if (isIn(kept, line)) return false;
    // A language model's chapters are divided only to reach a count.
    if (count === null && draft.written.some((chapter) => holds(chapter, line))) return false;
    return isIn(draft.chapters, line) || !isNear(meeting, line, draft.removed);
  };

  let segments = count && kept.length + room;
  let answer, added;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    answer = await segment(meeting, draft, kept, { segments, explain: true }, signal);
    added = chaptersOf(meeting, answer).filter(isWelcome);
    if (count === null || added.length >= room || answer.segments.length < segments) break;
    // Ever more, since the next best places are often beside the one that was removed.
    segments += (room - added.length) * 2 ** round;
  }
  const strongest = added.sort((one, other) => other.confidence - one.confidence).slice(0, room);
  return { chapters: [...kept, ...strongest].sort(byLine), isMismatch: !!warningOf(answer, "agenda_mismatch") };
}

/** What the language model wrote. Where it failed, the service gives built-in chapters, which are left out here. */
export async function fetchMinutes(meeting, draft, keepsChapters, signal) {
  const options = { method: "llm", minutes: true, context: draft.context.trim() || null, threshold: keepsChapters ? 1 : null };
  const pins = keepsChapters ? draft.chapters : draft.chapters.filter(isPinned);
  const answer = await segment(meeting, draft, pins, options, signal);
  const fallback = warningOf(answer, "llm_fallback");
  const isAnswered = ({ found }) =>
    found.title_source === "llm" || found.summary || OUTCOME_KINDS.some((kind) => found[kind]?.length);
  const chapters = withEnds(meeting, chaptersOf(meeting, answer)).filter(isAnswered);
  if (!chapters.length) throw modelFailure(fallback);
  return {
    written: chapters.map(({ line, endLine, found }) => ({
      line,
      endLine,
      title: found.title_source === "llm" ? found.title : undefined,
      summary: found.summary ?? undefined,
      kind: found.kind,
      item: found.agenda_item,
      why: "The language model chose this boundary.",
    })),
    outcomes: chapters.flatMap((chapter) => OUTCOME_KINDS.flatMap((kind) => outcomesOf(meeting, chapter, kind))),
    overview: answer.summary,
    fallback,
  };
}

// With no times, only the turn is known, and that may have begun in the chapter before.
const outcomesOf = (meeting, { line, found }, kind) =>
  (found[kind] ?? []).map(({ text, owner, ...place }) =>
    newOutcome({ kind, line: Math.max(meeting.lineSaid(place) ?? line, line), text, owner: owner ?? undefined, edited: false }));
