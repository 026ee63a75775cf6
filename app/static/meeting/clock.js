// Times and amounts, as people read and write them.

export const DAY_SECONDS = 86_400;

export function clock(seconds) {
  const whole = Math.floor(Math.abs(seconds) + 1e-6);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (value) => String(value).padStart(2, "0");
  return `${seconds <= -1 ? "-" : ""}${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

/** Seconds from "1:02:03", "2:03" or "123.5"; otherwise null. */
export function parseClock(text) {
  const [, minus, fields] = /^(-?)(\d{1,11}(?::[0-5]?\d){0,2}(?:\.\d+)?)$/.exec(text.trim()) ?? [];
  if (!fields) return null;
  return (minus ? -1 : 1) * fields.split(":").reduce((seconds, field) => 60 * seconds + Number(field), 0);
}

export function duration(seconds) {
  if (seconds < 59.5) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
