// The files that can be taken away. Each is made from the chapters on screen.

import { secondsOnItem } from "../meeting/draft.js";
import { writeLabelled } from "../meeting/labelled.js";
import { writeChapters } from "./api.js";
import { warningTexts } from "./messages.js";

const toMilliseconds = (seconds) => Math.round(1000 * seconds) / 1000;

function segmentsOf({ meeting, draft, chapters }, origin) {
  const time = (seconds) => (meeting.timed ? toMilliseconds(seconds - origin) : null);
  return chapters.map(({ start, end, label, summary, kind, keywords, agendaItem }) => ({
    start: time(start),
    end: time(end),
    title: label,
    summary,
    kind,
    keywords,
    ...(draft.agenda.length > 0 && { agenda_item: agendaItem }),
  }));
}

const fromService = (output) => async (work, signal) => {
  const { meeting, draft, recordingSeconds } = work;
  const query = { output, origin: draft.origin };
  if (recordingSeconds > Math.max(meeting.end - draft.origin, 0)) query.duration = recordingSeconds;
  const { text, codes } = await writeChapters(segmentsOf(work, 0), query, signal);
  return { text, warnings: warningTexts(codes.map((code) => ({ code }))) };
};

function asJson(work) {
  const agenda = work.draft.agenda.map((item, index) => ({ item, seconds: toMilliseconds(secondsOnItem(work.chapters, index)) }));
  const file = { segments: segmentsOf(work, work.draft.origin), ...(agenda.length > 0 && { agenda }) };
  return { text: `${JSON.stringify(file, null, 2)}\n`, warnings: [] };
}

const asLabelled = ({ meeting, draft }) => ({ text: writeLabelled(meeting, draft), warnings: [] });

export const DOWNLOADS = [
  { name: "Markdown", use: "For notes and minutes", suffix: ".chapters.md", write: fromService("markdown") },
  { name: "YouTube", use: "For a video's description", suffix: ".youtube.txt", write: fromService("youtube"), needsTimes: true },
  { name: "WebVTT", use: "For web players", suffix: ".chapters.vtt", write: fromService("vtt"), needsTimes: true },
  { name: "Podcast", use: "Podcasting 2.0 chapters", suffix: ".podcast.json", write: fromService("podcast"), needsTimes: true },
  { name: "FFmpeg", use: "To embed in a recording", suffix: ".ffmetadata", write: fromService("ffmetadata"), needsTimes: true },
  { name: "JSON", use: "For your own code", suffix: ".chapters.json", write: asJson },
  { name: "Labelled file", use: "To resume, or to train on", suffix: ".labelled.json", write: asLabelled },
];
