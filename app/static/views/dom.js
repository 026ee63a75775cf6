// Elements are built from nodes and strings, never from markup, so a transcript stays text.

const DOWNLOAD_MILLISECONDS = 60_000;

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

export const byId = (id) => document.getElementById(id);

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

export function show(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

/** Set the text of the parts of a node, by their classes. */
export function setTexts(node, texts) {
  for (const [name, text] of Object.entries(texts)) {
    const part = node.querySelector(`.${name}`);
    if (part.textContent !== text) part.textContent = text;
  }
}

/** A child for each item. Children are reused, so that focus and a click under way outlast an update. */
export function showEach(parent, items, template, update) {
  while (parent.children.length > items.length) parent.lastElementChild.remove();
  while (parent.children.length < items.length) parent.append(fromTemplate(template));
  items.forEach((item, index) => update(parent.children[index], item, index));
}

export const indexIn = (parent, target) => [...parent.children].findIndex((child) => child.contains(target));

/** Unlike `disabled`, this lets a button that was just pressed keep the focus. */
export const setAvailable = (button, isAvailable) => button.setAttribute("aria-disabled", !isAvailable);

export const percent = (share) => `${100 * share}%`;

export const isTyping = () => document.activeElement.matches("input:not([type=radio], [type=file]), textarea, [contenteditable]");

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  // A browser may ask before it downloads, and the address must last until then.
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** Handle keys by their names, when the focus matches `selector` and no modifier but Shift is held. */
export function onKeys(node, handlers, selector = "*") {
  node.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (!(event.key in handlers) || !event.target.matches(selector)) return;
    event.preventDefault();
    handlers[event.key](event);
  });
}
