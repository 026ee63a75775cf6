// The meeting on one axis: chapters, boundary probability, cohesion, and who speaks when.

import { clock, element, placeOf, shape, titleOf } from "./dom.js";

const WIDTH = 1000;
const MOST_SPEAKERS = 8;
const TICK_STEPS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600];
const WORDS_PER_SECOND = 2.5;

// With no times, the axis counts turns.
function axisOf({ segments, turns }) {
  const timed = segments[0].start !== null;
  const [first, last] = timed ? [segments[0].start, segments.at(-1).end] : [0, turns.length];
  const share = (place) => (place - first) / (last - first || 1);
  const words = (turn) => turns[turn].words.split(" ").length;
  return {
    timed, first, last, share,
    ofBreak: ({ time, turn, word }) => share(timed ? time : turn + word / words(turn)),
    ofTurn: ({ start, end }, index) =>
      (timed ? [start, end ?? start + words(index) / WORDS_PER_SECOND] : [index, index + 1]).map(share),
  };
}

const percent = (share) => `${100 * share}%`;

const track = (label, kind, ...content) => [
  element("div", { class: `label ${kind}`, title: label }, label),
  element("div", { class: `track ${kind}` }, ...content),
];

const plot = (label, ...shapes) =>
  shape("svg", { viewBox: `0 0 ${WIDTH} 1`, preserveAspectRatio: "none", role: "img", "aria-label": label }, ...shapes);

function chapterTrack({ segments, boundaries }, axis, onBoundary) {
  const edges = [0, ...boundaries.map(axis.ofBreak), 1];
  const bands = segments.map((segment, index) => {
    const style = { left: percent(edges[index]), width: percent(edges[index + 1] - edges[index]) };
    return element("div", { class: "band", style, title: titleOf(segment, index) }, titleOf(segment, index));
  });
  const markers = boundaries.map((boundary, index) =>
    element("button", {
      type: "button", class: "boundary", style: { left: percent(edges[index + 1]) }, "aria-pressed": false,
      "aria-label": `Why chapter ${index + 2} starts at ${placeOf(boundary.time, boundary.turn)}`,
      onclick: () => onBoundary(index),
    }, `${index + 2}`));
  return track("Chapters", "chapters", bands, markers);
}

function scoreTracks({ breaks }, axis) {
  const x = (entry) => (WIDTH * axis.ofBreak(entry)).toFixed(2);
  const line = (key) => breaks.map((entry) => `${x(entry)},${1 - entry[key]}`).join(" ");
  const stems = breaks.map((entry) => `M${x(entry)} 1V${1 - entry.probability}`).join("");
  const area = breaks.length ? `${x(breaks[0])},1 ${line("confidence")} ${x(breaks.at(-1))},1` : "";
  return [
    ...track("Boundary probability", "probability",
      plot("Boundary probability at each break, and within 30 seconds",
        shape("polygon", { points: area }), shape("path", { d: stems }))),
    ...track("Cohesion", "cohesion", plot("Lexical cohesion", shape("polyline", { points: line("cohesion") }))),
  ];
}

function speakerTracks({ turns }, axis) {
  const spans = new Map();
  turns.forEach((turn, index) => {
    const name = String(turn.speaker ?? "Speech");
    if (!spans.has(name)) spans.set(name, []);
    spans.get(name).push(axis.ofTurn(turn, index));
  });
  const talk = ([, list]) => list.reduce((sum, [from, to]) => sum + to - from, 0);
  const lanes = [...spans].sort((a, b) => talk(b) - talk(a));
  if (lanes.length > MOST_SPEAKERS) {
    const others = lanes.splice(MOST_SPEAKERS - 1);
    lanes.push([`${others.length} others`, others.flatMap(([, list]) => list)]);
  }
  return lanes.flatMap(([name, list]) => {
    const bars = list.map(([from, to]) => `M${WIDTH * from} 0h${Math.max(WIDTH * (to - from), 0.6)}v1H${WIDTH * from}`);
    return track(name, "speaker", plot(`When ${name} speaks`, shape("path", { d: bars.join("") })));
  });
}

function ticks({ timed, first, last, share }) {
  const step = TICK_STEPS.find((size) => (last - first) / size <= 9) ?? 3600 * Math.ceil((last - first) / 3600 / 9);
  const marks = [];
  for (let place = Math.ceil(first / step) * step; place <= last && marks.length < 12; place += step) {
    marks.push(element("span", { style: { left: percent(share(place)) } }, timed ? clock(place) : `${place}`));
  }
  return track(timed ? "" : "Turn", "ticks", marks);
}

export function timeline(result, onBoundary) {
  const axis = axisOf(result);
  return [
    ...chapterTrack(result, axis, onBoundary),
    ...scoreTracks(result, axis),
    ...speakerTracks(result, axis),
    ...ticks(axis),
  ];
}
