// The service writes for programmers. These are its errors and warnings for a person who has only the page.

/** A failure that is already in a person's words. `passing` if the same request may yet succeed. */
export class Problem extends Error {
  constructor(message, { passing = false, code = "" } = {}) {
    super(message);
    Object.assign(this, { passing, code });
  }
}

export const TOO_LARGE = "It is larger than this server accepts. Split it into parts, or ask for the limit to be raised.";
export const WHAT_IS_READ = "Choose captions, a transcript saved as text, Word or PDF, or a transcription service's JSON.";

const ERRORS = {
  bad_origin: "The meeting is over before the recording starts. Enter an earlier start.",
  json_invalid: "Its JSON is damaged or cut short. Export it again.",
  llm_not_set: "This server no longer has a language model.",
  no_turns: `It holds no speech. ${WHAT_IS_READ}`,
  times_in_milliseconds: "Its times are far too large to be seconds.",
  too_many_speakers: "It names more speakers than this server accepts. Check that it is a transcript.",
};

// Null is for what the page shows in another way, or has no bearing on it.
const WARNINGS = {
  agenda_by_order: "Few of the agenda's words were said, so its items were matched mostly by their order. Check each chapter's item.",
  agenda_mismatch: "The talk does not follow this agenda, so it was not used. Check that it is this meeting's, or file chapters by hand.",
  backward_times: "Some lines end before they start, so their lengths were estimated.",
  chapters_dropped: "Some chapters are over before the recording starts, and were left out. Check its start.",
  chapters_merged: "YouTube allows no chapter under 10 seconds, so those were joined to their neighbours.",
  description_too_long: "This is over the 5,000 characters that YouTube allows. Use fewer chapters or shorter titles.",
  fewer_segments: null,
  ignored_keys: null,
  incomplete_transcript: "This is only one page of a longer transcript. Export the whole of it.",
  late_start: "The first chapter lasts over a day. Enter the time at which the recording starts.",
  long_turns: null,
  no_end_times: null,
  no_times: "This transcript has no times, so lengths are estimates and there are no chapter files for players.",
  not_english: "Chapters are less accurate in this language than in English, so check them with more care.",
  too_few_chapters: "YouTube shows chapters only if there are at least three. Add some more.",
};

// For warnings whose own words say what happened, but whose remedy is an option.
const NEXT_STEPS = {
  encoding_guessed: "If its letters look wrong, save it as UTF-8 and open it again.",
  time_unit_guessed: "Check that the meeting's length looks right.",
};

const FOR_PROGRAMMERS = /^It was read as|^The formats are|\bthe option\b|\bset format\b|\b[a-z]+_[a-z_]+\b|SEGMENTER_/;

const plainPart = (message) =>
  message
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence) => !FOR_PROGRAMMERS.test(sentence))
    .map((sentence) => sentence.replace(/^Send /, "Use ").replace(/`(.*?)`/g, "“$1”"))
    .join(" ");

/** That the language model failed and why, from a warning such as "Summaries left out: 2, since the model refused." */
function failureIn(message) {
  // What is in brackets and names a setting is for the operator.
  const reasons = message.replace(/ \([^()]*[A-Z]_[A-Z][^()]*\)/g, "").matchAll(/, since (.*?)(?:;|\.(?: |$))/g);
  const distinct = new Set(Array.from(reasons, ([, reason]) => reason.replace(/^the server/, "its server")));
  return `The language model failed: ${[...distinct].join("; ") || "it gave no answer"}.`;
}

export const modelFailure = (warning) => new Problem(failureIn(warning?.message ?? ""), { passing: true });

// A chapter file's warnings come as bare codes, and a later service may have more of them.
export function warningText({ code, message = "" }) {
  if (code in WARNINGS) return WARNINGS[code];
  if (code === "llm_fallback") return `Some of the minutes are missing. ${failureIn(message)}`;
  const said = plainPart(message) || `Check the result, for the server warns of “${code.replaceAll("_", " ")}”.`;
  return code in NEXT_STEPS ? `${said} ${NEXT_STEPS[code]}` : said;
}

export const warningTexts = (warnings) => warnings.map(warningText).filter(Boolean);

function firstFault(body) {
  try {
    const { type, msg, loc } = JSON.parse(body).detail[0];
    return { type, text: plainPart(msg), place: loc.slice(1) };
  } catch {
    return null;
  }
}

function placeText([key, index, ...rest]) {
  if (key === "turns") return index === undefined ? "" : `Turn ${[index + 1, ...rest].join(", ")}: `;
  return key === undefined || key === "options" ? "" : `At ${[key, index ?? [], ...rest].flat().join(".")}: `;
}

export function refusal(status, body) {
  const fault = firstFault(body);
  if (fault?.type in ERRORS) return new Problem(ERRORS[fault.type], { code: fault.type });
  if (status === 413) return new Problem(TOO_LARGE);
  if (status === 429) return new Problem("The server is busy. Try again in a moment.", { passing: true });
  if (status !== 422 || !fault) return new Problem("The server did not manage it. Try again.", { passing: true });
  const said = `${placeText(fault.place)}${fault.text}`;
  const lacksNextStep = !/\. [A-Z]/.test(said);
  const nextStep = fault.type === "unknown_format" ? WHAT_IS_READ : "Correct the file, or export it again.";
  return new Problem(lacksNextStep ? `${said} ${nextStep}`.trim() : said);
}

export function explain(error) {
  if (error instanceof Problem) return error;
  console.error(error);
  return new Problem("Something went wrong in the page. Try again.", { passing: true });
}
