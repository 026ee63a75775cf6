// Problems, remarks and progress. They float over the page, so that nothing moves when they come.

import { byId, element, show } from "./dom.js";

export const clearNotice = () => show(byId("notice"));

function showNotice(kind, text, buttons) {
  const dismiss = element("button", { type: "button", class: "quiet", onclick: clearNotice }, "Dismiss");
  show(byId("notice"), element("div", { class: `notice ${kind}` }, text, element("div", { class: "row" }, buttons, dismiss)));
}

export function showProblem(headline, message, remedy) {
  const buttons = remedy ? [element("button", { type: "button", onclick: remedy.run }, remedy.label)] : [];
  showNotice("problem", element("p", {}, element("strong", {}, headline), " ", message), buttons);
}

export const showRemark = (message) => showNotice("remark", element("p", {}, message), []);

/** For screen readers alone. */
export const announce = (message) => show(byId("announcement"), message);

export function showBusy(doing) {
  byId("busy").hidden = !doing;
  byId("busy").textContent = doing ?? "";
}
