// The evidence under the chapters: how likely a change of topic is, how far words carry over, and who speaks.

import { clock } from "../meeting/clock.js";
import { byId, element, percent, show } from "./dom.js";

// The width of the plots' viewBox.
const WIDTH = 1000;
const COLOURED_SPEAKERS = 5;
// Shorter pauses are drawn as speech, or an hour of it looks like a bar code.
const PAUSE_SECONDS = 5;
const MOST_TICKS = 8;
const TICK_SECONDS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600];

/** How far along the timeline a time is, from 0 to 1. */
export const shareOf = ({ start, end }, time) => (time - start) / (end - start || 1);

/** The class that colours a speaker. Those who say least share one. */
export function voiceOf({ speakers }, speaker) {
  const rank = speakers.indexOf(speaker);
  return rank >= 0 && rank < COLOURED_SPEAKERS ? `voice-${rank + 1}` : "voice-other";
}

const xOf = (meeting, time) => (WIDTH * shareOf(meeting, time)).toFixed(1);

export function drawSignals(meeting) {
  const x = (time) => xOf(meeting, time);
  const breaks = meeting.lines.slice(1);
  const curve = (key) => breaks.map((line) => `${x(line.start)},${(1 - line[key]).toFixed(3)}`).join(" ");
  const [first, last] = [breaks.at(0), breaks.at(-1)];
  byId("confidence").setAttribute("points", first ? `${x(first.start)},1 ${curve("confidence")} ${x(last.start)},1` : "");
  byId("cohesion").setAttribute("points", curve("cohesion"));
}

export function drawSpeakers(meeting) {
  const x = (time) => xOf(meeting, time);
  const voices = meeting.lines.map(({ speaker }) => speaker && voiceOf(meeting, speaker));
  const bar = ({ index, start, end }) => {
    const next = meeting.lines[index + 1]?.start;
    return `M${x(start)} 0H${x(next > end && next - end < PAUSE_SECONDS ? next : end)}V1H${x(start)}z`;
  };
  for (const path of byId("voices").children) {
    path.setAttribute("d", meeting.lines.filter(({ index }) => path.classList.contains(voices[index])).map(bar).join(""));
  }
  show(byId("speakers"), meeting.speakers.slice(0, COLOURED_SPEAKERS + 1).map((speaker, rank) => {
    const others = meeting.speakers.length - rank;
    const name = rank === COLOURED_SPEAKERS && others > 1 ? `${others} others` : speaker;
    return element("li", { class: voiceOf(meeting, speaker) }, element("bdi", {}, name));
  }));
}

function timeTicks({ start, end }, origin) {
  const least = (end - start) / MOST_TICKS;
  const step = TICK_SECONDS.find((seconds) => seconds >= least) ?? 3600 * Math.ceil(least / 3600);
  const first = Math.ceil((start - origin) / step) * step;
  const times = Array.from({ length: MOST_TICKS + 1 }, (_, index) => first + index * step);
  return times.map((time) => [time + origin, clock(time)]);
}

function lineTicks(meeting) {
  const lines = new Set([0.2, 0.4, 0.6, 0.8].map((share) => meeting.lineAt(share * meeting.end)));
  return [...lines].map((line) => [meeting.lines[line].start, meeting.label(line)]);
}

export function drawTicks(meeting, origin) {
  const ticks = meeting.timed ? timeTicks(meeting, origin) : lineTicks(meeting);
  // One at the very end would have no room for its label.
  const shown = ticks.filter(([time]) => shareOf(meeting, time) < 0.9);
  show(byId("ticks"), shown.map(([time, label]) => element("span", { style: { left: percent(shareOf(meeting, time)) } }, label)));
}
