// What the service makes of a draft: where else chapters start, and what to call them.

import { pinsOf, withChapters } from "../meeting/draft.js";
import { segmentTurns } from "./api.js";

// A suggestion this near to a boundary that was taken away is that boundary again.
const SAME_BOUNDARY_SECONDS = 30;
const MOST_ROUNDS = 8;

const steering = (meeting, { agenda }, pins) => ({
  pinned: pins.map(({ line }) => meeting.placeOf(line)),
  agenda: agenda.length ? agenda : null,
});

export function chaptersOf(meeting, { boundaries, segments }) {
  const chapters = [{}, ...boundaries].map(({ why, confidence, ...place }, index) => ({
    line: index && meeting.lineOf(place),
    why,
    confidence,
    found: segments[index],
  }));
  return chapters.filter(({ line }, index) => line !== chapters[index - 1]?.line);
}

/** The service's answer for exactly these chapters. */
export async function fetchTitles(meeting, draft, titles, signal) {
  const options = { ...steering(meeting, draft, draft.chapters.slice(1)), threshold: 1, titles };
  const answer = await segmentTurns(meeting.turns, options, signal);
  return { found: new Map(chaptersOf(meeting, answer).map(({ line, found }) => [line, found])), warnings: answer.warnings };
}

export const withTitles = (draft, found) => ({
  ...draft,
  chapters: draft.chapters.map((chapter) => ({ ...chapter, found: found.get(chapter.line) })),
  stale: false,
});

/**
 * The draft with `count` chapters, or as many as the service thinks best if that is null. Corrections stay.
 * The API cannot forbid a place, so this drops what a person has removed, and asks for that many more.
 */
export async function suggest(meeting, draft, count, signal) {
  const known = new Map(draft.chapters.map((chapter) => [chapter.line, chapter]));
  const apart = (one, other) => Math.abs(meeting.lines[one].start - meeting.lines[other].start);
  const isWelcome = ({ line }) =>
    known.has(line) || draft.removed.every((removed) => apart(line, removed) > SAME_BOUNDARY_SECONDS);

  let [segments, answer, offered, kept] = [count];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const options = { ...steering(meeting, draft, pinsOf(draft)), segments, explain: true };
    answer = await segmentTurns(meeting.turns, options, signal);
    offered = chaptersOf(meeting, answer);
    kept = offered.filter(isWelcome);
    if (count === null || kept.length >= count || offered.length < segments) break;
    // Ever more, since the next best places are often beside the one that was removed.
    segments += (count - kept.length) * 2 ** round;
  }

  const merged = kept.map((chapter) => {
    const earlier = known.get(chapter.line);
    return earlier?.pinned ? { ...earlier, found: chapter.found } : { ...earlier, ...chapter };
  });
  const chapters = strongest(merged, count ?? merged.length);
  const suggested = { ...withChapters(draft, chapters), stale: false };
  if (chapters.length === offered.length) return { draft: suggested, warnings: answer.warnings };
  const { found, warnings } = await fetchTitles(meeting, suggested, "phrases", signal);
  return { draft: withTitles(suggested, found), warnings };
}

function strongest(chapters, count) {
  const loose = chapters.filter(({ line, pinned }) => line > 0 && !pinned);
  const weakest = loose.sort((one, other) => one.confidence - other.confidence).slice(0, Math.max(chapters.length - count, 0));
  return chapters.filter((chapter) => !weakest.includes(chapter));
}
