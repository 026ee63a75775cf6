// Work that waits for the service. Only the latest job of a kind counts, and a failure changes nothing on screen.

import { explain } from "../service/messages.js";
import { clearNotice, showBusy, showProblem } from "../views/notice.js";
import { emit } from "./state.js";

const running = new Map();

export const isRunning = (kind) => running.has(kind);

function report() {
  showBusy([...running.values()].findLast(({ doing }) => doing)?.doing);
  emit("jobs");
}

export function cancel(kind) {
  running.get(kind)?.controller.abort();
  running.delete(kind);
  report();
}

/** `doing` is shown meanwhile. `remedies` are buttons for particular errors, by their codes. `topic` is that of its notices. */
export async function attempt(job) {
  const { kind, doing, failure, work, topic, remedies = {} } = job;
  const controller = new AbortController();
  cancel(kind);
  running.set(kind, { controller, doing });
  clearNotice(topic);
  report();
  try {
    await work(controller.signal);
  } catch (error) {
    if (controller.signal.aborted) return;
    const { message, passing, code } = explain(error);
    const retry = { label: "Try again", run: () => attempt(job) };
    showProblem(failure, message, passing ? retry : (remedies[code] ?? remedies.otherwise), topic);
  } finally {
    if (!controller.signal.aborted) cancel(kind);
  }
}
