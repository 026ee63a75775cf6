// Calls to the service. URLs are relative, so a path prefix works. The key stays in memory alone.

import { askForKey } from "../views/key.js";
import { Problem, refusal } from "./messages.js";

let key = "";
let description;

// A header holds bytes, and `fetch` throws at any character that is not one.
const asBytes = (text) => String.fromCharCode(...new TextEncoder().encode(text));

async function call(path, request) {
  try {
    const headers = key ? { Authorization: `Bearer ${asBytes(key)}` } : {};
    const response = await fetch(path, { ...request, headers });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    request.signal?.throwIfAborted();
    throw new Problem("The server could not be reached. Check your connection, then try again.", { passing: true });
  }
}

async function send(path, request) {
  let reply;
  while ((reply = await call(path, request)).status === 401) key = await askForKey({ wasRefused: !!key });
  request.signal?.throwIfAborted();
  if (reply.status !== 200) throw refusal(reply.status, reply.text);
  return reply;
}

async function ask(path, request) {
  const { text } = await send(path, request);
  try {
    return JSON.parse(text);
  } catch {
    throw new Problem("Something other than the service answered, such as a sign-in page.", { passing: true });
  }
}

/** The service's limits and its methods. */
export const describeService = async (signal) => (description ??= await ask("model", { signal }));

export function segmentFile(body, options, signal) {
  const query = new URLSearchParams({ split_turns: true, explain: true, ...options });
  return ask(`segment/file?${query}`, { method: "POST", body, signal });
}

export function segmentTurns(turns, options, signal) {
  const body = JSON.stringify({ turns, options: { split_turns: true, time_unit: "s", ...options } });
  return ask("segment", { method: "POST", body, signal });
}

export async function writeChapters(answer, query) {
  const request = { method: "POST", body: JSON.stringify(answer) };
  const { text, headers } = await send(`chapters?${new URLSearchParams(query)}`, request);
  return { text, codes: headers.get("Segmenter-Warnings")?.split(/,\s*/) ?? [] };
}
