// The files that can be exported. Each is made from the chapters and minutes on screen.

import { writeChapters } from "./api.js";
import { warningTexts } from "./messages.js";

const toMilliseconds = (seconds) => Math.round(1000 * seconds) / 1000;

/** The work in the shape of the service's answer, with `origin` taken from its times. */
function asAnswer({ meeting, draft, chapters }, origin) {
  const timeOf = (seconds) => (meeting.timed ? toMilliseconds(seconds - origin) : null);
  const listed = (outcomes, kind) =>
    outcomes.filter((outcome) => outcome.kind === kind && outcome.text).map(({ text, line, owner }) => ({
      text,
      turn: meeting.lines[line].turn,
      time: timeOf(meeting.lines[line].start),
      ...(kind === "actions" && { owner: owner ?? null }),
    }));
  const segments = chapters.map(({ start, end, label, summary, kind, keywords, agendaItem, outcomes }) => ({
    start: timeOf(start),
    end: timeOf(end),
    title: label,
    summary,
    kind,
    keywords,
    ...(draft.agenda.length > 0 && { agenda_item: agendaItem }),
    ...(draft.outcomes.length > 0 && { decisions: listed(outcomes, "decisions"), actions: listed(outcomes, "actions") }),
  }));
  const agenda = draft.itemTimes.length ? draft.itemTimes : undefined;
  return { summary: draft.overview.text || undefined, segments, language: meeting.language, agenda };
}

const fromService = (output) => async (work) => {
  const { meeting, draft, recordingSeconds } = work;
  const query = { output, origin: draft.origin };
  if (recordingSeconds > Math.max(meeting.end - draft.origin, 0)) query.duration = recordingSeconds;
  const { text, codes } = await writeChapters(asAnswer(work, 0), query);
  const warnings = warningTexts(codes.map((code) => ({ code })));
  if (meeting.timed && draft.origin - meeting.start >= 1) warnings.push("What comes before the recording starts is written at 0:00.");
  return { text, warnings };
};

const asJson = (work) => ({ text: `${JSON.stringify(asAnswer(work, work.draft.origin), null, 2)}\n`, warnings: [] });

export const DOWNLOADS = [
  { name: "Markdown", use: "For notes and minutes", suffix: ".chapters.md", write: fromService("markdown") },
  { name: "YouTube", use: "For a video's description", suffix: ".youtube.txt", write: fromService("youtube"), needsTimes: true },
  { name: "WebVTT", use: "For web players", suffix: ".chapters.vtt", write: fromService("vtt"), needsTimes: true },
  { name: "Podcast", use: "Podcasting 2.0 chapters", suffix: ".podcast.json", write: fromService("podcast"), needsTimes: true },
  { name: "FFmpeg", use: "To embed in a recording", suffix: ".ffmetadata", write: fromService("ffmetadata"), needsTimes: true },
  { name: "JSON", use: "For your own code", suffix: ".chapters.json", write: asJson },
];
