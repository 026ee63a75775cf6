// Problems, remarks and progress. They float over the page, so that nothing moves when they come.
// A notice replaces the last one on its topic. So news of the minutes, which comes in the midst of other work, outlasts that work.

import { byId, element, show } from "./dom.js";

const LATEST_STEP = "step";

const notices = new Map();

export const clearNotice = (topic = LATEST_STEP) => notices.get(topic)?.remove();

function showNotice(kind, text, remedy, topic = LATEST_STEP) {
  const buttons = remedy ? [element("button", { type: "button", onclick: remedy.run }, remedy.label)] : [];
  const dismiss = element("button", { type: "button", class: "quiet", onclick: () => clearNotice(topic) }, "Dismiss");
  clearNotice(topic);
  notices.set(topic, element("div", { class: `notice ${kind}` }, element("p", {}, text), element("div", { class: "row" }, buttons, dismiss)));
  byId("notice").append(notices.get(topic));
}

export const showProblem = (headline, message, remedy, topic) =>
  showNotice("problem", [element("strong", {}, headline), " ", message], remedy, topic);

export const showRemark = (message, topic) => showNotice("remark", message, null, topic);

/** For screen readers alone. */
export const announce = (message) => show(byId("announcement"), message);

export function showBusy(doing) {
  byId("busy").hidden = !doing;
  byId("busy").textContent = doing ?? "";
}
