// The chapter list, the transcript, and why a boundary is where it is.

import { clock, element, placeOf, titleOf } from "./dom.js";

export const chapterList = ({ segments }, onChapter) =>
  segments.map((segment, index) =>
    element("li", {},
      element("button", { type: "button", onclick: () => onChapter(index) },
        element("span", { class: "when" }, placeOf(segment.start, segment.turns[0])),
        element("strong", {}, titleOf(segment, index)),
        element("small", {}, segment.keywords.join(" · ")))));

export function transcript({ segments, boundaries, breaks, turns }) {
  // Each break begins a unit: a turn, or the rest of one.
  const units = [{ turn: segments[0].turns[0], word: 0, time: segments[0].start }, ...breaks];
  const key = ({ turn, word }) => `${turn} ${word}`;
  const opens = new Set([units[0], ...boundaries].map(key));
  const stops = new Map();
  const nextStart = new Map();
  for (const unit of units.toReversed()) {
    stops.set(unit, nextStart.get(unit.turn));
    nextStart.set(unit.turn, unit.word);
  }
  const words = turns.map((turn) => turn.words.split(/\s+/).filter(Boolean));
  const sections = [];
  let speaker;
  for (const unit of units) {
    if (opens.has(key(unit))) {
      const index = sections.length;
      const heading = element("h3", { tabindex: -1 }, `${index + 1}. ${titleOf(segments[index], index)}`);
      sections.push(element("section", {}, heading));
      speaker = undefined;
    }
    const name = String(turns[unit.turn].speaker ?? "");
    sections.at(-1).append(element("p", {},
      element("span", { class: "when" }, unit.time === null ? "" : clock(unit.time)),
      element("b", {}, name === speaker ? "" : name),
      element("span", { dir: "auto" }, words[unit.turn].slice(unit.word, stops.get(unit)).join(" "))));
    speaker = name;
  }
  return sections;
}

export function reasons(boundary, index) {
  if (!boundary) return [element("p", { class: "hint" }, "Choose a numbered boundary to see why it is there.")];
  const place = placeOf(boundary.time, boundary.turn);
  return [
    element("h2", {}, `Why chapter ${index + 2} starts at ${place} `,
      element("small", {}, `confidence ${Math.round(100 * boundary.confidence)}%`)),
    element("ul", {}, boundary.why.map((sentence) => element("li", { dir: "auto" }, sentence))),
  ];
}
