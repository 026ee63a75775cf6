// Elements are built from nodes and strings, never from markup, so a transcript stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat()) node.append(child);
  return node;
}

export const element = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const show = (id, ...children) => fill(emptied(byId(id)), {}, children);

function emptied(node) {
  node.replaceChildren();
  return node;
}

export function clock(seconds) {
  const whole = Math.floor(Math.abs(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const pad = (value) => String(value).padStart(2, "0");
  return `${seconds <= -1 ? "-" : ""}${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

export const placeOf = (time, turn) => (time === null ? `turn ${turn}` : clock(time));

export const titleOf = (segment, index) => segment.title ?? `Part ${index + 1}`;
