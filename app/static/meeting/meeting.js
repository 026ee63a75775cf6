// A transcript as lines. A line is a turn, or a sentence of a long one: a place where a chapter can start.

import { clock, duration } from "./clock.js";
import { wordStarts } from "./words.js";

// The pace that the service assumes where there are no times.
const WORDS_PER_SECOND = 2.5;
// The service rounds some times to milliseconds.
const ROUNDING_SECONDS = 0.001;

/** The last of these ascending items that has begun by `value`, or else the first. */
export function lastBegun(items, key, value) {
  let [low, high] = [0, items.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (items[middle][key] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class Meeting {
  #linesOfTurn;

  /** `answer` is that of `POST /segment/file`. A line's `start` and `end` are estimates if it has no times. */
  constructor(name, { turns, breaks, segments, language }) {
    Object.assign(this, { name, turns, language, timed: segments[0].start !== null });
    const starts = turns.map((turn) => wordStarts(turn.words));
    const first = { turn: segments[0].turns[0], word: 0, time: segments[0].start };
    this.lines = [first, ...breaks]
      .filter(({ turn, word }) => word === 0 || word < starts[turn].length)
      .map((place, index) => ({ ...place, index, speaker: String(turns[place.turn].speaker ?? "") }));
    this.#linesOfTurn = turns.map(() => []);
    for (const line of this.lines) this.#linesOfTurn[line.turn].push(line);

    let spoken = 0;
    for (const line of this.lines) {
      const [turn, offsets, parts] = [turns[line.turn], starts[line.turn], this.#linesOfTurn[line.turn]];
      const next = parts[lastBegun(parts, "word", line.word) + 1];
      const seconds = ((next?.word ?? offsets.length) - line.word) / WORDS_PER_SECOND;
      line.text = turn.words.slice(offsets[line.word], offsets[next?.word]).trim();
      line.start = line.time ?? spoken;
      line.end = (this.timed ? (next?.time ?? turn.end) : null) ?? line.start + seconds;
      spoken += seconds;
    }
    this.start = this.lines[0].start;
    this.end = segments.at(-1).end ?? spoken;
    this.speakers = byTimeSpoken(this.lines);
  }

  /** The line that holds a `{turn, word}`, if there is such a turn. */
  lineOf({ turn, word }) {
    const parts = this.#linesOfTurn[turn];
    return parts?.[lastBegun(parts, "word", word ?? 0)]?.index;
  }

  /** The line of this turn that was being said at a time, or without one the turn's first. */
  lineSaid({ turn, time }) {
    const parts = this.#linesOfTurn[turn];
    return parts?.[time === null ? 0 : lastBegun(parts, "start", time + ROUNDING_SECONDS)]?.index;
  }

  lineAt(time) {
    return lastBegun(this.lines, "start", time);
  }

  lineNearest(time) {
    const line = this.lineAt(time);
    const [before, after] = [this.lines[line], this.lines[line + 1]];
    return after && after.start - time < time - before.start ? line + 1 : line;
  }

  /** A line's place, as the API takes it. */
  placeOf(line) {
    const { turn, word } = this.lines[line];
    return word ? { turn, word } : { turn };
  }

  /** A line's place, as a person reads it. */
  label(line, origin) {
    return this.timed ? clock(this.lines[line].start - origin) : `line ${line + 1}`;
  }

  lasting(seconds) {
    return `${this.timed ? "" : "about "}${duration(seconds)}`;
  }
}

function byTimeSpoken(lines) {
  const seconds = new Map();
  for (const { speaker, start, end } of lines) {
    if (speaker) seconds.set(speaker, (seconds.get(speaker) ?? 0) + end - start);
  }
  return [...seconds.keys()].sort((one, other) => seconds.get(other) - seconds.get(one));
}
